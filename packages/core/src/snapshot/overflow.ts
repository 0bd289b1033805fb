import { KiB, MiB } from "../protocol/bytes.ts";
import type { BytePath } from "../system/byte-path.ts";
import type { Item } from "./item.ts";

// Copying a file into git or into the registry takes time for each byte, and setting it aside takes none.
// So each of the two takes only so much, and what overflows is set aside.

export interface Allowance {
  fileBytes: number;
  totalBytes: number;
}

const INTO_GIT: Allowance = { fileBytes: 100 * MiB, totalBytes: 128 * MiB };
const INTO_REGISTRY: Allowance = { fileBytes: MiB, totalBytes: 4 * MiB };
/** Every snapshot has the same provisioned files, and only those that are set aside can be stored once. */
const INCLUDED_INTO_REGISTRY: Allowance = { fileBytes: 256 * KiB, totalBytes: 512 * KiB };
/** The real bytes of the files that git converts. */
export const CONVERTED_INTO_REGISTRY: Allowance = { fileBytes: MiB, totalBytes: 16 * MiB };
/** A checkpoint can set nothing aside, so it copies more of them. */
export const CONVERTED_INTO_CHECKPOINT: Allowance = { fileBytes: 32 * MiB, totalBytes: 64 * MiB };
/** An edit to a tracked file up to this size always goes into git, where people look for it. */
const SOURCE_FILE_BYTES = 8 * MiB;
/** Each file counts as at least this much, which limits their number too. */
const MIN_FILE_BYTES = 4 * KiB;
/** If SQLite deletes one of these after we have copied it, putting the copy back would damage the database. */
export const JOURNAL_SUFFIXES = ["-wal", "-shm", "-journal"];

/** The smallest files have the first claim to be copied. */
export function pastAllowance(files: Item[], { fileBytes, totalBytes }: Allowance): Item[] {
  let total = 0;
  return files
    .sort((a, b) => a.size - b.size)
    .filter(({ size }) => {
      total += Math.max(size, MIN_FILE_BYTES);
      return size > fileBytes || total > totalBytes;
    });
}

/** The files that are to be set aside and not copied. */
export function findOverflow(
  items: Item[],
  tracked: ReadonlySet<BytePath>,
  isIncluded: (path: BytePath) => boolean,
): Item[] {
  const forGit = items.filter(
    ({ fate, path, size }) => fate === "commit" && (!tracked.has(path) || size > SOURCE_FILE_BYTES),
  );
  const forRegistry = items.filter(({ fate }) => fate === "keep");
  return [
    ...pastAllowance(forGit, INTO_GIT),
    ...pastAllowance(
      forRegistry.filter(({ path }) => !isIncluded(path)),
      INTO_REGISTRY,
    ),
    ...pastAllowance(
      forRegistry.filter(({ path }) => isIncluded(path)),
      INCLUDED_INTO_REGISTRY,
    ),
    ...forRegistry.filter(({ path }) => JOURNAL_SUFFIXES.some((suffix) => path.endsWith(suffix))),
  ];
}
