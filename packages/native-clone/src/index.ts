import { lstatSync } from "node:fs";
import {
  type Backend,
  type Capability,
  loadAddon,
  type Path,
  run,
  type TreeListing,
  type TreeSize,
} from "./addon.ts";
import {
  localBackend,
  nativePath,
  nativeRelativePaths,
  parentAndName,
  splitRelativePaths,
  validTime,
} from "./arguments.ts";

export type { LinkType, ProcessDescription, ProcessGroup } from "./addon.ts";
export { canCompareTree, compareTree } from "./compare.ts";
export { describeProcess, listProcesses, listWrittenFiles, readWorkingDirectory } from "./processes.ts";
export { canMoveUntouched, moveUntouched } from "./salvage.ts";
export { measureTogether } from "./shared.ts";
export { canSpawn, type Ending, type Spawned, spawnSession } from "./spawn.ts";
export { findHolders, groupProcess, readLinkType } from "./windows.ts";
export type { Backend, Capability, Path, TreeListing, TreeSize };

/** Without the addon, each call that returns a promise, except `probe`, rejects with the code `ENOADDON`. */
export function addonStatus(): { available: true } | { available: false; reason: string } {
  const loaded = loadAddon();
  return loaded.addon ? { available: true } : { available: false, reason: loaded.reason };
}

/** How trees can be cloned in an existing directory, or why they cannot. Leaves nothing behind. */
export async function probe(directory: string): Promise<Capability> {
  const status = addonStatus();
  if (!status.available) return { backend: null, reason: status.reason };
  return run((addon) => addon.probe(nativePath(directory)));
}

/** Makes an empty directory that `cloneTree` can clone: a subvolume on Btrfs. Its mode is what mkdir gives. */
export function createTree(path: string, backend: Backend): Promise<void> {
  return run((addon) => addon.createTree(...parentAndName(path), localBackend(backend)));
}

/**
 * Clones a tree made by `createTree`, keeping modes, links, byte names and files' mtimes. It fails rather than
 * copy data. The destination must not exist; after any failure but `EEXIST`, the caller deletes it.
 * With `background` it takes one core at most.
 */
export function cloneTree(
  source: string,
  destination: string,
  backend: Backend,
  options: { background?: boolean } = {},
): Promise<void> {
  return run((addon) =>
    addon.cloneTree(
      nativePath(source),
      ...parentAndName(destination),
      localBackend(backend),
      options.background ?? false,
    ),
  );
}

/** Node's own `copyFile` shares blocks wherever it can, except on macOS. */
export function canCloneFile(): boolean {
  return process.platform === "darwin" && addonStatus().available;
}

/** Makes a new file that shares a regular file's blocks. It fails rather than copy data. */
export function cloneFile(source: Path, destination: Path): Promise<void> {
  return run((addon) => addon.cloneFile(nativePath(source), nativePath(destination)));
}

export function canCopyTree(): boolean {
  return process.platform !== "win32" && addonStatus().available;
}

/**
 * Copies a tree on any filesystem and between volumes, sharing blocks where it can. It keeps modes, symbolic
 * links, byte names and the mtimes of files and directories, and leaves out sockets, pipes and devices. The
 * destination must not exist; after any failure but `EEXIST`, the caller deletes it.
 *
 * A file becomes a hard link to the one at the same relative path in `linkTo`, if that has the same mode, mtime
 * (within 1 ms) and bytes. `copiedBytes` is the total length of the other files. With `background` the copy
 * takes one core, at low priority.
 */
export async function copyTree(
  source: Path,
  destination: Path,
  options: { linkTo?: Path | undefined; background?: boolean | undefined } = {},
): Promise<{ copiedBytes: number }> {
  if (process.platform === "win32") {
    throw Object.assign(new Error("Trees cannot be copied on Windows; ask canCopyTree() first."), {
      code: "ENOTSUP",
    });
  }
  const linkTo = options.linkTo === undefined ? "" : nativePath(options.linkTo);
  const copiedBytes = await run((addon) =>
    addon.copyTree(nativePath(source), ...parentAndName(destination), linkTo, options.background ?? false),
  );
  return { copiedBytes };
}

