import { link } from "node:fs/promises";
import { copyWhole, flushEntry } from "./trees.ts";

/**
 * Makes a file that never changes appear at `to`, whole or not at all, and flushes its data. It is a hard link
 * where the volumes and the file's owner allow one, and otherwise a copy.
 */
export async function linkOrCopy(from: string, to: string): Promise<void> {
  await link(from, to).catch(() => copyWhole(from, to, `${to}.tmp`));
  await flushEntry(to);
}
