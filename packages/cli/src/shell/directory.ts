// A program cannot change its shell's directory. The function from `shell-init` does, to the path that we leave in
// a file which it names.

import { existsSync, writeFileSync } from "node:fs";
import type { Context } from "../context.ts";

export const DIRECTORY_FILE = "OPENCLAW_WORKTREES_CD_FILE";

const file = process.env[DIRECTORY_FILE];
// A hook or a script that we start may run this command too, and must not move the user's shell.
delete process.env[DIRECTORY_FILE];

/** False if the shell has no such function. */
export function changeShellDirectory(path: string): boolean {
  if (file) writeFileSync(file, path);
  return Boolean(file);
}

/** After a removal of the folder that the user is in, takes their shell to the repository, or tells them to leave. */
export function leaveIfGone(context: Context, repoRoot: string | undefined): void {
  if (existsSync(context.path("."))) return;
  const hasLeft = repoRoot !== undefined && existsSync(repoRoot) && changeShellDirectory(repoRoot);
  if (context.output.json) return;
  context.output.note(
    hasLeft
      ? `The folder that you were in is gone, so you are now in ${repoRoot}.`
      : "The folder that you are in is gone. Leave it with cd, even if you restore it.",
  );
}
