import { lstatSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { hashLike } from "../git/entries.ts";
import { WINDOWS } from "../system/platform.ts";
import type { YieldIfDue } from "../system/yield.ts";

// Offsets in an entry of a version 2 index, from gitformat-index(5).
const HEADER_BYTES = 12;
const CTIME = 0;
const MTIME = 8;
const DEVICE = 16;
const INODE = 20;
const UID = 28;
const GID = 32;
const OID = 40;
const FLAGS_BYTES = 2;
const NS_PER_SECOND = 1_000_000_000n;

/**
 * Makes an index fit a clone of its files, which have new inodes. `git update-index --refresh` would read
 * and hash them all. Sizes and file times stay as git recorded them, so an edited file still shows.
 */
export async function restampIndex(
  indexFile: string,
  tree: string,
  commit: string,
  yieldIfDue: YieldIfDue,
): Promise<void> {
  const index = await readFile(indexFile);
  if (index.toString("latin1", 0, 4) !== "DIRC" || index.readUInt32BE(4) !== 2) {
    throw new Error(`${indexFile} is not a version 2 index`);
  }
  const oidBytes = commit.length / 2;
  const prefix = Buffer.from(`${tree}/`);
  const put = (offset: number, value: bigint): number =>
    index.writeUInt32BE(Number(BigInt.asUintN(32, value)), offset);
  const putTime = (offset: number, ns: bigint): number =>
    put(put(offset, ns / NS_PER_SECOND), ns % NS_PER_SECOND);

  for (let left = index.readUInt32BE(8), entry = HEADER_BYTES; left > 0; left--) {
    const nameStart = entry + OID + oidBytes + FLAGS_BYTES;
    const nameEnd = index.indexOf(0, nameStart);
    const stats = lstatSync(Buffer.concat([prefix, index.subarray(nameStart, nameEnd)]), { bigint: true });
    // Git for Windows records the creation time, and no inode or owner.
    if (WINDOWS) putTime(entry + CTIME, stats.birthtimeNs);
    else {
      putTime(entry + CTIME, stats.ctimeNs);
      put(entry + DEVICE, stats.dev);
      put(entry + INODE, stats.ino);
      put(entry + UID, stats.uid);
      put(entry + GID, stats.gid);
    }
    if (stats.isSymbolicLink()) putTime(entry + MTIME, stats.mtimeNs);
    // One to eight NULs end the name and pad the entry to a multiple of eight bytes.
    entry += (nameEnd - entry + 8) & ~7;
    await yieldIfDue();
  }
  const body = index.subarray(0, -oidBytes);
  hashLike(commit).update(body).digest().copy(index, body.length);
  await writeFile(indexFile, index);
}
