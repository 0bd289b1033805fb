import { join } from "node:path";
import type { Context } from "../context.ts";
import { indexIn, markAsTrash, treeIn, workDirectory } from "../directories.ts";
import type { Row } from "../registry/records.ts";
import { MOVED_KINDS, type SavedEntry } from "../registry/saved.ts";
import type { Snapshot } from "../registry/snapshots.ts";
import { below } from "../system/byte-path.ts";
import { measureTree } from "../system/trees.ts";

/** The parts of a snapshot's own directory. */
export interface SnapshotPaths {
  directory: string;
  /** The removal's scratch directory, which holds the next two. */
  removed: string;
  /** The checkout is moved here. Unless it stays whole, it is deleted later. */
  checkout: string;
  /** The pristine index of a checkout that stays whole, or that the pool may recycle. */
  index: string;
  /** What was set aside from the checkout. */
  tree: string;
  /** What was set aside from the worktree's git directory. */
  git: string;
  /** What was set aside and had been provisioned. */
  included: string;
  /** The copy that replaces `included`. Its files may be hard links to those of other snapshots. */
  shared: string;
  /** Says how `shared` differs from the source. */
  likeness: string;
  /** An object directory that holds the snapshot's own pack. */
  objects: string;
  /** A copy is made here, and then renamed. */
  temporary: string;
}

export function pathsOfSnapshot(row: Row, { id }: Pick<Snapshot, "id">): SnapshotPaths {
  const directory = join(workDirectory(row.root), `aside-${id}`);
  const part = (name: string): string => join(directory, name);
  return {
    directory,
    removed: part("removed"),
    checkout: treeIn(part("removed")),
    index: indexIn(part("removed")),
    tree: part("tree"),
    git: part("git"),
    included: part("included"),
    shared: part("shared"),
    likeness: part("likeness"),
    objects: part("objects"),
    temporary: part("copy"),
  };
}

/** The part of the snapshot's directory in which an entry that was set aside lies, at its own path. */
export function homeOf(
  paths: SnapshotPaths,
  snapshot: Snapshot,
  { kind, location }: Pick<SavedEntry, "kind" | "location">,
): string {
  if (location === "git") return paths.git;
  if (snapshot.layout !== "split") return paths.checkout;
  if (kind !== "included") return paths.tree;
  return snapshot.sharedAt === null ? paths.included : paths.shared;
}

export function placeOf(paths: SnapshotPaths, snapshot: Snapshot, entry: SavedEntry): Buffer {
  return below(homeOf(paths, snapshot, entry), entry.path);
}

/** The entries that were set aside from the checkout, or from its git directory. */
export function listSetAside(ctx: Context, snapshot: Snapshot, from: SavedEntry["location"]): SavedEntry[] {
  return [...ctx.registry.saved.entries(snapshot, ...MOVED_KINDS)].filter(
    ({ location }) => location === from,
  );
}

export function hasSetAside(ctx: Context, snapshot: Snapshot): boolean {
  return !ctx.registry.saved.entries(snapshot, ...MOVED_KINDS).next().done;
}

export type SnapshotSize = Pick<Snapshot, "keptBytes" | "cacheBytes">;

/** What a snapshot holds outside the repository. One that is not tidy yet has its directory walked. */
export async function measureSnapshot(ctx: Context, row: Row, snapshot: Snapshot): Promise<SnapshotSize> {
  if (snapshot.isTidy) return { keptBytes: snapshot.keptBytes, cacheBytes: snapshot.cacheBytes };
  const { saved } = ctx.registry;
  const paths = pathsOfSnapshot(row, snapshot);
  const keptBytes =
    (await saved.chunkBytes(snapshot)) + snapshot.sharedBytes + (await measureTree(paths.objects));
  const size = { keptBytes, cacheBytes: 0 };
  for (const entry of saved.entries(snapshot, ...MOVED_KINDS)) {
    if (homeOf(paths, snapshot, entry) === paths.shared) continue;
    const bytes = await measureTree(placeOf(paths, snapshot, entry));
    size.keptBytes += bytes;
    if (entry.kind === "cache") size.cacheBytes += bytes;
  }
  return size;
}

/** What all restorable snapshots hold outside their repositories. */
export async function measureSnapshots(ctx: Context): Promise<SnapshotSize & { count: number }> {
  const { snapshots, records } = ctx.registry;
  const [total, untidy] = [snapshots.tidyTotals(), snapshots.untidy()];
  for (const snapshot of untidy) {
    const row = records.get(snapshot.worktreeId);
    if (!row) continue;
    const { keptBytes, cacheBytes } = await measureSnapshot(ctx, row, snapshot);
    total.count++;
    total.keptBytes += keptBytes;
    total.cacheBytes += cacheBytes;
  }
  return total;
}

/** Leaves a snapshot's directory for the background to delete. Its shared files then count for the next oldest. */
export function trashSnapshotDirectory(ctx: Context, row: Row, snapshot: Snapshot): void {
  const { snapshots } = ctx.registry;
  const others = snapshot.sharedBytes > 0 ? snapshots.shareableWith(row.id) : [];
  const heir = others.find(({ id, sharedAt }) => id !== snapshot.id && sharedAt !== null);
  if (heir && heir.sharedBytes < snapshot.sharedBytes)
    snapshots.update(heir.id, { sharedBytes: snapshot.sharedBytes, isTidy: false });
  markAsTrash(ctx, pathsOfSnapshot(row, snapshot).directory);
}
