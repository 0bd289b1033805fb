// A repository's checkouts, whoever made them.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { type BytePath, nulTerminated } from "../system/byte-path.ts";
import { exists } from "../system/files.ts";
import { type Registration, registeredPath } from "./registration.ts";
import type { Git } from "./run.ts";

/** The linked worktrees that a repository has on record. Starts no process. */
export function listRegistrations(commonDir: string): Registration[] {
  const directory = join(commonDir, "worktrees");
  return (exists(directory) ? readdirSync(directory) : []).flatMap((name) => {
    const gitDir = join(directory, name);
    const path = registeredPath(gitDir);
    return path ? { gitDir, path } : [];
  });
}

/** Writes these files of the index where nothing is in their way, and leaves the others. */
export async function writeMissingFiles(git: Git, paths: readonly BytePath[]): Promise<void> {
  const args = ["checkout-index", "--quiet", "--index", "-z", "--stdin"];
  await git.run(args, { input: nulTerminated(paths), accept: [1, 128] });
}
