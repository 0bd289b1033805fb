// What git has left unfinished in a worktree. This reads the git directory's files, and starts no process.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { GitOperation } from "../protocol/state.ts";
import { listIfPresent } from "../system/files.ts";
import { hasUnmergedEntry } from "./index-format.ts";
import { hasReftableRef } from "./reftable-head.ts";

const OPERATIONS: [marker: string, name: GitOperation][] = [
  ["rebase-merge", "rebase"],
  ["rebase-apply", "rebase"],
  ["MERGE_HEAD", "merge"],
  ["REVERT_HEAD", "revert"],
  ["CHERRY_PICK_HEAD", "cherry-pick"],
  ["sequencer", "cherry-pick"],
  ["BISECT_LOG", "bisect"],
];

/** What a git directory has of an unfinished merge, squash, cherry-pick or revert. None of it names a branch to move. */
export const MERGE_STATE = [
  "MERGE_HEAD",
  "MERGE_MSG",
  "MERGE_MODE",
  "MERGE_RR",
  "SQUASH_MSG",
  "AUTO_MERGE",
  "CHERRY_PICK_HEAD",
  "REVERT_HEAD",
  "sequencer",
];

/** Says whether the git directory has a file or a ref of that name. */
type HasMarker = (marker: string) => boolean;

export function findOperation(has: HasMarker): GitOperation | undefined {
  return OPERATIONS.find(([marker]) => has(marker))?.[1];
}

/** These are refs, and so are not files in a repository that keeps its refs in a reftable. */
const REF_MARKERS = ["REVERT_HEAD", "CHERRY_PICK_HEAD", "AUTO_MERGE"];

/** One listing is quicker than a look for each marker, and a list of worktrees does this for every one. */
export function readMarkers(gitDir: string): HasMarker {
  const names = new Set(listIfPresent(gitDir));
  return (marker) =>
    names.has(marker) ||
    (names.has("reftable") && REF_MARKERS.includes(marker) && hasReftableRef(gitDir, marker));
}

export function readOperation(gitDir: string): GitOperation | undefined {
  return findOperation(readMarkers(gitDir));
}

/**
 * Whether the index has unmerged files. It is large, so it is read only where git has left a sign of a merge: an
 * operation, or the `AUTO_MERGE` of a stash or a squash. `sample` is any of the repository's object names.
 */
export function hasConflict(gitDir: string, has: HasMarker, sample: string): boolean {
  if (!(findOperation(has) || has("AUTO_MERGE")) || !has("index")) return false;
  return hasUnmergedEntry(readFileSync(join(gitDir, "index")), sample.length / 2);
}
