// Windows refuses to rename a directory while anything in it is open, and never renames onto another directory.

import { renameSync, rmdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { toNamespacedPath } from "node:path";
import { isMainThread } from "node:worker_threads";
import { findHolders } from "@openclaw/worktrees-native-clone";
import { errnoOf, WorktreeError } from "../errors.ts";
import { listSome } from "../protocol/lists.ts";
import { statOf } from "./files.ts";
import { isAtOrBelow, type Path } from "./paths.ts";
import { describeProcess } from "./processes.ts";

/** A virus scanner or an indexer lets go of a new file within about a second. */
const PAUSES_MS = [10, 20, 40, 80, 150, 300, 400, 500];
const REFUSALS = ["EPERM", "EACCES", "EBUSY"];

/** A command is often typed in the checkout that it removes. */
function stepOutOf(directory: Path): void {
  if (isMainThread && isAtOrBelow(toNamespacedPath(String(directory)), toNamespacedPath(process.cwd())))
    process.chdir(tmpdir());
}

function explain(error: unknown, path: Path): unknown {
  const holders = findHolders(path).map((pid) => `${describeProcess(pid)?.name ?? "a program"} (pid ${pid})`);
  if (holders.length === 0) return error;
  return new WorktreeError(
    "busy",
    `${String(path).replace(/^\\\\\?\\/, "")} cannot be moved, because it is in use by ${listSome(holders)}.`,
    "Close what has its files open, and leave the folder in each terminal. Then try again.",
    { cause: error },
  );
}

/** It blocks while it waits, since its callers count on nothing else happening between their steps. */
export function renameOnWindows(from: Path, to: Path): void {
  for (let attempt = 0; ; attempt++) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (!REFUSALS.includes(errnoOf(error) ?? "")) throw error;
      if (statOf(to)?.isDirectory()) {
        if (!statOf(from)?.isDirectory()) throw error;
        // This fails with ENOTEMPTY just where another system's rename would.
        rmdirSync(to);
        continue;
      }
      const pause = PAUSES_MS[attempt];
      if (pause === undefined) throw explain(error, from);
      stepOutOf(from);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
}
