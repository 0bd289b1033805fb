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
  /** The checkout is moved here. All of it that was not set aside is deleted later. */
  tree: string;
  /** What was set aside from the worktree's git directory. */
  git: string;
  /** Provisioned directories, whose files may be hard links to those of other snapshots. */
  shared: string;
  /** An object directory that holds the snapshot's own pack. */
  objects: string;
  /** The pristine index of a checkout that stays whole. */
  index: string;
}

export function pathsOfSnapshot(row: Row, { id }: Pick<Snapshot, "id">): SnapshotPaths {
  const directory = join(workDirectory(row.root), `aside-${id}`);
  const part = (name: string): string => join(directory, name);
  return {
    directory,
    tree: treeIn(directory),
    git: part("git"),
    shared: part("shared"),
    objects: part("objects"),
    index: indexIn(directory),
  };
}

/** Where an entry that was set aside lies. */
export function placeOf(paths: SnapshotPaths, { kind, location, path }: SavedEntry): Buffer {
  return below(paths[kind === "shared" ? kind : location], path);
}

export function hasSetAside(ctx: Context, snapshot: Snapshot): boolean {
  return !ctx.registry.saved.entries(snapshot, ...MOVED_KINDS, "shared").next().done;
}

export type SnapshotSize = Pick<Snapshot, "keptBytes" | "cacheBytes">;

/** What a snapshot holds outside the repository. One that is not tidy yet has its directory walked. */
export async function measureSnapshot(ctx: Context, row: Row, snapshot: Snapshot): Promise<SnapshotSize> {
  if (snapshot.isTidy) return { keptBytes: snapshot.keptBytes, cacheBytes: snapshot.cacheBytes };
  const { saved } = ctx.registry;
  const paths = pathsOfSnapshot(row, snapshot);
  const size = { keptBytes: saved.chunkBytes(snapshot) + (await measureTree(paths.objects)), cacheBytes: 0 };
  for (const entry of saved.entries(snapshot, ...MOVED_KINDS, "shared")) {
    const bytes = entry.kind === "shared" ? entry.bytes : await measureTree(placeOf(paths, entry));
    size.keptBytes += bytes;
    if (entry.kind === "cache") size.cacheBytes += bytes;
  }
  return size;
}

/** The same for all restorable snapshots together. */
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
  const { saved, snapshots } = ctx.registry;
  for (const { path, bytes } of saved.entries(snapshot, "shared")) {
    const heir = saved
      .includedDirectories()
      .filter((other) => other.kind === "shared" && other.commonDir === row.commonDir && other.path === path)
      .find(({ snapshotId }) => snapshotId !== snapshot.id);
    if (!heir || heir.bytes >= bytes) continue;
    saved.changeEntry(heir.worktreeId, { ...heir, bytes });
    snapshots.update(heir.snapshotId, { isTidy: false });
  }
  markAsTrash(ctx, pathsOfSnapshot(row, snapshot).directory);
}
