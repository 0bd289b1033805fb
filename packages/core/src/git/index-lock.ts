// git's own lock on a checkout's index. Whoever makes `index.lock` holds it, and renames that file to commit a change.

import { copyFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errnoOf, WorktreeError } from "../errors.ts";
import { renameEntry } from "../system/renames.ts";

export const INDEX_LOCK = "index.lock";
/** An editor or a shell's prompt runs `git status` now and then, which holds the lock for a moment. */
const WAIT_MS = 1000;
const POLL_MS = 25;

async function takeLock(lock: string): Promise<void> {
  for (const deadline = performance.now() + WAIT_MS; performance.now() < deadline; await sleep(POLL_MS)) {
    try {
      return writeFileSync(lock, "", { flag: "wx" });
    } catch (error) {
      if (errnoOf(error) !== "EEXIST") throw error;
    }
  }
  const hint = `Wait for it to end. If no git is running, delete ${lock}`;
  throw new WorktreeError("busy", "A git command has locked the worktree's index.", hint);
}

/** No git can stage or commit until `work` ends, or calls `replaceIndex` with the file that is to be the index. */
export async function withIndexLock<T>(
  gitDir: string,
  work: (replaceIndex: (file: string) => void) => Promise<T>,
): Promise<T> {
  const lock = join(gitDir, INDEX_LOCK);
  await takeLock(lock);
  let isHeld = true;
  try {
    return await work((file) => {
      const { atime, mtime } = statSync(file);
      copyFileSync(file, lock);
      // git reads again each file that is not older than the index, so the copy must not seem newer than it is.
      utimesSync(lock, atime, mtime);
      renameEntry(lock, join(gitDir, "index"));
      isHeld = false;
    });
  } finally {
    if (isHeld) rmSync(lock, { force: true });
  }
}
