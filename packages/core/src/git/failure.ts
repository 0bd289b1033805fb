// Turning a git that has failed into an error that names the cause.

import { abortedError, noSpace, WorktreeError } from "../errors.ts";
import { MiB } from "../protocol/bytes.ts";
import type { Exit } from "../system/child.ts";
import { readSpace } from "../system/space.ts";

/** A filesystem may refuse a write with this much left, since it keeps some for its own records. */
const NEARLY_FULL_BYTES = 128 * MiB;
const SHOWN_LINES = 5;

export interface Failure {
  args: string[];
  exit: Exit;
  stderr: string;
  /** The time limit, if that is what stopped it. */
  limitMs: number;
  /** Where git ran. */
  folder?: string;
}

async function isNearlyFull(folder: string): Promise<boolean> {
  const space = await readSpace(folder).catch(() => undefined);
  return space !== undefined && space.freeBytes < NEARLY_FULL_BYTES;
}

export async function describeFailure({
  args,
  exit,
  stderr,
  limitMs,
  folder,
}: Failure): Promise<WorktreeError> {
  const command = `git ${args.find((arg) => !arg.startsWith("-"))}`;
  if (exit.stopped === "aborted") return abortedError();
  if (exit.stopped) {
    const what = exit.stopped === "stalled" ? "made no progress for" : "did not finish within";
    const hint = "Check the disk, the network and the repository's filters, then try again.";
    return new WorktreeError("timeout", `${command} ${what} ${limitMs / 1000} s.`, hint);
  }
  const lines = stderr.trim().split(/[\r\n]+/);
  const message = `${command} failed (${exit.signal ?? `exit ${exit.code}`}): ${lines.slice(-SHOWN_LINES).join("\n")}`;
  // What a remote says is about the remote's own disk.
  const local = lines.filter((line) => !line.startsWith("remote:")).join("\n");
  if (/: Disk quota exceeded$/m.test(local)) return noSpace(message, { isQuota: true });
  // git may not say why a write failed. It can also be a file size limit, or a folder that `git gc` has just deleted.
  const isFull =
    /(: No space left on device|Out of diskspace)$/m.test(local) ||
    (/unable to write/.test(local) && folder !== undefined && (await isNearlyFull(folder)));
  return isFull
    ? noSpace(message)
    : new WorktreeError("git-failed", message, "Fix what git reports, then try again.");
}
