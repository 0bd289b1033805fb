// The layout of git's index, from gitformat-index(5). checkout/index-file.ts has the fields that only it needs.

export const HEADER_BYTES = 12;
/** Where the object name begins in an entry. The flags come right after it. */
export const OID = 40;
export const STAGE_BITS = 0x3000;
export const HAS_MORE_FLAGS = 0x4000;

/** Unlike `IndexFile`, this reads version 4 too. */
export function hasUnmergedEntry(index: Buffer, oidBytes: number): boolean {
  if (index.length < HEADER_BYTES) return false;
  const version = index.readUInt32BE(4);
  for (let left = index.readUInt32BE(8), entry = HEADER_BYTES; left > 0; left--) {
    const flagsAt = entry + OID + oidBytes;
    if (flagsAt + 2 > index.length) return false;
    const flags = index.readUInt16BE(flagsAt);
    if (flags & STAGE_BITS) return true;
    let name = flagsAt + (flags & HAS_MORE_FLAGS ? 4 : 2);
    // Version 4 puts a number of variable length before the name, and has no padding after it.
    if (version === 4) while ((index[name++] ?? 0) & 0x80);
    const end = index.indexOf(0, name);
    if (end < 0) return false;
    entry = version === 4 ? end + 1 : entry + ((end - entry + 8) & ~7);
  }
  return false;
}
