import { lstatSync } from "node:fs";
import { type Backend, type Capability, loadAddon, run, type TreeSize } from "./addon.ts";
import { localBackend, nativePath, parentAndName } from "./arguments.ts";

export { canSpawn, type Ending, type Spawned, spawnSession } from "./spawn.ts";
export type { Backend, Capability, TreeSize };

/** Without the addon, every function but this one, `probe` and `canSpawn` rejects with the code `ENOADDON`. */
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

/**
 * Deletes a path on any filesystem, at low priority. A missing path is fine. Links are not followed and mounts
 * are not entered. What cannot be deleted is left, the rest goes, and the first failure is reported.
 */
export function deleteTree(path: string): Promise<void> {
  return run((addon) => addon.deleteTree(...parentAndName(path)));
}

/**
 * Adds up the lengths of regular files and counts non-directories, on any filesystem. Links are not followed.
 * What is missing or unreadable counts as nothing, and so do the top-level entries named in `skip`.
 */
export function measureTree(path: string, options: { skip?: string[] } = {}): Promise<TreeSize> {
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