/**
 * Lists what `copyTree` would copy, wherever `canCopyTree()` holds. `bytes` is the total length of the files.
 *
 * `text` has a group for each directory, parents first, and is the same for as long as the tree is. A group is a
 * series of fields that each end with a NUL, and then one more NUL. A field is a letter, a stamp of 16 characters that
 * changes whenever the entry does, and a name. The first field is the directory itself, named by its relative path.
 * The letters are `f` for a file, `x` for an executable one, `l` for a link and `d` for a directory, whose stamp is
 * all zeros except in its own group.
 *
 * With `background` it takes one core, at low priority.
 */
export function listTree(path: Path, options: { background?: boolean } = {}): Promise<TreeListing> {
  return run((addon) => addon.listTree(nativePath(path), options.background ?? false));
}

/** Makes a directory tree durable. Linux and macOS do that by flushing its whole volume. */
export function flushTree(path: Path): Promise<void> {
  return run((addon) => addon.flushTree(nativePath(path)));
}

/**
 * Deletes a path on any filesystem, at low priority. A missing path is fine. Links are not followed and mounts
 * are not entered. What cannot be deleted is left, the rest goes, and the first failure is reported.
 *
 * With `keepWrittenSince`, what `findWritten` would find for that time stays, and so do the directories above it.
 */
export function deleteTree(
  path: Path,
  options: { keepWrittenSince?: number | undefined } = {},
): Promise<void> {
  const since = options.keepWrittenSince;
  return run((addon) =>
    addon.deleteTree(...parentAndName(path), since === undefined ? undefined : validTime(since)),
  );
}

/**
 * The sorted relative paths, with `/` separators, of the files and links whose ctime is at or after `since` (in
 * milliseconds since 1970), and on Linux of the files that some process has open for writing. What is missing or
 * unreadable is passed over, and so are the files and directories whose relative paths are in `skip`.
 */
export function findWritten(
  path: Path,
  since: number,
  options: { skip?: Buffer[] | undefined } = {},
): Promise<Buffer[]> {
  return run((addon) =>
    addon.findWritten(nativePath(path), validTime(since), nativeRelativePaths(options.skip ?? [])),
  ).then(splitRelativePaths);
}

/**
 * Adds up the lengths of regular files and counts non-directories, on any filesystem. Links are not followed.
 * What is missing or unreadable counts as nothing, and so do the top-level entries named in `skip`.
 * `lastChangeMs` is the greatest min(mtime, ctime) of any entry, the root included, or 0 for a missing tree.
 * `isCopyable` is false if a copy would lose something: a socket, a pipe, a device, or another user's ownership.
 */
export function measureTree(path: Path, options: { skip?: string[] } = {}): Promise<TreeSize> {
  return run((addon) => addon.measureTree(nativePath(path), options.skip ?? []));
}

/**
 * Makes a tree durable and returns opaque bytes for `checkSeal`, on any filesystem. Seal last: in a Btrfs
 * subvolume, a read that moves an access time (listing a new directory does) counts as a change.
 */
export function sealTree(path: string): Promise<Buffer> {
  return run((addon) => addon.sealTree(nativePath(path)));
}

/**
 * Whether the tree is just as it was sealed; false on any doubt. The tree may have been renamed.
 *
 * Btrfs records an overwrite only once it is written out, so the check first flushes the whole volume. A
 * snapshot flushes just its source: check right after `cloneTree`, with `justCloned`, to skip that wait.
 */
export function checkSeal(
  path: string,
  seal: Buffer,
  options: { justCloned?: boolean } = {},
): Promise<boolean> {
  return run((addon) => addon.checkSeal(nativePath(path), seal, options.justCloned ?? false));
}

export interface TreeWatch {
  /** Whether the tree is now at `path`, and nothing in it has been opened or changed. False once closed. */
  isQuiet(path: string): boolean;
  close(): Promise<void>;
}

function identityOf(path: string): string {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return `${stats?.dev} ${stats?.ino} ${stats?.ctimeMs}`;
}

/**
 * Checks a seal, and keeps watch from then on, so that a long-lived process need not check it again. Null if
 * the seal does not hold, or the tree cannot be watched: only Linux can, within a tenth of the user's watches.
 */
export async function watchSeal(path: string, seal: Buffer): Promise<TreeWatch | null> {
  // A Btrfs subvolume can be destroyed, and another put in its place, without an event.
  const identity = identityOf(path);
  const watch = await run((addon) => addon.watchSeal(nativePath(path), seal));
  return watch && { isQuiet: (now) => watch.isQuiet() && identityOf(now) === identity, close: watch.close };
}
