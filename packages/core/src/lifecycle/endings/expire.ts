import { type Context, repositoryGit } from "../../context.ts";
import { deleteRef, resolveCommit } from "../../git/refs.ts";
import { hasSource } from "../../inspect/source.ts";
import type { ExpireIntent } from "../../registry/journal.ts";
import type { Row } from "../../registry/records.ts";
import type { Snapshot } from "../../registry/snapshots.ts";
import { trashSnapshotDirectory } from "../../snapshot/directory.ts";
import { unlockInnerWorktrees } from "../../snapshot/inner-repositories.ts";
import { snapshotRefOf } from "../../snapshot/manifest.ts";
import { deleteAllCheckpoints } from "../../snapshot/prune-checkpoints.ts";
import { type Operation, withRepositoryLock } from "../operation.ts";
import { type Ending, isCommitted } from "./ending.ts";

/** Deletes the records of those of a worktree's snapshots that `isDoomed` picks. */
export async function deleteSnapshots(
  ctx: Context,
  row: Row,
  isDoomed: (snapshot: Snapshot) => boolean = () => true,
): Promise<void> {
  const { saved, snapshots } = ctx.registry;
  for (const snapshot of snapshots.ofWorktree(row.id).filter(isDoomed)) {
    await saved.deleteEntries(snapshot);
    snapshots.delete(snapshot.id);
  }
}

export async function deleteSnapshotRef(ctx: Context, row: Row): Promise<void> {
  if (!hasSource(row)) return;
  const git = repositoryGit(ctx, row);
  // We look first, because whatever kept the ref from being written would also make its deletion fail.
  if (await resolveCommit(git, snapshotRefOf(row)))
    await withRepositoryLock(ctx, row, () => deleteRef(git, snapshotRefOf(row)));
}

/** Deletes all that is left of a worktree that has no checkout: its snapshots, their ref, its checkpoints and its record. */
export async function forgetWorktree(ctx: Context, operation: Operation): Promise<void> {
  const { row } = operation;
  await deleteSnapshotRef(ctx, row);
  const restorable = ctx.registry.snapshots.restorable(row.id);
  if (restorable) trashSnapshotDirectory(ctx, row, restorable);
  unlockInnerWorktrees(row);
  await deleteSnapshots(ctx, row);
  await deleteAllCheckpoints(ctx, row);
  operation.leaveJournal({ also: () => ctx.registry.records.delete(row.id) });
}

/** An expiry is committed from its first step, so it is never undone, and it needs no volume. */
export const expireEnding: Ending<ExpireIntent> = {
  requireVolumes: () => {},
  listBranches: () => [],
  shouldFinish: isCommitted,
  finish: forgetWorktree,
  undo: forgetWorktree,
};
