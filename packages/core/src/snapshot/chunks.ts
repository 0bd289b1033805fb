import { closeSync, constants, openSync, readSync } from "node:fs";
import { KiB } from "../protocol/bytes.ts";
import type { YieldIfDue } from "../system/yield.ts";

/** All reads can share it, because each chunk is handed over before anything else runs. */
const buffer = Buffer.allocUnsafe(256 * KiB);

/** Reads a file a chunk at a time. `take` must copy the data if it keeps it. */
export async function readChunks(
  path: Buffer,
  yieldIfDue: YieldIfDue,
  take: (data: Buffer, position: number) => void,
): Promise<void> {
  const file = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    for (let position = 0; ; await yieldIfDue()) {
      const length = readSync(file, buffer);
      if (length === 0) return;
      take(buffer.subarray(0, length), position);
      position += length;
    }
  } finally {
    closeSync(file);
  }
}
