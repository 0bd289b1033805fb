// A repository's checkouts, whoever made them. This is read from files, and starts no process.

import { join } from "node:path";
import { listIfPresent } from "../system/files.ts";
import { type Registration, registeredPath } from "./registration.ts";

/** The git directories of a repository's linked worktrees, even of those that name no checkout. */
export function listLinkedGitDirs(commonDir: string): string[] {
  const directory = join(commonDir, "worktrees");
  return listIfPresent(directory).map((name) => join(directory, name));
}

/** The linked worktrees that a repository has on record. */
export function listRegistrations(commonDir: string): Registration[] {
  return listLinkedGitDirs(commonDir).flatMap((gitDir) => {
    const path = registeredPath(gitDir);
    return path ? { gitDir, path } : [];
  });
}
