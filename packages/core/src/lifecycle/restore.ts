// Restoring a worktree:
// 1. Make sure that the repository has the snapshot's commits. If it has lost them, they come from its pack.
// 2. Materialize the checkout with the snapshot on top. Nothing leaves the snapshot yet, so this can be undone.
// 3. Record the point of no return. If caches have gone, make them again, as rebuild.ts describes.
// 4. endings/restore.ts moves what was set aside into the checkout, and the checkout to its path.

import type { RestoreInput } from "../api.ts";
import { Budget } from "../capacity/budget.ts";
import { type Claim, withClaim } from "../capacity/claim.ts";
import { openRoot } from "../checkout/profile.ts";
import type { Context } from "../context.ts";
import { newScratchPath } from "../directories.ts";
import { throwIfAborted, WorktreeError } from "../errors.ts";
import { newGitDirPath } from "../git/registration.ts";
import { openGitDirectory } from "../git/repository.ts";
import { readWorkingBranch } from "../git/working-branch.ts";
import { requireOwnCheckout } from "../inspect/obstacles.ts";
import { hasCheckout, toWorktree } from "../inspect/record.ts";
import { hasSource, requireRoot, requireSource } from "../inspect/source.ts";
import type { CheckoutResult } from "../protocol/results.ts";
import { replaceLostPorts } from "../provision/environment.ts";
import type { RestoreIntent } from "../registry/journal.ts";
import type { Row } from "../registry/records.ts";
import { hasSetAside, pathsOfSnapshot, placeOf } from "../snapshot/directory.ts";
import { readManifest, requireSnapshot } from "../snapshot/manifest.ts";
import { requireObjects } from "../snapshot/objects.ts";
import { exists } from "../system/files.ts";
import { waitForAll } from "../system/tasks.ts";
import { measureTree } from "../system/trees.ts";
import { materialize } from "./materialize.ts";
import { Operation } from "./operation.ts";
import { requireVacant } from "./place.ts";
import { prepareRebuild, resumeSetup, setUpAgain } from "./rebuild.ts";
import { runOperation, withNamedWorktree, withWorktreeLock } from "./recovery.ts";
import { removeLocked } from "./remove.ts";
import { repairRegistration } from "./repair.ts";
import { settleSetup } from "./setup.ts";

type Choices = Pick<RestoreInput, "index" | "runSetup">;

export function restore(ctx: Context, input: RestoreInput): Promise<CheckoutResult> {
  return withNamedWorktree(
    ctx,
    input.id,
    async (row) => settleSetup(ctx, row, await restoreLocked(ctx, row, input)),
    resumeSetup(ctx, input),
  );
}

function resultOf(
  { warnings }: Context,
  row: Row,
  outcome: CheckoutResult["outcome"],
  method: CheckoutResult["method"],
): CheckoutResult {
  const isDetached = readWorkingBranch(row.gitDir) === undefined;
  return { ...toWorktree(row), ...(isDetached && { isDetached }), outcome, method, warnings };
}

/** Gives a worktree a checkout again, unless it has one. The caller holds its lock. */
export async function restoreLocked(ctx: Context, row: Row, choices: Choices): Promise<CheckoutResult> {
  if (!hasSource(row)) await restoreEnclosing(ctx, row, choices);
  requireSource(row);
  if (row.state === "live" && hasCheckout(row)) {
    requireOwnCheckout(row);
    await repairRegistration(ctx, row);
    const touched = ctx.registry.records.update(row, { lastActiveAt: ctx.now() });
    return resultOf(ctx, touched, "reused", "existing");
  }
  // A root that was deleted is simply made again, unless something of this worktree may come back with it.
  if (row.state === "live" || hasSetAside(ctx, requireSnapshot(ctx, row))) requireRoot(row);
  requireVacant(row.path);

  const operation = beginRestore(ctx, row.state === "live" ? await saveMissingCheckout(ctx, row) : row);
  const method = await runOperation(ctx, operation, () =>
    withClaim(ctx, "checkout", (claim) => remakeWorktree(ctx, operation, claim, choices)),
  );
  return resultOf(ctx, operation.row, "restored", method);
}

