// Reading HEAD and its like, such as REVERT_HEAD, from a reftable without starting git.
// The format is at https://git-scm.com/docs/reftable.

import { join } from "node:path";
import { readIfPresent } from "../system/files.ts";

/** The length of the file's header and of an object id, by the version. git writes version 2 only for SHA-256. */
const VERSION_1 = { headerBytes: 24, idBytes: 20 };
const VERSION_2 = { headerBytes: 28, idBytes: 32 };
/** A record of a type below `SYMBOLIC` holds that many object ids. */
const DELETED = 0;
const SYMBOLIC = 3;

interface RefRecord {
  type: number;
  /** For a symbolic ref, the ref that it names. */
  value: string;
}

/** What one table says of a ref. Names are sorted, and those in capitals are few and first, so one block is enough. */
function readRecord(table: Buffer, wanted: string): RefRecord | undefined {
  const { headerBytes, idBytes } = table[4] === 1 ? VERSION_1 : VERSION_2;
  if (table.toString("latin1", headerBytes, headerBytes + 1) !== "r") return undefined;
  const blockEnd = table.readUIntBE(headerBytes + 1, 3);
  const recordsEnd = blockEnd - 2 - 3 * table.readUInt16BE(blockEnd - 2);
  let at = headerBytes + 4;
  function readNumber(): number {
    let number = table.readUInt8(at) & 0x7f;
    while (table.readUInt8(at++) & 0x80) number = (number + 1) * 128 + (table.readUInt8(at) & 0x7f);
    return number;
  }
  function readText(length: number): string {
    at += length;
    return table.toString("utf8", at - length, at);
  }
  for (let name = ""; at < recordsEnd && name < wanted; ) {
    const [sharedLength, lengthAndType] = [readNumber(), readNumber()];
    const type = lengthAndType & 7;
    name = name.slice(0, sharedLength) + readText(lengthAndType >>> 3);
    // This is the update index, which the order of the tables makes needless here.
    readNumber();
    const value = readText(type === SYMBOLIC ? readNumber() : type * idBytes);
    if (name === wanted) return { type, value };
  }
  return undefined;
}

/** The latest record of a ref. There is none if a table is damaged. */
function findRecord(gitDir: string, wanted: string): RefRecord | undefined {
  const folder = join(gitDir, "reftable");
  const names = readIfPresent(join(folder, "tables.list"))?.split("\n") ?? [];
  try {
    for (const name of names.filter(Boolean).reverse()) {
      const table = Buffer.from(readIfPresent(join(folder, name), "latin1") ?? "", "latin1");
      const record = readRecord(table, wanted);
      if (record) return record;
    }
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  return undefined;
}

/** The ref that a git directory's HEAD names, unless it is detached. */
export function readReftableHead(gitDir: string): string | undefined {
  const record = findRecord(gitDir, "HEAD");
  return record?.type === SYMBOLIC ? record.value : undefined;
}

export function hasReftableRef(gitDir: string, name: string): boolean {
  return (findRecord(gitDir, name)?.type ?? DELETED) !== DELETED;
}
