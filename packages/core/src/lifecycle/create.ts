// Creating a worktree:
// 1. If the name is in use, give back that worktree, restored if need be. So the same call can always be repeated.
// 2. Find what it is to start from, and reserve the name in the registry, so that two creates cannot both take it.
// 3. Check that there is disk space, and claim it, so that creates which run at once cannot overfill the disk.
// 4. Materialize the checkout in a scratch directory, and provision it there, so that nobody sees it half made.
// 5. Move it to its path by one rename. Setup runs only now, since tools write that path into what they build.
// If anything fails, or the process dies, endings/create.ts undoes it all, unless that would delete someone's work.

import type { CreateInput } from "../api.ts";
import { Budget, estimateSetup } from "../capacity/budget.ts";
import { type Claim, withClaim } from "../capacity/claim.ts";
import { findOutputTime } from "../checkout/redate.ts";
import { branchPrefixIn } from "../config/repository-settings.ts";
import type { Context } from "../context.ts";
import { treeIn } from "../directories.ts";
import { hasCode, throwIfAborted } from "../errors.ts";
import { type Branches, readNearbyBranches } from "../git/branch-names.ts";
import { resolveCommit } from "../git/refs.ts";
import { openRepository, type Repository, realFolder } from "../git/repository.ts";
import { toWorktree } from "../inspect/record.ts";
import type { CheckoutResult } from "../protocol/results.ts";
import { provision } from "../provision/copy.ts";
import { warnOfMissingHooks } from "../provision/hooks-folder.ts";
import { findScript, warnOfUnusableScript } from "../provision/script-file.ts";
import { runScript } from "../provision/scripts.ts";
import { warnOfSubmoduleHooks } from "../provision/submodule-files.ts";
import type { CreateIntent } from "../registry/journal.ts";
import type { Row } from "../registry/records.ts";
import { waitForAll } from "../system/tasks.ts";
import { finishCreate } from "./endings/create.ts";
import { detachFromReplaced, makeWayForFresh } from "./fresh.ts";
import { materialize } from "./materialize.ts";
import { checkName } from "./names.ts";
import type { Operation } from "./operation.ts";
import { findOwned } from "./owner.ts";
import { moveIntoPlace } from "./place.ts";
import { runOperation, withWorktreeLock } from "./recovery.ts";
import { findNamed } from "./relocate.ts";
import { newRow, requireFreeName, reserveName } from "./reserve.ts";
import { deriveName, reuseWorktree } from "./reuse.ts";
import { warnOfWithheldSetup } from "./setup.ts";
import { checkStart, planStart, type Start } from "./start.ts";
import { requireUnusedBranch } from "./starting-branch.ts";

export async function create(ctx: Context, { fallbackName, ...input }: CreateInput): Promise<CheckoutResult> {
  if (fallbackName === undefined) return createOrReuse(ctx, input);
  // An owner may have got the fallback name earlier, and the first name may have come free since. So we look for
  // its worktree by owner, and not by name.
  const owned = findOwned(ctx, await openRepository(ctx.git, input.repoRoot), input.owner);
  if (owned) return createOrReuse(ctx, { ...input, name: owned.name });
  return createOrReuse(ctx, input).catch((error) => {
    if (!hasCode(error, "owner-mismatch", "branch-exists", "path-exists")) throw error;
    return createOrReuse(ctx, { ...input, name: fallbackName });
  });
}

/** Steps 1 and 2. */
async function createOrReuse(ctx: Context, input: CreateInput): Promise<CheckoutResult> {
  if (input.name !== undefined) checkName(input.name);
  const { repo, givenCommit, nearby } = await openSource(ctx, input);
  await checkStart(repo, input);
  const name = input.name ?? (await deriveName(ctx, repo, input));
  let start: Start | undefined;

  // The loop goes round again once a fresh start has freed the name, and when another process takes the name, or
  // gives it up, while we look.
  for (let seen = nearby; ; seen = undefined) {
    const branches = seen ?? (await readNearbyBranches(repo.git, branchPrefixIn(ctx.settings, repo)));
    const existing = name && (await findNamed(ctx, repo, name));
    if (!existing) {
      start ??= await planStart(ctx, repo, input, givenCommit);
      const row = newRow(ctx, repo, { ...input, name }, branches);
      const created = await createNew(ctx, repo, row, { start, branches, onReserved: input.onReserved });
      if (created && input.pr !== undefined && input.runSetup) warnOfWithheldSetup(ctx, row);
      if (created) return created;
    } else if (input.ifExists === "fresh") {
      const lasting = detachFromReplaced(existing, repo, input, givenCommit);
      if (lasting) return createOrReuse(ctx, lasting);
      // A base that is wrong must be found out before the old worktree is touched.
      start ??= await planStart(ctx, repo, input, givenCommit);
      await makeWayForFresh(ctx, repo, existing, input, start);
    } else {
      const reused = await reuseWorktree(ctx, repo, existing, input);
      if (reused) return reused;
    }
  }
}

