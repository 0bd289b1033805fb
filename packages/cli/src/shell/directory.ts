// A program cannot change its shell's directory. The function from `shell-init` does, to the path that we leave in
// a file which it names.

import { existsSync, writeFileSync } from "node:fs";
import type { Context } from "../context.ts";

export const DIRECTORY_FILE = "OPENCLAW_WORKTREES_CD_FILE";

/** How many subshells deep the function runs. In a pipeline, its `cd` moves only a copy of the user's shell. */
export const SUBSHELL_DEPTH = "OPENCLAW_WORKTREES_SUBSHELL";

let file = "";
let isSubshell = false;

/** A hook or a script that we start may run this command too, and must not move the user's shell. */
export function takeDirectoryFile(): void {
  file = process.env[DIRECTORY_FILE] ?? "";
  isSubshell = Number(process.env[SUBSHELL_DEPTH]) > 0;
  delete process.env[DIRECTORY_FILE];
  delete process.env[SUBSHELL_DEPTH];
}

/** The function deletes its file when it stops waiting for us, as it does after Ctrl-Z. */
export function canMoveShell(): boolean {
  return existsSync(file);
}

export function moveShell(path: string): void {
  writeFileSync(file, path, { flag: "r+" });
}

/** If the work removes the folder that the user is in, takes their shell to a checkout's root, or tells them to leave. */
export async function leavingIfGone(context: Context, work: () => Promise<void>): Promise<void> {
  const here = canMoveShell() ? await context.find(".").catch(() => undefined) : undefined;
  await work();
  if (existsSync(context.path("."))) return;
  const wayOut = here && canMoveShell() ? [here.path, here.repoRoot].find(existsSync) : undefined;
  if (wayOut) moveShell(wayOut);
  context.output.remark(
    wayOut && !isSubshell
      ? `The folder that you were in is gone. Changing to ${wayOut}.`
      : "The folder that you are in is gone. Leave it with cd, even if you restore it.",
  );
}
