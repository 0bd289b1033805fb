import { pictureOf } from "./picture.ts";
import { git } from "./repository.ts";

/** The fixture's worktrees. The last three are named for the operation and the step at which it was killed. */
export const NAMES = ["removed", "restored", "live", "remove-held", "remove-committed", "restore-committed"];

/** The fixture was recorded with this mask, and git applies the current one to the files that it writes. */
export const UMASK = 0o022;

/** A line of `files.jsonl`. An entry without content is a directory. */
export interface StoredEntry {
  path: string;
  mode: string;
  text?: string;
  base64?: string;
}

/** What `work.jsonl` has for each worktree, from before the release removed it. The status covers the submodule. */
export function workIn(path: string) {
  return {
    status: git(path, "--no-optional-locks", "status", "--porcelain=v2", "--branch").split("\n"),
    files: pictureOf(path),
  };
}
