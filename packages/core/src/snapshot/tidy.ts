// A removal only renames the checkout into the snapshot's directory. Tidying comes later, in the background:
// it deletes all that was not set aside, and measures the rest.
//
// A process that we could not see, or an idle shell, can still write there after the snapshot was taken.
// So no file that was written since then is deleted, and a restore brings such files back too.

import type { Context } from "../context.ts";
import { rootIsPresent, withDeletionLock } from "../directories.ts";
import { MiB } from "../protocol/bytes.ts";
import type { Row } from "../registry/records.ts";
import { MOVED_KINDS } from "../registry/saved.ts";
import type { Snapshot } from "../registry/snapshots.ts";
import { ancestorsOf, type BytePath } from "../system/byte-path.ts";
import { findProcessesIn } from "../system/processes.ts";
import { TreeView } from "../system/tree-view.ts";
import { deleteTree, findWritten, isSubvolume, measureTree, openUp } from "../system/trees.ts";
import { measureSnapshot, pathsOfSnapshot, placeOf } from "./directory.ts";
import { readManifest } from "./manifest.ts";

/** A provisioned directory that is smaller than this is not worth sharing between snapshots. */
const MIN_SHARED_BYTES = 4 * MiB;

/** Deletes a removed checkout, except for the paths to `keep` and the files written since `capturedAt`. */
export async function trimTree(tree: string, keep: BytePath[], capturedAt: number): Promise<void> {
  // Deleting a subvolume in one step is much quicker, but spares nothing.
  if (keep.length === 0 && isSubvolume(tree) && (await findProcessesIn(tree)).length === 0) {
    if ((await findWritten(tree, capturedAt)).length === 0) return deleteTree(tree);
  }
  const [view, kept, aboveKept] = [new TreeView(tree), new Set(keep), ancestorsOf(keep)];
  async function trim(path: BytePath): Promise<void> {
    if (kept.has(path)) return;
    if (!aboveKept.has(path)) return deleteTree(view.at(path), { keepWrittenSince: capturedAt });
    if (!view.stat(path)?.isDirectory()) return;
    openUp(view.at(path));
    for (const child of await view.children(path)) await trim(child);
  }
  await trim("");
}

/** The paths in the checkout of a snapshot's entries of these kinds. */
export function listTreePaths(
  ctx: Context,
  snapshot: Snapshot,
  ...kinds: ((typeof MOVED_KINDS)[number] | "dropped")[]
): BytePath[] {
  const entries = [...ctx.registry.saved.entries(snapshot, ...kinds)];
  return entries.filter(({ location }) => location === "tree").map(({ path }) => path);
}

function findIdle(ctx: Context, id: string): { row: Row; snapshot: Snapshot } | undefined {
  const { snapshots, records, journal } = ctx.registry;
  const snapshot = snapshots.get(id);
  const row = snapshot?.state === "saved" ? records.get(snapshot.worktreeId) : undefined;
  return snapshot && row && !journal.get(row.id) && rootIsPresent(row) ? { row, snapshot } : undefined;
}

/** Runs `change` in a transaction, and returns true, unless a restore or a purge has begun meanwhile. */
export type Commit = (change: () => void) => boolean;

/**
 * Works on a snapshot's directory, unless an operation on its worktree is under way. A restore does not wait
 * for this work. So the work may delete only what the entries no longer name, and changes them by `commit`.
 */
export async function withIdleSnapshot(
  ctx: Context,
  id: string,
  work: (row: Row, snapshot: Snapshot, commit: Commit) => Promise<void>,
): Promise<void> {
  const before = findIdle(ctx, id);
  if (!before) return;
  const commit: Commit = (change) =>
    ctx.registry.transaction(() => {
      const isIdle = findIdle(ctx, id) !== undefined;
      if (isIdle) change();
      return isIdle;
    });
  await withDeletionLock(ctx, pathsOfSnapshot(before.row, before.snapshot).directory, async () => {
    const idle = findIdle(ctx, id);
    if (!idle) return;
    await work(idle.row, idle.snapshot, commit).catch((error) => {
      // A restore may have moved the files away from under the work.
      if (findIdle(ctx, id)) throw error;
    });
  });
}

export function tidySnapshot(ctx: Context, id: string): Promise<void> {
  const { saved, snapshots } = ctx.registry;
  return withIdleSnapshot(ctx, id, async (row, snapshot, commit) => {
    if (snapshot.isTidy) return;
    const paths = pathsOfSnapshot(row, snapshot);
    const { capturedAt } = readManifest(ctx, row, snapshot);
    if (capturedAt !== undefined && !snapshot.isWhole) {
      const view = new TreeView(paths.tree);
      for (const path of listTreePaths(ctx, snapshot, "dropped"))
        if (view.stat(path)) await deleteTree(view.at(path));
      await trimTree(paths.tree, listTreePaths(ctx, snapshot, ...MOVED_KINDS), capturedAt);
    }
    for (const entry of saved.entries(snapshot, "included")) {
      if ((await measureTree(placeOf(paths, entry))) < MIN_SHARED_BYTES)
        commit(() => saved.changeEntry(row.id, { ...entry, kind: "aside" }));
    }
    const size = await measureSnapshot(ctx, row, snapshot);
    commit(() => snapshots.update(id, { ...size, isTidy: true }));
  });
}
