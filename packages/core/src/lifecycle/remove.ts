// Removing a worktree:
// 1. Refuse if it is locked or a process is at work in it, and run the teardown script.
// 2. Rename the checkout into the snapshot's directory. From then on a write by its path fails, and so cannot
//    be missed.
// 3. Capture the snapshot, and point the snapshot ref at it.
// 4. Record the point of no return. endings/remove.ts then renames what is set aside out of the checkout, which
//    takes no longer for large data, and deletes the registration and the branch. The background deletes the rest.
// If step 3 fails, endings/remove.ts puts everything back, unless the caller forces the removal.

import type { RemoveInput } from "../api.ts";
import { type Context, repositoryGit, worktreeGit } from "../context.ts";
import { makePrivateDirectory, treeIn } from "../directories.ts";
import { toWorktreeError } from "../errors.ts";
import { resolveCommit } from "../git/refs.ts";
import { writeGitLock } from "../git/registration.ts";
import { isGitDirectory } from "../git/repository.ts";
import { findWorktree } from "../inspect/find.ts";
import { requireNoDependents } from "../inspect/obstacles.ts";
import { requireNoOutsideWorktrees } from "../inspect/outside-worktrees.ts";
import { hasCheckout } from "../inspect/record.ts";
import { requireSamePlan } from "../inspect/removal-plan.ts";
import { hasSource, requireSource } from "../inspect/source.ts";
import { listUncommitted } from "../inspect/work.ts";
import type { RemoveResult } from "../protocol/results.ts";
import type { RemoveIntent } from "../registry/journal.ts";
import type { Row } from "../registry/records.ts";
import type { Snapshot } from "../registry/snapshots.ts";
import { captureSnapshot } from "../snapshot/capture.ts";
import { pathsOfSnapshot } from "../snapshot/directory.ts";
import { summarizeFates } from "../snapshot/inventory.ts";
import { listSetAsideDirectories } from "../snapshot/item.ts";
import { newSnapshot, snapshotRefOf, writeManifest } from "../snapshot/manifest.ts";
import { pinSnapshot } from "../snapshot/objects.ts";
import { findRepositories } from "../snapshot/repositories.ts";
import { keepCommits } from "../snapshot/rescue.ts";
import type { BytePath } from "../system/byte-path.ts";
import { exists } from "../system/files.ts";
import { TreeView } from "../system/tree-view.ts";
import { moveEntry } from "../system/trees.ts";
import { followRename, nameKeptBranch, noteKeptBranch } from "./kept-branch.ts";
import { Operation } from "./operation.ts";
import { requireOwner } from "./owner.ts";
import { runOperation, withWorktreeLock } from "./recovery.ts";
import { replaceRegistration } from "./repair.ts";
import { vacateWorktree } from "./vacate.ts";

type Remove = Operation<RemoveIntent>;

export interface Removal extends Pick<RemoveInput, "force" | "stop" | "runTeardown" | "keepBranch"> {
  /** Goes in the snapshot's commit message. */
  reason: "manual-delete" | "run-end" | "merged" | "idle-gc" | "limit-gc";
}

export function remove(ctx: Context, input: RemoveInput): Promise<RemoveResult> {
  return withWorktreeLock(ctx, findWorktree(ctx, input.id).id, async (row) => {
    // The record is gone if a forced removal, interrupted or in another process, has just been finished.
    if (!row) return resultOf(ctx);
    if (input.owner) requireOwner(row, input.owner);
    await requireSamePlan(ctx, row, input);
    return removeLocked(ctx, row, { ...input, reason: "manual-delete" });
  });
}

function resultOf(ctx: Context, fields?: Partial<RemoveResult>): RemoveResult {
  return { removed: true, discarded: [], setAside: [], caches: [], warnings: ctx.warnings, ...fields };
}

/** The caller holds the worktree's lock. A snapshot that fails is a result, and not an error. */
export async function removeLocked(ctx: Context, row: Row, removal: Removal): Promise<RemoveResult> {
  // It has been removed already, so a repeat succeeds.
  if (row.state !== "live") return resultOf(ctx, { snapshotRef: row.snapshotRef });
  if (!removal.force) requireSource(row);
  const stopped = await vacateWorktree(ctx, row, removal);

  const snapshot = newSnapshot(ctx, row, "removal");
  const operation = await beginRemoval(ctx, row, snapshot);
  const fields = await runOperation(ctx, operation, async () => {
    const tree = await moveCheckoutAway(ctx, operation);
    try {
      return await saveAndCommit(ctx, operation, snapshot, tree, removal);
    } catch (cause) {
      const { code, message, hint } = toWorktreeError(cause);
      // `busy` means that a worktree elsewhere depends on this one, which force does not get past.
      if (code === "aborted" || code === "busy" || operation.intent.step === "committed") throw cause;
      // The user knows the checkout by its own path, and not by the one that it has for the moment.
      const snapshotError = `${tree ? message.replaceAll(tree, row.path) : message} ${hint}`;
      // Without force nothing is committed, so `runOperation` puts the checkout back.
      return {
        snapshotError,
        ...(removal.force ? await commitWithoutSnapshot(ctx, operation, tree) : { removed: false }),
      };
    }
  });
  return resultOf(ctx, { ...fields, ...(stopped.length > 0 && { stopped }) });
}