/** Once this is on record, the background leaves the snapshot as it is. */
function beginRestore(ctx: Context, row: Row): Operation<RestoreIntent> {
  const snapshot = requireSnapshot(ctx, row);
  const scratchDir = newScratchPath(row.root, `restore-${row.name}`);
  const operation = new Operation<RestoreIntent>(ctx, row, {
    verb: "restore",
    step: "begun",
    scratchDir,
    snapshotId: snapshot.id,
  });
  // git may have given the name of our old registration to another worktree.
  operation.begin(exists(row.gitDir) ? { row: { gitDir: newGitDirPath(row.commonDir, row.name) } } : {});
  return operation;
}

/** Steps 1 to 3. */
async function remakeWorktree(
  ctx: Context,
  operation: Operation<RestoreIntent>,
  claim: Claim,
  { index = false, runSetup = true }: Choices,
): Promise<CheckoutResult["method"]> {
  const { row } = operation;
  const record = requireSnapshot(ctx, row);
  const manifest = readManifest(ctx, row, record);
  const [repo] = await waitForAll([
    openGitDirectory(ctx.git, row.commonDir),
    requireObjects(ctx, row, record),
  ]);
  const budget = new Budget(ctx, claim, repo, openRoot(row.root));
  budget.extraBytes = manifest.bytes;

  const base = { sparse: manifest.base.sparse, resolve: () => row };
  const snapshot = { record, manifest, keepStaged: index };
  const { method, pristine, branch, reusesTree, inPlace, prepareNext } = await materialize(ctx, operation, {
    repo,
    budget,
    base,
    snapshot,
  });
  const shared = record.sharedAt === null ? [] : [...ctx.registry.saved.entries(record, "included")];
  for (const entry of shared.filter(({ path }) => !inPlace?.includes(path)))
    budget.extraBytes += await measureTree(placeOf(pathsOfSnapshot(row, record), record, entry));
  if (shared.length > 0) await budget.check();
  const rebuilds = reusesTree ? undefined : await prepareRebuild(ctx, operation, record, budget);

  throwIfAborted(ctx.signal);
  const ownsBranch = row.ownsBranch || branch !== row.branch;
  operation.recordStep(
    // Setup may write in those directories, so after it they are copied whole.
    { step: "committed", reusesTree, rebuilds, inPlace: rebuilds ? undefined : inPlace },
    { row: { branch, ownsBranch, pristine } },
  );
  replaceLostPorts(ctx, row);
  if (runSetup) await setUpAgain(ctx, operation, budget);
  prepareNext();
  return method;
}

/** The repository may lie inside another worktree, and have been removed with that one. */
async function restoreEnclosing(ctx: Context, row: Row, { runSetup }: Choices): Promise<void> {
  const enclosing = ctx.registry.records.removedAround(row);
  if (!enclosing) return;
  await withWorktreeLock(
    ctx,
    enclosing.id,
    async (outer) => outer && restoreLocked(ctx, outer, { index: true, runSetup }),
  );
  ctx.warnings.push(
    `${enclosing.name} was restored too, because the repository of ${row.name} lies inside it.`,
  );
}

/** A checkout that was deleted by hand comes back with its commits and what was staged. Returns the removed row. */
async function saveMissingCheckout(ctx: Context, row: Row): Promise<Row> {
  const { snapshotError } = await removeLocked(ctx, row, { reason: "manual-delete" });
  if (snapshotError)
    throw new WorktreeError(
      "snapshot-failed",
      snapshotError,
      `Run: openclaw-worktrees remove ${row.id} --force`,
    );
  ctx.warnings.push(`${row.path} had been deleted, so only its commits and staged files are back.`);
  return ctx.registry.records.get(row.id) ?? row;
}
