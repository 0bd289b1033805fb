// git's index, read and corrected in place. It records each file's inode and times, so it must follow files that
// are cloned or moved. `git update-index --refresh` would read and hash them all for that.

import { type BigIntStats, readFileSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { hashLike } from "../git/entries.ts";
import type { Git } from "../git/run.ts";
import { KiB } from "../protocol/bytes.ts";
import type { BytePath } from "../system/byte-path.ts";
import { statOf } from "../system/files.ts";
import { WINDOWS } from "../system/platform.ts";

const SMALL_INDEX_BYTES = 512 * KiB;

// Offsets and flags in an entry of a version 2 or 3 index, from gitformat-index(5).
const HEADER_BYTES = 12;
const CTIME = 0;
const MTIME = 8;
const DEVICE = 16;
const INODE = 20;
const MODE = 24;
const UID = 28;
const GID = 32;
const OID = 40;
const HAS_MORE_FLAGS = 0x4000;
const NAME_LENGTH = 0x0fff;
const GITLINK = 0o160000;
const SKIP_WORKTREE = 0x4000;
const TYPE_BITS = 0o170000;
const REGULAR_FILE = 0o100000;
const NS_PER_SECOND = 1_000_000_000n;

export interface IndexEntry {
  offset: number;
  path: BytePath;
  isRegularFile: boolean;
}

/** A file's inode, and the seconds and nanoseconds of its ctime. Any change to the file gives it another. */
export type Stamp = [inode: number, seconds: number, nanoseconds: number];

/** One to eight NULs end the name and pad the entry to a multiple of eight bytes. */
function nextEntry(offset: number, nameEnd: number): number {
  return offset + ((nameEnd - offset + 8) & ~7);
}

/**
 * Whether the worktree's index is small, and surely has no conflict, resolved or not, no submodule and no flagged
 * file. To read such an index takes less time than to start git. `commit` tells which hash the repository uses.
 */
export function isPlainIndex({ options: { indexFile, gitDir = "" } }: Git, commit: string): boolean {
  const [file, oidBytes] = [indexFile ?? join(gitDir, "index"), commit.length / 2];
  const stats = statOf(file);
  if (!stats?.isFile() || stats.size < HEADER_BYTES || stats.size > SMALL_INDEX_BYTES) return false;
  const bytes = readFileSync(file);
  if (bytes.toString("latin1", 0, 8) !== "DIRC\0\0\0\x02") return false;
  let offset = HEADER_BYTES;
  for (let left = bytes.readUInt32BE(8); left > 0; left--) {
    const flagsAt = offset + OID + oidBytes;
    if (flagsAt + 2 > bytes.length) return false;
    // Any bit above the name's length is a stage or a flag.
    const flags = bytes.readUInt16BE(flagsAt);
    if (flags >= NAME_LENGTH || bytes.readUInt32BE(offset + MODE) === GITLINK) return false;
    offset = nextEntry(offset, flagsAt + 2 + flags);
  }
  // Of the extensions, only the cache of trees is known to say nothing about the entries.
  const hasTrees = bytes.toString("latin1", offset, offset + 4) === "TREE" && offset + 8 <= bytes.length;
  return offset + (hasTrees ? 8 + bytes.readUInt32BE(offset + 4) : 0) + oidBytes === bytes.length;
}

export class IndexFile {
  readonly #bytes: Buffer;
  readonly #commit: string;

  private constructor(bytes: Buffer, commit: string) {
    this.#bytes = bytes;
    this.#commit = commit;
  }

  /** `commit` is any object name of the repository, and tells which hash it uses. */
  static async read(file: string, commit: string): Promise<IndexFile> {
    const bytes = await readFile(file);
    if (bytes.toString("latin1", 0, 4) !== "DIRC" || ![2, 3].includes(bytes.readUInt32BE(4)))
      throw new Error(`${file} is not an index of version 2 or 3`);
    return new IndexFile(bytes, commit);
  }

  /** The entries that have a file. A sparse checkout has none for the others. */
  *checkedOut(): Generator<IndexEntry> {
    const bytes = this.#bytes;
    for (let left = bytes.readUInt32BE(8), offset = HEADER_BYTES; left > 0; left--) {
      const flags = offset + OID + this.#commit.length / 2;
      const hasMoreFlags = (bytes.readUInt16BE(flags) & HAS_MORE_FLAGS) !== 0;
      const nameStart = flags + (hasMoreFlags ? 4 : 2);
      const nameEnd = bytes.indexOf(0, nameStart);
      if (!hasMoreFlags || (bytes.readUInt16BE(flags + 2) & SKIP_WORKTREE) === 0) {
        const isRegularFile = (bytes.readUInt32BE(offset + MODE) & TYPE_BITS) === REGULAR_FILE;
        yield { offset, path: bytes.toString("latin1", nameStart, nameEnd), isRegularFile };
      }
      offset = nextEntry(offset, nameEnd);
    }
  }

  stampOf({ offset }: IndexEntry): Stamp {
    const read = (field: number): number => this.#bytes.readUInt32BE(offset + field);
    return [read(INODE), read(CTIME), read(CTIME + 4)];
  }

  /** Follows a file that was renamed, which changes only its ctime. */
  setChangeTime({ offset }: IndexEntry, seconds: number, nanoseconds: number): void {
    this.#bytes.writeUInt32BE(seconds, offset + CTIME);
    this.#bytes.writeUInt32BE(nanoseconds, offset + CTIME + 4);
  }

  /** Follows a file to its clone. Its size and mtime stay as git recorded them, so an edited file still shows. */
  setClone({ offset }: IndexEntry, stats: BigIntStats): void {
    // Git for Windows records the creation time, and no inode or owner.
    if (WINDOWS) this.#putTime(offset + CTIME, stats.birthtimeNs);
    else {
      this.#putTime(offset + CTIME, stats.ctimeNs);
      this.#put(offset + DEVICE, stats.dev);
      this.#put(offset + INODE, stats.ino);
      this.#put(offset + UID, stats.uid);
      this.#put(offset + GID, stats.gid);
    }
    if (stats.isSymbolicLink()) this.#putTime(offset + MTIME, stats.mtimeNs);
  }

  #put(offset: number, value: bigint): void {
    this.#bytes.writeUInt32BE(Number(BigInt.asUintN(32, value)), offset);
  }

  #putTime(offset: number, ns: bigint): void {
    this.#put(offset, ns / NS_PER_SECOND);
    this.#put(offset + 4, ns % NS_PER_SECOND);
  }

  /** Writes a new file, never into an old one, since that may have other links. */
  async write(file: string): Promise<void> {
    const body = this.#bytes.subarray(0, -this.#commit.length / 2);
    hashLike(this.#commit).update(body).digest().copy(this.#bytes, body.length);
    await writeFile(file, this.#bytes, { flag: "wx" });
  }
}
