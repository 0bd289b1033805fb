import { dirname } from "node:path";
import { treeIn } from "../areas.ts";
import { type Context, repositoryGit } from "../context.ts";
import { hasCode } from "../errors.ts";
import { replaceBranchConfig } from "../git/branch-config.ts";
import { checkedOutBranches, deleteRef, HEADS, readBranches, resolveCommit } from "../git/refs.ts";
import { clearGitLock, unregister } from "../git/registration.ts";
import { findSource } from "../inspect/source.ts";
import type { Row } from "../registry/records.ts";
import type { Snapshot } from "../registry/snapshots.ts";
import { applyDirectoryModes } from "../snapshot/apply-files.ts";
import { bringBack, setAside } from "../snapshot/aside.ts";
import { pathsOfSnapshot, trashSnapshotDirectory } from "../snapshot/directory.ts";
import { readManifest, requireSnapshot, snapshotRefOf, writeManifest } from "../snapshot/manifest.ts";
import { exists } from "../system/files.ts";
import { together } from "../system/pace.ts";
import { deleteEntry, moveEntry } from "../system/trees.ts";
import { close, type Operation, withRepositoryLock } from "./operation.ts";
import { putBack, removeIfEmpty } from "./place.ts";
import { clearUpAfterSetup, overruleSetup } from "./rebuild.ts";

// The steps after the point of no return. Each can be run again after a crash at any moment.

export async function finishCreate(ctx: Context, operation: Operation, setup: Row["setup"]): Promise<void> {
  const { row, intent } = operation;
  await deleteEntry(intent.area);
  clearGitLock(row.gitDir);
  close(ctx, operation, () => ctx.registry.records.update(row, { state: "live", setup }));
}

/** Only our own branch, only at the tip that we saved, and not while another worktree has it. */
async function deleteOurBranch(ctx: Context, row: Row, snapshot: Snapshot): Promise<void> {
  const git = repositoryGit(ctx, row);
  const manifest = readManifest(ctx, row, snapshot);
  const { name, tip, config } = manifest.branch;
  if (!tip) return;
  const [branches, inUse] = await together([readBranches(git, [name]), checkedOutBranches(git)]);
  if (!branches.has(name)) return;
  try {
    if (branches.get(name) === tip && !inUse.has(name)) {
      if (config.length > 0) await replaceBranchConfig(git, name, []);
      return await deleteRef(git, HEADS + name, tip);
    }
    ctx.warnings.push(`The branch ${name} stays, because it is in use elsewhere.`);
  } catch (error) {
    if (!hasCode(error, "git-failed")) throw error;
    ctx.warnings.push(`The branch ${name} stays, because it could not be deleted: ${error.message}`);
  }
  writeManifest(ctx, snapshot, { ...manifest, branch: { ...manifest.branch, kept: true } });
}

export async function deleteSnapshots(ctx: Context, snapshots: Snapshot[]): Promise<void> {
  for (const snapshot of snapshots) {
    await ctx.registry.saved.deleteEntries(snapshot);
    ctx.registry.snapshots.delete(snapshot.id);
  }
}

export async function finishRemove(ctx: Context, operation: Operation): Promise<void> {
  const { row, intent } = operation;
  const snapshot = row.state === "removed" ? requireSnapshot(ctx, row) : undefined;
  if (snapshot) await setAside(ctx, row, snapshot, treeIn(intent.area));
  await withRepositoryLock(ctx, row, async () => {
    await unregister(row);
    if (snapshot) await deleteOurBranch(ctx, row, snapshot);
    removeIfEmpty(dirname(row.gitDir));
  });
  removeIfEmpty(dirname(row.path));
  if (!snapshot) return forget(ctx, operation);
  // The ref now belongs to the new snapshot, and it was all that was left of those already restored.
  await deleteSnapshots(
    ctx,
    ctx.registry.snapshots.ofWorktree(row.id).filter(({ state }) => state === "restored"),
  );
  close(ctx, operation);
}

export async function finishRestore(ctx: Context, operation: Operation): Promise<void> {
  const { row, intent } = operation;
  const snapshot = requireSnapshot(ctx, row);
  const [kept, hidden] = [pathsOfSnapshot(row, snapshot).tree, treeIn(intent.area)];
  if (intent.reusesTree && exists(kept)) moveEntry(kept, hidden);
  const isShown = !exists(hidden);
  if (!isShown || intent.rebuilds) {
    const tree = isShown ? row.path : hidden;
    if (intent.rebuilds) {
      if (isShown && operation.isRecovered)
        await clearUpAfterSetup(ctx, row, intent.rebuilds.caches, intent.rebuilds.since);
      await overruleSetup(ctx, row, snapshot, tree);
    }
    await bringBack(ctx, row, snapshot, tree);
    await applyDirectoryModes(ctx, snapshot, tree);
    putBack(ctx, operation);
  }
  await deleteEntry(intent.area);
  clearGitLock(row.gitDir);
  close(ctx, operation, () => {
    trashSnapshotDirectory(ctx, row, snapshot);
    ctx.registry.snapshots.update(snapshot.id, { state: "restored" });
    ctx.registry.records.update(row, {
      state: "live",
      removedAt: undefined,
      runEndCleanup: undefined,
      lastActiveAt: ctx.now(),
    });
  });
}

export async function deleteSnapshotRef(ctx: Context, row: Row): Promise<void> {
  if (!findSource(ctx, row)) return;
  const git = repositoryGit(ctx, row);
  // Whatever kept a snapshot's ref from being written also keeps git from deleting it.
  if (await resolveCommit(git, snapshotRefOf(row)))
    await withRepositoryLock(ctx, row, () => deleteRef(git, snapshotRefOf(row)));
}

/** Deletes a worktree's snapshots, their ref and its record. */
export async function forget(ctx: Context, operation: Operation): Promise<void> {
  const { row } = operation;
  const { snapshots, records } = ctx.registry;
  await deleteSnapshotRef(ctx, row);
  const restorable = snapshots.restorable(row.id);
  if (restorable) trashSnapshotDirectory(ctx, row, restorable);
  await deleteSnapshots(ctx, snapshots.ofWorktree(row.id));
  close(ctx, operation, () => records.delete(row.id));
}
