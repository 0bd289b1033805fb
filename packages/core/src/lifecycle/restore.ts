import { randomUUID } from "node:crypto";
import { dirname, join } from "node:path";
import type { RestoreInput } from "../api.ts";
import { makeArea, rootOf, treeIn } from "../areas.ts";
import { Budget } from "../capacity/budget.ts";
import { withClaim } from "../capacity/claim.ts";
import { checkOut, prepareNext, takeReady } from "../checkout/checkout.ts";
import { openRoot, openSource } from "../checkout/source.ts";
import { type Context, worktreeGit } from "../context.ts";
import { throwIfAborted, WorktreeError } from "../errors.ts";
import { checkedOutBranches } from "../git/refs.ts";
import { inheritWorktreeConfig, register } from "../git/registration.ts";
import { openGitDirectory, type Repository } from "../git/repository.ts";
import { requireOwnCheckout } from "../inspect/obstacles.ts";
import { hasCheckout, present } from "../inspect/present.ts";
import { findSource, requireRoot, requireSource } from "../inspect/source.ts";
import type { CheckoutResult } from "../protocol/results.ts";
import type { Pristine, Row } from "../registry/records.ts";
import type { Snapshot } from "../registry/snapshots.ts";
import { applyBranches, type BranchPlan, planBranches } from "../snapshot/apply-branches.ts";
import { applyFiles, applyGitFiles } from "../snapshot/apply-files.ts";
import { applyIndex } from "../snapshot/apply-index.ts";
import { pathsOfSnapshot } from "../snapshot/directory.ts";
import { type Manifest, readManifest, requireSnapshot } from "../snapshot/manifest.ts";
import { requireObjects } from "../snapshot/objects.ts";
import { attachWhole, isStillWhole } from "../snapshot/whole.ts";
import { exists } from "../system/files.ts";
import { together } from "../system/pace.ts";
import { measureTree } from "../system/trees.ts";
import { awaitNextTick } from "../system/volume-clock.ts";
import { markOf, newOperation, type Operation, record, withRepositoryLock } from "./operation.ts";
import { putBack, requireVacant } from "./place.ts";
import { findLostCaches, findSetup, provisionAgain, setUpAgain, warnOfMissing } from "./rebuild.ts";
import { perform, withLocked, withWorktree } from "./recovery.ts";
import { removeLocked } from "./remove.ts";

export type Revival = Pick<RestoreInput, "index" | "runSetup">;

export function restore(ctx: Context, input: RestoreInput): Promise<CheckoutResult> {
  return withWorktree(ctx, input.id, (row) => revive(ctx, row, input));
}

/** Gives a worktree a checkout again, unless it has one. The caller holds its lock. */
export async function revive(ctx: Context, row: Row, revival: Revival): Promise<CheckoutResult> {
  if (!findSource(ctx, row)) await reviveEnclosing(ctx, row, revival);
  requireSource(ctx, row);
  if (row.state === "live" && hasCheckout(row)) {
    requireOwnCheckout(row);
    ctx.registry.records.update(row, { lastActiveAt: ctx.now() });
    return { ...present(row), method: "existing", warnings: ctx.warnings };
  }
  requireRoot(ctx, row);
  requireVacant(row.path);
  if (row.state === "live") await saveMissing(ctx, row);

  const snapshot = requireSnapshot(ctx, row);
  const manifest = readManifest(ctx, row, snapshot);
  const operation = newOperation(row, "restore");
  record(ctx, operation, { step: "begun", snapshotId: snapshot.id }, () => avoidTakenGitDir(ctx, row));
  // From here on, the background leaves the snapshot as it is.
  const lostCaches = findLostCaches(ctx, row, snapshot);
  const method = await perform(ctx, operation, async () => {
    const [repo] = await together([
      openGitDirectory(ctx.git, row.commonDir),
      requireObjects(ctx, row, snapshot),
    ]);
    return withClaim(ctx, "checkout", async (claim) => {
      const budget = new Budget(ctx, claim, repo, openRoot(rootOf(row)));
      const job = { operation, repo, snapshot: requireSnapshot(ctx, row), manifest, budget };
      const { method, changes, reusesTree } = await rebuild(ctx, job, revival.index ?? false);
      if (lostCaches.length > 0) await provisionAgain(ctx, row, treeIn(operation.intent.area), budget);
      throwIfAborted(ctx.signal);
      const script = lostCaches.length > 0 && findSetup(row, revival.runSetup ?? true);
      const rebuilds =
        lostCaches.length > 0
          ? { caches: lostCaches, since: await awaitNextTick(operation.intent.area) }
          : undefined;
      record(ctx, operation, { step: "committed", reusesTree, rebuilds }, () =>
        ctx.registry.records.update(row, changes),
      );
      if (script) {
        await ctx.registry.flush();
        putBack(ctx, operation);
        await setUpAgain(ctx, row, script, lostCaches, budget);
      }
      return method;
    });
  });
  warnOfMissing(ctx, row, lostCaches);
  return { ...present(row), method, warnings: ctx.warnings };
}