/** Puts on record all that an undo will need. The scratch directory lies inside the snapshot's directory. */
async function beginRemoval(ctx: Context, row: Row, snapshot: Snapshot): Promise<Remove> {
  // A worktree that was restored still has the ref of its last snapshot.
  const oldRef = hasSource(row) && row.snapshotRef;
  const operation = new Operation<RemoveIntent>(ctx, row, {
    verb: "remove",
    step: "held",
    scratchDir: pathsOfSnapshot(row, snapshot).removed,
    snapshotId: snapshot.id,
    previousSnapshot: oldRef ? await resolveCommit(repositoryGit(ctx, row), oldRef) : undefined,
    registers: hasSource(row) && !exists(row.gitDir),
  });
  operation.begin({ also: () => ctx.registry.snapshots.insert(snapshot) });
  return operation;
}

/** Step 2. Returns where the checkout is now, or undefined if someone had deleted it by hand. */
async function moveCheckoutAway(ctx: Context, { row, intent }: Remove): Promise<string | undefined> {
  // Once the checkout has moved, only the journal knows where it is, so that must survive a power cut.
  await ctx.registry.syncToDisk();
  makePrivateDirectory(pathsOfSnapshot(row, { id: intent.snapshotId }).directory);
  makePrivateDirectory(intent.scratchDir);
  // Without git's lock, `git worktree prune` would delete the registration of a checkout that is not at its path.
  if (exists(row.gitDir)) writeGitLock(row.gitDir, process.pid);
  if (!hasCheckout(row)) return undefined;
  moveEntry(row.path, treeIn(intent.scratchDir));
  return treeIn(intent.scratchDir);
}

/** Steps 3 and 4. */
async function saveAndCommit(
  ctx: Context,
  operation: Remove,
  snapshot: Snapshot,
  tree: string | undefined,
  { reason, keepBranch }: Removal,
): Promise<Partial<RemoveResult>> {
  const { row } = operation;
  ctx.report({ step: "snapshot", message: `Saving ${row.name}` });
  // A forced removal gets this far without its repository, and then goes on as after any failed snapshot.
  requireSource(row);
  // A capture needs a registration, which `git worktree prune` or `git worktree remove` may have deleted.
  if (!isGitDirectory(row.gitDir)) await replaceRegistration(ctx, row, tree);
  const { manifest: captured, examination } = await captureSnapshot(ctx, { row, snapshot, tree, reason });
  const manifest = await noteKeptBranch(ctx, row, captured, keepBranch);
  await requireNoOutsideWorktrees(row, tree, listSetAsideDirectories(examination.inventory.items.values()));
  await pinSnapshot(ctx, row, snapshot, captured.commit);
  const snapshotRef = snapshotRefOf(row);
  operation.recordStep(
    { step: "committed" },
    {
      row: { state: "removed", removedAt: ctx.now(), snapshotRef, ...followRename(manifest) },
      also() {
        writeManifest(ctx, snapshot, manifest);
        ctx.registry.snapshots.update(snapshot.id, { state: "saved" });
      },
    },
  );
  const keptBranch = nameKeptBranch(manifest);
  return {
    snapshotRef,
    ...(keptBranch && { keptBranch }),
    ...summarizeFates(examination.inventory),
  };
}

/** Step 4 of a forced removal whose snapshot failed. Every commit is kept, and the files that are lost are named. */
async function commitWithoutSnapshot(
  ctx: Context,
  operation: Remove,
  tree: string | undefined,
): Promise<Partial<RemoveResult>> {
  const { row } = operation;
  // With no snapshot, even a removed worktree whose repository lies in this one could never be restored.
  requireNoDependents(ctx, row, { forGood: true });
  const nested: BytePath[] = [];
  for await (const path of tree ? findRepositories(new TreeView(tree), "") : []) nested.push(path);
  await requireNoOutsideWorktrees(row, tree, nested);
  const keptRefs = hasSource(row) ? await keepCommits(ctx, row, tree) : [];
  const discarded = tree ? await listUncommitted(worktreeGit(ctx, row, tree), tree) : [];
  operation.recordStep({ step: "committed" }, { row: { state: "dropped" } });
  return { keptRefs, discarded };
}
