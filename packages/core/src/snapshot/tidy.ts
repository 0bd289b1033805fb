// A removal only renames. Tidying comes later, in the background: it deletes what the snapshot does not need,
// and measures the rest.

import { rmSync } from "node:fs";
import type { Context } from "../context.ts";
import { rootIsPresent, withDeletionLock } from "../directories.ts";
import { MiB } from "../protocol/bytes.ts";
import type { Row } from "../registry/records.ts";
import type { Snapshot } from "../registry/snapshots.ts";
import { findProcessesIn } from "../system/processes.ts";
import { TreeView } from "../system/tree-view.ts";
import { deleteTree, findWritten, isSubvolume, measure } from "../system/trees.ts";
import { listSetAside, measureSnapshot, pathsOfSnapshot } from "./directory.ts";
import { type Leftover, listLeftovers } from "./late-writes.ts";
import { setLayout, tryCopyOut } from "./whole.ts";

/** A snapshot's included files are not worth sharing with other snapshots if they add up to less than this. */
export const MIN_SHARED_BYTES = 4 * MiB;

async function deleteLeftover({ root, since }: Leftover): Promise<void> {
  // Deleting a subvolume in one step is much quicker, but cannot keep the files that were written late.
  const isUnused = isSubvolume(root) && (await findProcessesIn(root)).length === 0;
  if (isUnused && (await findWritten(root, since)).length === 0) return deleteTree(root);
  return deleteTree(root, { keepWrittenSince: since });
}

async function deleteUnneeded(ctx: Context, row: Row, snapshot: Snapshot): Promise<void> {
  const { tree, checkout, index } = pathsOfSnapshot(row, snapshot);
  // This goes first, so that the pool does not claim a leftover that is half deleted.
  rmSync(index, { force: true });
  for (const { path } of ctx.registry.saved.entries(snapshot, "dropped")) {
    for (const view of [new TreeView(tree), new TreeView(checkout)])
      if (view.stat(path)) await deleteTree(view.at(path));
  }
  for (const leftover of listLeftovers(ctx, row, snapshot)) await deleteLeftover(leftover);
}

async function isShareable(row: Row, snapshot: Snapshot): Promise<boolean> {
  if (snapshot.sharedAt !== null) return true;
  const { bytes, isCopyable } = await measure(pathsOfSnapshot(row, snapshot).included);
  return snapshot.layout === "split" && bytes >= MIN_SHARED_BYTES && isCopyable;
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
export async function withIdleSnapshot<T>(
  ctx: Context,
  id: string,
  work: (row: Row, snapshot: Snapshot, commit: Commit) => Promise<T>,
): Promise<T | undefined> {
  const before = findIdle(ctx, id);
  if (!before) return undefined;
  const commit: Commit = (change) =>
    ctx.registry.transaction(() => {
      const isIdle = findIdle(ctx, id) !== undefined;
      if (isIdle) change();
      return isIdle;
    });
  return withDeletionLock(ctx, pathsOfSnapshot(before.row, before.snapshot).directory, async () => {
    const idle = findIdle(ctx, id);
    if (!idle) return undefined;
    return work(idle.row, idle.snapshot, commit).catch((error) => {
      // A restore may have moved the files away from under the work.
      if (findIdle(ctx, id)) throw error;
      return undefined;
    });
  });
}

export async function tidySnapshot(ctx: Context, id: string): Promise<void> {
  // A checkout is only worth keeping whole for what was set aside in it.
  await withIdleSnapshot(ctx, id, async (row, snapshot, commit) => {
    if (snapshot.isTidy || snapshot.layout !== "whole" || listSetAside(ctx, snapshot, "tree").length > 0)
      return;
    const isUntouched = await tryCopyOut(ctx, row, snapshot, []);
    // It is deleted at once, while that answer holds, since to look for late writes again would take as long.
    if (isUntouched && commit(() => setLayout(ctx, snapshot, "split")))
      await deleteTree(pathsOfSnapshot(row, snapshot).checkout);
  });
  await withIdleSnapshot(ctx, id, async (row, snapshot, commit) => {
    if (snapshot.isTidy) return;
    if (snapshot.layout === "split") await deleteUnneeded(ctx, row, snapshot);
    const facts = {
      ...(await measureSnapshot(ctx, row, snapshot)),
      isShareable: await isShareable(row, snapshot),
    };
    commit(() => ctx.registry.snapshots.update(id, { ...facts, isTidy: true }));
  });
}