interface OpenedSource {
  repo: Repository;
  /** The commit of `input.baseRef`, if it has one here. */
  givenCommit?: string;
  /** The branches whose names could clash with ours. They are not known yet if the repository has its own prefix. */
  nearby?: Branches;
}

/** Its three gits run side by side, since starting them is much of the time that a create takes. */
async function openSource(ctx: Context, input: CreateInput): Promise<OpenedSource> {
  const here = ctx.git.with({ cwd: realFolder(input.repoRoot) });
  const usualPrefix = ctx.settings["worktrees.branchPrefix"];
  const [repo, givenCommit, nearby] = await waitForAll([
    openRepository(ctx.git, input.repoRoot),
    input.baseRef ? resolveCommit(here, input.baseRef) : undefined,
    readNearbyBranches(here, usualPrefix),
  ]);
  return {
    repo,
    givenCommit,
    nearby: branchPrefixIn(ctx.settings, repo) === usualPrefix ? nearby : undefined,
  };
}

/** Steps 2 to 5, for a row that is not on record yet. Undefined if another process has just taken its name. */
export function createNew(
  ctx: Context,
  repo: Repository,
  row: Row,
  { start, branches, onReserved }: { start: Start; branches: Branches } & Pick<CreateInput, "onReserved">,
): Promise<CheckoutResult | undefined> {
  return withWorktreeLock(ctx, row.id, async () => {
    const operation = reserveName(ctx, row);
    if (!operation) return undefined;
    return runOperation(ctx, operation, async () => {
      await requireFreeName(ctx, repo, row, branches, start.branch);
      // This is checked again under a lock, but by then a spare would have been spent.
      if (start.branch?.isNew === false) await requireUnusedBranch(repo, row.branch);
      onReserved?.({ id: row.id, name: row.name, repoRoot: row.repoRoot });
      return withClaim(ctx, "checkout", (claim) => makeWorktree(ctx, operation, repo, start, claim));
    });
  });
}

/** Steps 3 to 5. The budget is checked again before each step that writes, since other programs use the disk too. */
async function makeWorktree(
  ctx: Context,
  operation: Operation<CreateIntent>,
  repo: Repository,
  { base, branch, startedFrom, donor }: Start,
  claim: Claim,
): Promise<CheckoutResult> {
  const maySetUp = operation.row.setup === "pending";
  const setupScript = maySetUp ? findScript(repo.sourceRoot, "setup") : undefined;
  const [toProvision, setupBytes] = await waitForAll([
    donor.selectIncluded(ctx),
    setupScript ? estimateSetup(ctx, repo.sourceRoot, operation.row.root) : 0,
  ]);
  const budget = new Budget(ctx, claim, repo, operation.row.root);
  budget.extraBytes = toProvision.bytes;
  budget.setupBytes = setupBytes;

  // Step 4.
  const tree = treeIn(operation.intent.scratchDir);
  const { addWork, finish } = donor.beginCopy(ctx, operation, tree, budget);
  // A spare's copies of the included directories are the source's, and of no use if the donor is another checkout.
  const isProvisioned = donor.root === repo.sourceRoot;
  const outputTime = await findOutputTime(donor.root, toProvision.paths);
  const order = { repo, budget, base, branch, isProvisioned, outputTime, addWork };
  const { method, pristine, ahead, submodules, prepareNext } = await materialize(ctx, operation, order);
  const recipient = { ...operation.row, sourceRoot: donor.root };
  const provisioning = { budget, ahead, isPartlyThere: addWork !== undefined };
  const included = await provision(ctx, recipient, tree, toProvision, provisioning);
  await finish(submodules);

  // Step 5.
  throwIfAborted(ctx.signal);
  // This is recorded first, so that recovery knows to look for the checkout at its path.
  operation.recordStep({ step: "published" }, { row: { pristine } });
  moveIntoPlace(operation);
  if (setupScript) {
    await budget.check();
    operation.recordStep({ step: "setup" });
    await runScript(ctx, operation.row, "setup", setupScript);
    // Setup may have used more than its estimate, and must not leave the disk short of its reserve.
    budget.setupBytes = 0;
    await budget.check();
  }

  warnOfMissingHooks(ctx, repo, operation.row.path);
  warnOfSubmoduleHooks(ctx, operation.row, repo, submodules);
  prepareNext(isProvisioned ? included : undefined);
  const isSkipped = maySetUp && warnOfUnusableScript(ctx, repo.sourceRoot, "setup");
  // A create has no point of no return: a failure before this one transaction undoes all of it.
  await finishCreate(operation, isSkipped ? "unfinished" : maySetUp ? "done" : "denied");
  return { ...toWorktree(operation.row), outcome: "created", startedFrom, method, warnings: ctx.warnings };
}
