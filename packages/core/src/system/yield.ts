import { setImmediate } from "node:timers/promises";
import { throwIfAborted } from "../errors.ts";

const SLICE_MS = 3;

/**
 * Loops that yield wait in one queue, and this is its end. Only one runs in each turn of the event loop, or their
 * slices would add up to a stall.
 */
let lastInLine: Promise<void> = Promise.resolve();

export type YieldIfDue = () => Promise<void> | undefined;

/**
 * Synchronous filesystem calls cost a fraction of asynchronous ones. A loop over many of them awaits
 * the returned function in each turn, so that the host's event loop runs between short slices.
 */
export function yielder(signal?: AbortSignal): YieldIfDue {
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
