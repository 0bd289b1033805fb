// What git has left unfinished in a worktree. This reads the git directory's files, and starts no process.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { GitOperation } from "../protocol/state.ts";
import { exists } from "../system/files.ts";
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

/** `has` says whether the git directory has a file or a ref of that name. */
export function findOperation(has: (marker: string) => boolean): GitOperation | undefined {
  return OPERATIONS.find(([marker]) => has(marker))?.[1];
}

/** These are refs, and so are not files in a repository that keeps its refs in a reftable. */
const REF_MARKERS = ["REVERT_HEAD", "CHERRY_PICK_HEAD", "AUTO_MERGE"];

export function hasMarker(gitDir: string, marker: string): boolean {
  return exists(join(gitDir, marker)) || (REF_MARKERS.includes(marker) && hasReftableRef(gitDir, marker));
}

export function readOperation(gitDir: string): GitOperation | undefined {
  return findOperation((marker) => hasMarker(gitDir, marker));
}

/**
 * Whether the index has unmerged files. It is large, so it is read only where git has left a sign of a merge: an
 * operation, or the `AUTO_MERGE` of a stash or a squash. `sample` is any of the repository's object names.
 */
export function hasConflict(gitDir: string, operation: GitOperation | undefined, sample: string): boolean {
  const index = join(gitDir, "index");
  if (!(operation || hasMarker(gitDir, "AUTO_MERGE")) || !exists(index)) return false;
  return hasUnmergedEntry(readFileSync(index), sample.length / 2);
}
