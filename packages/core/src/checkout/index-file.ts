// git's index, read and corrected in place. It records each file's inode and times, so it must follow files that
// are cloned or moved. `git update-index --refresh` would read and hash them all for that.

import { type BigIntStats, utimesSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { type Entry, hashLike } from "../git/entries.ts";
import { HAS_MORE_FLAGS, HEADER_BYTES, OID, STAGE_BITS } from "../git/index-format.ts";
import type { BytePath } from "../system/byte-path.ts";
import { unlessGone } from "../system/files.ts";
import { WINDOWS } from "../system/platform.ts";

// Offsets and flags in an entry of a version 2 or 3 index, from gitformat-index(5).
const CTIME = 0;
const MTIME = 8;
const DEVICE = 16;
const INODE = 20;
const MODE = 24;
const UID = 28;
const GID = 32;
const SIZE = 36;
const ASSUME_UNCHANGED = 0x8000;
const NAME_LENGTH_BITS = 0xfff;
const SKIP_WORKTREE = 0x4000;
const TYPE_BITS = 0o170000;
const REGULAR_FILE = 0o100000;
const SUBMODULE = 0o160000;
const NUMBERS_PER_FILE = 6;
const NS_PER_SECOND = 1_000_000_000n;

export interface IndexEntry {
  offset: number;
  path: BytePath;
  isRegularFile: boolean;
}

/** A file's inode, and the seconds and nanoseconds of its ctime. Any change to the file gives it another. */
export type Stamp = [inode: number, seconds: number, nanoseconds: number];

function isReadable(bytes: Buffer): boolean {
  return (
    bytes.length > HEADER_BYTES &&
    bytes.toString("latin1", 0, 4) === "DIRC" &&
    [2, 3].includes(bytes.readUInt32BE(4))
  );
}

/** Dates an index after all its entries, so that git trusts their recorded times and reads no file. */
export function postdateIndex(file: string, nowMs: number): void {
  const later = nowMs / 1000 + 2;
  utimesSync(file, later, later);
}

export class IndexFile {
  readonly submodules: BytePath[] = [];
  readonly #bytes: Buffer;
  /** The same bytes. In a loop over all entries, this reads numbers several times as fast as a Buffer does. */
  readonly #numbers: DataView;
  readonly #commit: string;
  /** Where each entry starts. */
  readonly #offsets: number[] = [];
  readonly #entriesEnd: number;
  /** Each bit that is set in the flags of any entry. */
  readonly #allFlags: number = 0;

  private constructor(bytes: Buffer, commit: string) {
    this.#bytes = bytes;
    this.#numbers = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#commit = commit;
    let offset = HEADER_BYTES;
    for (let left = bytes.readUInt32BE(8); left > 0; left--) {
      this.#offsets.push(offset);
      this.#allFlags |= this.#numbers.getUint16(this.#flagsAt(offset));
      if (this.#typeOf(offset) === SUBMODULE) this.submodules.push(this.#pathOf(offset));
      // One to eight NULs end the name and pad the entry to a multiple of eight bytes.
      offset += (this.#nameEnd(offset) - offset + 8) & ~7;
    }
    this.#entriesEnd = offset;
  }

  /** `commit` is any object name of the repository, and tells which hash it uses. */
  static async read(file: string, commit: string): Promise<IndexFile> {
    const bytes = await readFile(file);
    if (!isReadable(bytes)) throw new Error(`${file} is not an index of version 2 or 3`);
    return new IndexFile(bytes, commit);
  }

  /**
   * Undefined unless the file is a whole index with one entry for each path. So git must be asked about one that is
   * missing, of version 4, split or sparse, or that has a conflict.
   */
  static async readIfSimple(file: string, commit: string): Promise<IndexFile | undefined> {
    const bytes = await unlessGone(readFile(file));
    if (!bytes || !isReadable(bytes)) return undefined;
    let index: IndexFile;
    try {
      index = new IndexFile(bytes, commit);
    } catch (error) {
      // It has been cut short, which git will report.
      if (error instanceof RangeError) return undefined;
      throw error;
    }
    // An extension whose name starts in lower case changes what the entries mean.
    return index.#allFlags & STAGE_BITS || index.#listExtensions().some((name) => /^[a-z]/.test(name))
      ? undefined
      : index;
  }

  #flagsAt(offset: number): number {
    return offset + OID + this.#commit.length / 2;
  }

  #nameAt(offset: number): number {
    const flags = this.#flagsAt(offset);
    return flags + (this.#numbers.getUint16(flags) & HAS_MORE_FLAGS ? 4 : 2);
  }

  #nameEnd(offset: number): number {
    const length = this.#numbers.getUint16(this.#flagsAt(offset)) & NAME_LENGTH_BITS;
    return length < NAME_LENGTH_BITS
      ? this.#nameAt(offset) + length
      : this.#bytes.indexOf(0, this.#nameAt(offset));
  }

  #pathOf(offset: number): BytePath {
    return this.#bytes.toString("latin1", this.#nameAt(offset), this.#nameEnd(offset));
  }

  #isSkipped(offset: number): boolean {
    const flags = this.#flagsAt(offset);
    const hasMore = (this.#numbers.getUint16(flags) & HAS_MORE_FLAGS) !== 0;
    return hasMore && (this.#numbers.getUint16(flags + 2) & SKIP_WORKTREE) !== 0;
  }

  #typeOf(offset: number): number {
    return this.#numbers.getUint32(offset + MODE) & TYPE_BITS;
  }

  #listExtensions(): string[] {
    const [bytes, names] = [this.#bytes, [] as string[]];
    const end = bytes.length - this.#commit.length / 2;
    for (let at = this.#entriesEnd; at + 8 <= end; at += 8 + bytes.readUInt32BE(at + 4))
      names.push(bytes.toString("latin1", at, at + 4));
    return names;
  }

  /** The entries that have a file. A sparse checkout has none for the others. */
  *checkedOut(): Generator<IndexEntry> {
    for (const offset of this.#offsets)
      if (!this.#isSkipped(offset))
        yield { offset, path: this.#pathOf(offset), isRegularFile: this.#typeOf(offset) === REGULAR_FILE };
  }

  /** Whether it has no flagged file, no submodule and no conflict, not even one that was resolved. */
  isOrdinary(): boolean {
    const isFlagged = this.#allFlags & (ASSUME_UNCHANGED | HAS_MORE_FLAGS | STAGE_BITS);
    return !isFlagged && this.submodules.length === 0 && !this.#listExtensions().includes("REUC");
  }

  entryAt(position: number): Entry {
    const offset = this.#offsets[position] ?? 0;
    return {
      path: this.#pathOf(offset),
      mode: this.#numbers.getUint32(offset + MODE).toString(8),
      oid: this.#bytes.toString("hex", offset + OID, this.#flagsAt(offset)),
    };
  }

  /** What it knows of each file, in the form that the addon's `compareTree` takes. */
  describeFiles(): { text: Buffer; table: Uint32Array } {
    const text = this.#bytes;
    const table = new Uint32Array(this.#offsets.length * NUMBERS_PER_FILE);
    let at = 0;
    for (const offset of this.#offsets) {
      table[at++] = this.#nameAt(offset);
      table[at++] = this.#numbers.getUint32(offset + INODE);
      table[at++] = this.#numbers.getUint32(offset + CTIME);
      table[at++] = this.#numbers.getUint32(offset + MTIME);
      table[at++] = this.#numbers.getUint32(offset + SIZE);
      table[at++] = Number(this.#isSkipped(offset));
    }
    return { text, table };
  }

  /** The earliest mtime of a regular file, in ms. */
  oldestTime(): number {
    let oldest = Number.POSITIVE_INFINITY;
    for (const offset of this.#offsets) {
      if (this.#isSkipped(offset) || this.#typeOf(offset) !== REGULAR_FILE) continue;
      const seconds = this.#numbers.getUint32(offset + MTIME);
      oldest = Math.min(oldest, seconds * 1e3 + this.#numbers.getUint32(offset + MTIME + 4) / 1e6);
    }
    return oldest;
  }

  stampOf({ offset }: IndexEntry): Stamp {
    const numbers = this.#numbers;
    return [
      numbers.getUint32(offset + INODE),
      numbers.getUint32(offset + CTIME),
      numbers.getUint32(offset + CTIME + 4),
    ];
  }

  /** Follows a file that was renamed, which changes only its ctime. */
  setChangeTime({ offset }: IndexEntry, seconds: number, nanoseconds: number): void {
    this.#numbers.setUint32(offset + CTIME, seconds);
    this.#numbers.setUint32(offset + CTIME + 4, nanoseconds);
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

  /** Follows a file that is known to be unedited, and that got a new mtime. */
  setRedated(entry: IndexEntry, stats: BigIntStats): void {
    this.setClone(entry, stats);
    this.#putTime(entry.offset + MTIME, stats.mtimeNs);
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
