import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { type Context, repositoryGit } from "../../context.ts";
import { markAsTrash, treeIn } from "../../directories.ts";
import { hasCode, toWorktreeError, WorktreeError } from "../../errors.ts";
import { replaceBranchConfig } from "../../git/branch-config.ts";
import { deleteRef, HEADS, readBranches, resolveCommit, setRef } from "../../git/refs.ts";
import { clearGitLock, unregister } from "../../git/registration.ts";
import { findBranchUser } from "../../git/working-branch.ts";
import { hasSource, requireRoot, requireSource } from "../../inspect/source.ts";
import { offerRemoved } from "../../pool/refill.ts";
import type { RemoveIntent } from "../../registry/journal.ts";
import type { PoolKey } from "../../registry/pools.ts";
import type { Row } from "../../registry/records.ts";
import type { Snapshot } from "../../registry/snapshots.ts";
import { setAside } from "../../snapshot/aside.ts";
import { hasSetAside, pathsOfSnapshot } from "../../snapshot/directory.ts";
import { lockInnerWorktrees } from "../../snapshot/inner-repositories.ts";
import { shutOutShells } from "../../snapshot/late-writes.ts";
import {
  type Manifest,
  readManifest,
  requireSnapshot,
  snapshotRefOf,
  writeManifest,
} from "../../snapshot/manifest.ts";
import { exists } from "../../system/files.ts";
import { deleteTree, moveEntry } from "../../system/trees.ts";
import { type Operation, withRepositoryLock } from "../operation.ts";
import { moveBackIntoPlace, removeIfEmpty } from "../place.ts";
import { type Ending, isCommitted } from "./ending.ts";
import { deleteSnapshotRef, deleteSnapshots, forgetWorktree } from "./expire.ts";

type Remove = Operation<RemoveIntent>;

/** `what`, followed by git's reason, if git fails at the work. */
async function failureOf(work: Promise<void>, what: string): Promise<string | undefined> {
  try {
    await work;
    return undefined;
  } catch (error) {
    if (!hasCode(error, "git-failed")) throw error;
    return `${what}: ${error.message}`;
  }
}

/** Deletes the branch, but only at the tip that we saved, and not while another worktree has it. False if it stays. */
async function tryDeleteBranch(
  ctx: Context,
  row: Row,
  { name, tip, config }: Manifest["branch"],
): Promise<boolean> {
  const git = repositoryGit(ctx, row);
  const user = await findBranchUser({ ...row, git }, name);
  const obstacle = user
    ? `it is checked out in ${user}.`
    : await failureOf(deleteRef(git, HEADS + name, tip), "it could not be deleted");
  // An earlier attempt, or someone else, may have deleted it already.
  const current = obstacle && (await readBranches(git, [name])).get(name);
  if (current) {
    const why = user || current === tip ? obstacle : "it has moved since the snapshot.";
    ctx.warnings.push(`The branch ${name} stays, because ${why}`);
    return false;
  }
  const left =
    config.length > 0 &&
    (await failureOf(replaceBranchConfig(git, name, []), `The settings of the deleted branch ${name} stay`));
  if (left) ctx.warnings.push(left);
  return true;
}

/** A branch that stays is noted in the manifest, so that a restore uses it and does not take it for a stranger's. */
async function deleteOwnBranch(ctx: Context, row: Row, snapshot: Snapshot): Promise<void> {
  const manifest = readManifest(ctx, row, snapshot);
  if (!manifest.branch.tip || manifest.branch.kept) return;
  if (row.ownsBranch && (await tryDeleteBranch(ctx, row, manifest.branch))) return;
  writeManifest(ctx, snapshot, { ...manifest, branch: { ...manifest.branch, kept: true } });
}

