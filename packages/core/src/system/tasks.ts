import { availableParallelism } from "node:os";
import pMap from "p-map";

/**
 * Like `Promise.all`, but fails only once every task has ended, so an undo never races with one.
 * The failure is that of the first task in the list.
 */
export async function waitForAll<T extends readonly unknown[] | []>(
  tasks: T,
): Promise<{ -readonly [K in keyof T]: Awaited<T[K]> }> {
  await Promise.allSettled(tasks);
  return Promise.all(tasks);
}

/** For work that starts a process or a thread for each item. */
export function onAllCores<T, R>(items: T[], work: (item: T) => Promise<R>): Promise<R[]> {
  return pMap(items, work, { concurrency: availableParallelism() + 1 });
}

/** Works on several items at a time. After a failure it begins no more, and fails once those under way have ended. */
export async function forEachAtOnce<T>(
  items: Iterable<T>,
  concurrency: number,
  work: (item: T) => Promise<void>,
): Promise<void> {
  const failures: unknown[] = [];
  const workUnlessFailed = async (item: T): Promise<void> => {
    if (failures.length === 0) await work(item).catch((error) => failures.push(error));
  };
  await pMap(items, workUnlessFailed, { concurrency });
  if (failures.length > 0) throw failures[0];
}
