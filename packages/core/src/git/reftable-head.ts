// Reading HEAD from a reftable without starting git. The format is at https://git-scm.com/docs/reftable.

import { join } from "node:path";
import { readIfPresent } from "../system/files.ts";

/** The length of the file's header and of an object id, by the version. git writes version 2 only for SHA-256. */
const VERSION_1 = { headerBytes: 24, idBytes: 20 };
const VERSION_2 = { headerBytes: 28, idBytes: 32 };
/** The types below this one hold that many object ids. */
const SYMBOLIC = 3;

/**
 * What one table says of HEAD: the ref that it names, "" if it is detached, or undefined if it has no record of it.
 * Names are sorted, and only a few come before HEAD, so the first block is enough.
 */
function readHeadRecord(table: Buffer): string | undefined {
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
  for (let name = ""; at < recordsEnd && name < "HEAD"; ) {
    const [sharedLength, lengthAndType] = [readNumber(), readNumber()];
    const type = lengthAndType & 7;
    name = name.slice(0, sharedLength) + readText(lengthAndType >>> 3);
    // This is the update index, which the order of the tables makes needless here.
    readNumber();
    const value = readText(type === SYMBOLIC ? readNumber() : type * idBytes);
    if (name === "HEAD") return type === SYMBOLIC ? value : "";
  }
  return undefined;
}

/** The ref that a git directory's HEAD names. There is none if HEAD is detached, or if a table is damaged. */
export function readReftableHead(gitDir: string): string | undefined {
  const folder = join(gitDir, "reftable");
  const names = readIfPresent(join(folder, "tables.list"))?.split("\n") ?? [];
  try {
    for (const name of names.filter(Boolean).reverse()) {
      const head = readHeadRecord(Buffer.from(readIfPresent(join(folder, name), "latin1") ?? "", "latin1"));
      if (head !== undefined) return head || undefined;
    }
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  return undefined;
}
