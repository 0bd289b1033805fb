import { type Comparison, loadAddon, run } from "./addon.ts";
import { nativePath, validTime } from "./arguments.ts";

/** Elsewhere, a directory may list a name in another case or Unicode form than the one that it was given. */
export function canCompareTree(): boolean {
  return process.platform === "linux" && loadAddon().addon !== null;
}

/**
 * Compares a tree with a list of the files and links that it had, sorted by the bytes of their paths. No link is
 * followed, no other directory than theirs is entered, and what cannot be read is an error.
 *
 * `table` has six numbers for each: the offset in `text` of its relative path, which ends with a NUL; its inode, ctime
 * and mtime in whole seconds, and size, each cut to 32 bits; and 1 if it may be absent. A file or a directory whose
 * ctime is at or after `since` (in milliseconds since 1970) has changed in any case. `isComplete` says that the tree
 * had nothing else at that time, which saves listing the directories that have not changed.
 */
export function compareTree(
  root: string,
  files: { text: Buffer; table: Uint32Array },
  { since, isComplete }: { since: number; isComplete: boolean },
): Promise<Comparison> {
  return run((addon) =>
    addon.compareTree(nativePath(root), files.text, files.table, validTime(since), isComplete),
  );
}
