import { type Context, uninterruptible } from "../context.ts";
import { markAsTrash } from "../directories.ts";
import { listPacks } from "../git/packs.ts";
import { MiB } from "../protocol/bytes.ts";
import type { CheckpointRecord } from "../registry/checkpoints.ts";
import type { Row } from "../registry/records.ts";
import type { SnapshotKey } from "../registry/saved.ts";
import { exists } from "../system/files.ts";
import { deleteTree } from "../system/trees.ts";
import { measurePacks, repackCheckpoints } from "./checkpoint-packs.ts";
import { checkpointDirectoryOf, checkpointObjectsOf, newObjectsOf } from "./checkpoints.ts";

// Deleting checkpoints. The caller of each function here holds the worktree's lock.

/** Each git opens every pack, so there must not be many. */
const MAX_PACKS = 30;
/** This many of the latest automatic checkpoints count for as much as those that someone asked for. */
const RECENT_AUTOMATIC = 10;

async function deleteCheckpoint(ctx: Context, key: SnapshotKey): Promise<void> {
  const { checkpoints, saved } = ctx.registry;
  checkpoints.withdraw(key.id);
  await saved.deleteEntries(key);
  checkpoints.delete(key.id);
}

/** Deletes what a checkpoint that failed, or whose process died, has left. Its pack goes at the next repack. */
export async function deleteUnfinishedCheckpoints(ctx: Context, row: Row): Promise<void> {
  for (const key of ctx.registry.checkpoints.unfinished(row.id)) {
    await deleteTree(newObjectsOf(row, key));
    await deleteCheckpoint(uninterruptible(ctx), key);
  }
}

export async function deleteAllCheckpoints(ctx: Context, row: Row): Promise<void> {
  const { checkpoints } = ctx.registry;
  for (const key of [...checkpoints.ofWorktree(row.id), ...checkpoints.unfinished(row.id)])
    await deleteCheckpoint(ctx, key);
  if (exists(checkpointDirectoryOf(row))) markAsTrash(ctx, checkpointDirectoryOf(row));
}

function measureCheckpoints(ctx: Context, row: Row): number {
  const all = ctx.registry.checkpoints.ofWorktree(row.id);
  return all.reduce((sum, { registryBytes }) => sum + registryBytes, measurePacks(row));
}

/** The older automatic ones go first, and then the oldest. The latest one never goes. */
function inOrderOfDeletion(all: CheckpointRecord[]): CheckpointRecord[] {
  const automatic = all.filter(({ cause }) => cause === "run" || cause === "hook");
  return [...new Set([...automatic.slice(0, -RECENT_AUTOMATIC), ...all.slice(0, -1)])];
}

/** Brings a worktree's checkpoints within the limits on their number and size. The one numbered `spared` stays. */
export async function pruneCheckpoints(ctx: Context, row: Row, spared?: number): Promise<void> {
  const all = ctx.registry.checkpoints.ofWorktree(row.id);
  const queue = inOrderOfDeletion(all).filter(({ number }) => number !== spared);
  const surplus = all.length - ctx.settings["worktrees.checkpoints.maxCount"];
  for (const checkpoint of queue.splice(0, surplus)) await deleteCheckpoint(ctx, checkpoint);

  const maxBytes = ctx.settings["worktrees.checkpoints.maxSizeMb"] * MiB;
  const isOver = (): boolean => queue.length > 0 && measureCheckpoints(ctx, row) > maxBytes;
  if (isOver() || listPacks(checkpointObjectsOf(row)).length > MAX_PACKS) await repackCheckpoints(ctx, row);
  while (isOver()) {
    // A repack copies all that stays, so we free a quarter more than we must, and it is not needed again at once.
    let excess = measureCheckpoints(ctx, row) - 0.75 * maxBytes;
    for (const checkpoint of [...queue]) {
      if (excess <= 0) break;
      await deleteCheckpoint(ctx, checkpoint);
      excess -= checkpoint.bytes;
      queue.shift();
    }
    await repackCheckpoints(ctx, row);
  }
}