/** Leaves in the snapshot's directory only what a restore needs, and what the background is to delete. */
async function storeCheckout(ctx: Context, { row, intent }: Remove): Promise<Snapshot> {
  const { removed } = pathsOfSnapshot(row, { id: intent.snapshotId });
  // A removal that was begun with snapshot format 1 has its scratch directory elsewhere.
  if (intent.scratchDir !== removed && exists(intent.scratchDir)) {
    mkdirSync(dirname(removed), { recursive: true, mode: 0o700 });
    ctx.registry.snapshots.update(intent.snapshotId, { isTidy: false });
    moveEntry(intent.scratchDir, removed);
  }
  await setAside(ctx, row, requireSnapshot(ctx, row));
  const snapshot = requireSnapshot(ctx, row);
  await shutOutShells(ctx, row, snapshot);
  return snapshot;
}

function askForRefill(ctx: Context, pool: PoolKey | undefined): void {
  if (!pool) return;
  ctx.registry.pools.update(pool, { isDue: 1 });
  ctx.requestBackground();
}

/** If the removal was forced past a failed snapshot, the branch stays and the worktree's record is deleted. */
async function finishRemove(ctx: Context, operation: Remove): Promise<void> {
  const { row, intent } = operation;
  const snapshot = row.state === "removed" ? await storeCheckout(ctx, operation) : undefined;
  const pool = offerRemoved(ctx, row, snapshot);
  await withRepositoryLock(ctx, row, async () => {
    await unregister(row);
    if (snapshot && hasSetAside(ctx, snapshot)) lockInnerWorktrees(row);
    if (snapshot) await deleteOwnBranch(ctx, row, snapshot);
    removeIfEmpty(dirname(row.gitDir));
  });
  // The parent of an adopted worktree is the user's own folder.
  if (dirname(dirname(row.path)) === row.root) removeIfEmpty(dirname(row.path));
  if (!snapshot) {
    markAsTrash(ctx, pathsOfSnapshot(row, { id: intent.snapshotId }).directory);
    await forgetWorktree(ctx, operation);
    return askForRefill(ctx, pool);
  }
  // Of earlier snapshots that have been restored, only the ref was left. It now names the new one, so their records
  // go.
  await deleteSnapshots(ctx, row, ({ state }) => state === "restored");
  operation.leaveJournal({ also: () => askForRefill(ctx, pool) }, { keepsScratchDir: true });
  ctx.requestBackground();
}

async function resetSnapshotRef(ctx: Context, row: Row, previous: string | undefined): Promise<void> {
  if (!previous) return deleteSnapshotRef(ctx, row);
  const git = repositoryGit(ctx, row);
  if (hasSource(row) && (await resolveCommit(git, snapshotRefOf(row))) !== previous)
    await setRef(git, snapshotRefOf(row), previous);
}

async function undoRemove(ctx: Context, operation: Remove): Promise<void> {
  const { scratchDir, registers, snapshotId, previousSnapshot } = operation.intent;
  try {
    moveBackIntoPlace(ctx, operation);
  } catch (cause) {
    const { code, message, hint } = toWorktreeError(cause);
    const whereabouts = `The checkout is safe in ${treeIn(scratchDir)}, and the next command puts it back.`;
    throw new WorktreeError(code, `${message}. ${whereabouts}`, hint, { cause });
  }
  const { row } = operation;
  await deleteTree(scratchDir);
  await deleteTree(pathsOfSnapshot(row, { id: snapshotId }).directory);
  clearGitLock(row.gitDir);
  if (registers) await withRepositoryLock(ctx, row, () => unregister(row));
  await deleteSnapshots(ctx, row, ({ id }) => id === snapshotId);
  await resetSnapshotRef(ctx, row, previousSnapshot);
  operation.leaveJournal({ also: () => askForRefill(ctx, offerRemoved(ctx, row)) });
}

export const removeEnding: Ending<RemoveIntent> = {
  requireVolumes({ row }) {
    // Putting a checkout back, or dropping it by force, works without its repository.
    if (row.state === "removed") requireSource(row);
    requireRoot(row);
  },
  listBranches: ({ row }) => [row.branch],
  shouldFinish: isCommitted,
  finish: finishRemove,
  undo: undoRemove,
};