/** The repository may lie inside another worktree, and have been removed with that one. */
async function reviveEnclosing(ctx: Context, row: Row, { runSetup }: Revival): Promise<void> {
  const enclosing = ctx.registry.records.removedAround(row);
  if (!enclosing) return;
  await withLocked(
    ctx,
    enclosing.id,
    async (outer) => outer && revive(ctx, outer, { index: true, runSetup }),
  );
  ctx.warnings.push(
    `${enclosing.name} was restored too, because the repository of ${row.name} lies inside it.`,
  );
}

/** git gives a registration's name to any worktree whose folder is called that, once the name is free. */
function avoidTakenGitDir(ctx: Context, row: Row): void {
  if (!exists(row.gitDir)) return;
  ctx.registry.records.update(row, {
    gitDir: join(dirname(row.gitDir), `${row.name}-${randomUUID().slice(0, 8)}`),
  });
}

interface Job {
  operation: Operation;
  repo: Repository;
  snapshot: Snapshot;
  manifest: Manifest;
  budget: Budget;
}

async function rebuild(
  ctx: Context,
  { operation, repo, snapshot, manifest, budget }: Job,
  keepStaged: boolean,
): Promise<{ method: CheckoutResult["method"]; changes: Partial<Row>; reusesTree: boolean }> {
  const { row, intent } = operation;
  const paths = pathsOfSnapshot(row, snapshot);
  const reusesTree = isStillWhole(ctx, row, snapshot);
  const tree = reusesTree ? paths.tree : treeIn(intent.area);
  let [method, branches, pristine]: [CheckoutResult["method"], BranchPlan[], Pristine?] = ["prepared", []];
  if (reusesTree) {
    branches = await registerAgain(ctx, operation, repo, manifest);
    makeArea(intent.area);
    pristine = await attachWhole(row, snapshot, manifest, intent.area);
  } else {
    const source = await openSource(ctx, repo, openRoot(rootOf(row)), manifest.base.sparse);
    budget.extraBytes = manifest.bytes + (await measureTree(paths.shared));
    await budget.check();
    const job = { source, budget, area: intent.area };
    const [ready, plans] = await together([
      takeReady(ctx, job),
      registerAgain(ctx, operation, repo, manifest),
    ]);
    const made = await checkOut(ctx, job, ready, manifest.base.commit, row.gitDir);
    [method, branches, pristine] = [made.method, plans, made.pristine];
    ctx.report({ step: "restore", message: `Restoring the work in ${row.name}` });
    await applyFiles(ctx, row, snapshot, tree);
    // The next create is more likely to want the template's commit than this old one.
    prepareNext(ctx, source, ready?.survey ?? made.survey);
  }
  await applyGitFiles(ctx, row, snapshot);
  await together([
    withRepositoryLock(ctx, row, () => applyBranches(ctx, row, manifest, branches, markOf(operation))),
    applyIndex(ctx, worktreeGit(ctx, row, tree), manifest, keepStaged),
  ]);
  const branch = branches.find(({ saved }) => saved === manifest.branch.name)?.name ?? row.branch;
  return { method, changes: { branch, pristine }, reusesTree };
}

function registerAgain(
  ctx: Context,
  operation: Operation,
  repo: Repository,
  manifest: Manifest,
): Promise<BranchPlan[]> {
  const { row } = operation;
  return withRepositoryLock(ctx, row, async () => {
    const plans = await planBranches(ctx, row, manifest, await checkedOutBranches(repo.git));
    record(ctx, operation, {
      step: "registered",
      branches: plans.flatMap(({ name, create }) => (create ? [{ name, tip: create }] : [])),
    });
    await register(repo, row, { commit: manifest.base.commit });
    await inheritWorktreeConfig(repo, row.gitDir);
    return plans;
  });
}

/** A checkout that was deleted by hand comes back with its commits and what was staged. */
async function saveMissing(ctx: Context, row: Row): Promise<void> {
  const { snapshotError } = await removeLocked(ctx, row, { reason: "manual-delete" });
  if (snapshotError)
    throw new WorktreeError(
      "snapshot-failed",
      snapshotError,
      `Run: openclaw-worktrees remove ${row.id} --force`,
    );
  ctx.warnings.push(`${row.path} had been deleted, so only its commits and staged files are back.`);
}
