import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { TIME_LIMITS } from "../config/limits.ts";
import { exists, statOf } from "../system/files.ts";

// git's lock files name no holder, and a git that gets SIGKILL leaves them behind for good.

/** A running git holds a lock only for an instant, so one that has not changed for this long is abandoned. */
const STANDSTILL_MS = 1500;
/** How soon after a process takes our repository lock its gits take theirs. */
const WINDOW_MS = 10_000;
/** File times come from a coarser clock than ours. */
const CLOCK_SLACK_MS = 20;
/** The lock files that git makes to delete a ref or to edit the configuration, besides the ref's own lock. */
const SHARED_FILES = ["packed-refs.new", "packed-refs.lock", "config.lock"];

/** The reftable format has this one lock for all refs. */
export const REFTABLE_LOCK = "reftable/tables.list.lock";

/** Deletes those of the lock files that stay unchanged for `STANDSTILL_MS`, in the order given. */
export async function clearAbandoned(commonDir: string, names: string[]): Promise<void> {
  const files = names.flatMap((name) => {
    const stats = statOf(join(commonDir, name));
    return stats ? [{ path: join(commonDir, name), stats }] : [];
  });
  if (files.length === 0) return;
  const age = Date.now() - Math.max(...files.map(({ stats }) => stats.mtimeMs));
  await sleep(Math.min(Math.max(STANDSTILL_MS - age, 0), STANDSTILL_MS));
  for (const { path, stats } of files)
    if (statOf(path)?.ctimeMs === stats.ctimeMs) rmSync(path, { force: true });
}

/** Anyone's git may hold these lock files, so they are deleted only if they were made just after a dead process began. */
export function clearLocksSince(
  directory: string,
  names: string[],
  began: number,
  windowMs = WINDOW_MS,
): Promise<void> {
  const made = names.filter((name) => {
    const delay = (statOf(join(directory, name))?.mtimeMs ?? Infinity) - began;
    return delay >= -CLOCK_SLACK_MS && delay <= windowMs;
  });
  return clearAbandoned(directory, made);
}

export function clearSharedLocks(commonDir: string, lockedAt: number): Promise<void> {
  return clearLocksSince(commonDir, SHARED_FILES, lockedAt);
}

/** A fetch locks its refs only once the objects have come. A lock that stayed would fail the user's own fetches. */
export function clearFetchLocks(commonDir: string, lockedAt: number): Promise<void> {
  const refs = ["refs/remotes", "refs/tags"]
    .filter((folder) => exists(join(commonDir, folder)))
    .flatMap((folder) =>
      readdirSync(join(commonDir, folder), { recursive: true, encoding: "utf8" }).map((name) =>
        join(folder, name),
      ),
    );
  const locks = [...refs.filter((name) => name.endsWith(".lock")), REFTABLE_LOCK];
  return clearLocksSince(commonDir, locks, lockedAt, TIME_LIMITS.gitMs);
}
