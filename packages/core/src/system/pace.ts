import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import pMap from "p-map";
import { throwIfAborted } from "../errors.ts";

const SLICE_MS = 8;

/** The end of the line of loops that wait. One goes in each turn, or their slices would add up to a stall. */
let lastInLine: Promise<void> = Promise.resolve();

export type Pace = () => Promise<void> | undefined;

/**
 * Synchronous filesystem calls cost a fraction of asynchronous ones. A loop over many of them awaits
 * the returned function in each turn, so that the host's event loop runs between short slices.
 */
export function pacer(signal?: AbortSignal): Pace {
  let sliceEnd = performance.now() + SLICE_MS;
  return () => {
    if (performance.now() < sliceEnd) return undefined;
    lastInLine = lastInLine.then(() => setImmediate());
    return lastInLine.then(() => {
      throwIfAborted(signal);
      sliceEnd = performance.now() + SLICE_MS;
    });
  };
}

/**
 * Like `Promise.all`, but fails only once every task has ended, so an undo never races with one.
 * The failure is that of the first task in the list.
 */
export async function together<T extends readonly unknown[] | []>(
  tasks: T,
): Promise<{ -readonly [K in keyof T]: Awaited<T[K]> }> {
  await Promise.allSettled(tasks);
  return Promise.all(tasks);
}

/** For work that starts a process or a thread for each item. */
export function onAllCores<T, R>(items: T[], work: (item: T) => Promise<R>): Promise<R[]> {
  return pMap(items, work, { concurrency: availableParallelism() + 1 });
}
