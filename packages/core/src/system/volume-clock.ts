import { appendFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

// Files get their times from a coarser clock than ours, or from another machine's. To compare with those
// times, we write to a small file in a directory of our own on the same volume.

export function readVolumeClock(directory: string): number {
  const file = join(directory, "clock");
  // A file that is truncated and written again is sent to the disk as it closes, which can take long.
  appendFileSync(file, ".");
  return statSync(file).ctimeMs;
}

/** Gives a time that is later than that of everything written so far, and not later than any write to come. */
export async function awaitNextTick(directory: string): Promise<number> {
  for (const start = readVolumeClock(directory); ; await sleep(1)) {
    const now = readVolumeClock(directory);
    if (now > start) return now;
  }
}
