// When `diff-files` cannot examine a file, it prints `<path>: <reason>`, passes over the file and exits 0. An edit to
// that file would be lost.

import { WorktreeError } from "../errors.ts";
import { listSome } from "../protocol/lists.ts";
import { type BytePath, toText } from "../system/byte-path.ts";
import type { Git } from "./run.ts";

export type Excuse = (path: BytePath) => boolean;

/** Warnings and traces also go to stderr, so only a line that starts with a path of the index counts. */
export async function requireAllExamined(git: Git, stderr: string, isExcused: Excuse): Promise<void> {
  if (stderr === "") return;
  const reasons = new Map(
    [...stderr.matchAll(/(?<=^|\n)([^\n]*): ([^\r\n]*)/g)].map(([, name, reason]) => [name, reason]),
  );
  const unexamined: string[] = [];
  await git.eachField(["ls-files", "-z"], (path) => {
    // A name may itself have several lines.
    const reason = reasons.get(toText(path).split("\n").at(-1));
    if (reason !== undefined && !isExcused(path)) unexamined.push(`${toText(path)} (${reason})`);
  });
  if (unexamined.length === 0) return;
  throw new WorktreeError(
    "git-failed",
    `git could not examine ${listSome(unexamined)}.`,
    "Fix the cause, then try again.",
  );
}
