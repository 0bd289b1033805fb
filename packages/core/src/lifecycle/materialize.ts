// The one way to make a checkout, for a create, a fork and a restore:
// 1. Take ready files from the pool. Meanwhile find the base commit, which may need a fetch, and
//    write the registration.
// 2. Bring those files to the base commit. If there were none, git writes them.
// 3. With a snapshot, apply its files, index and branches on top. A fork adds its uncommitted work here.
// 4. Fill the submodules that the source has.
// The checkout is left in the operation's scratch directory, where nobody sees it half made.

import { dirname } from "node:path";
import type { Budget } from "../capacity/budget.ts";
import type { Base } from "../checkout/base.ts";
import type { Job } from "../checkout/checkout.ts";
import { openProfile, openRoot } from "../checkout/profile.ts";
import type { BasePlan } from "../checkout/source-profiles.ts";
import { type Context, repositoryGit, worktreeGit } from "../context.ts";
import { makePrivateDirectory, treeIn } from "../directories.ts";
import { replaceBranchConfig } from "../git/branch-config.ts";
import { bearsMark, checkedOutBranches, deleteRef, HEADS } from "../git/refs.ts";
import { inheritWorktreeConfig, register, unregister } from "../git/registration.ts";
import type { Repository } from "../git/repository.ts";
import { shareRegistration } from "../git/sharing.ts";
import { makeSparse } from "../git/sparse.ts";
import { followSource, requestRefill } from "../pool/refill.ts";
import { completeCheckout, type Filled, moveReadyFiles, takeReadyFiles } from "../pool/take.ts";
import type { CheckoutResult } from "../protocol/results.ts";
import type { Listings } from "../provision/directory.ts";
import { type FilledSubmodule, fillSubmodules } from "../provision/submodules.ts";
import type { CreateIntent, RestoreIntent } from "../registry/journal.ts";
import type { Ahead } from "../registry/pools.ts";
import type { Pristine } from "../registry/records.ts";
import type { Snapshot } from "../registry/snapshots.ts";
import { applyBranches, type BranchPlan, planBranches } from "../snapshot/apply-branches.ts";
import { applyFiles, applyGitFiles } from "../snapshot/apply-files.ts";
import { applyIndex } from "../snapshot/apply-index.ts";
import { pathsOfSnapshot } from "../snapshot/directory.ts";
import { readCompared, restoreOntoAhead } from "../snapshot/likeness.ts";
import type { Manifest } from "../snapshot/manifest.ts";
import { attachWhole, canReuseWhole } from "../snapshot/whole.ts";
import type { BytePath } from "../system/byte-path.ts";
import { waitForAll } from "../system/tasks.ts";
import { deleteTree } from "../system/trees.ts";
import { type Operation, withRepositoryLock } from "./operation.ts";
import { removeIfEmpty } from "./place.ts";
import { registerOnBranch, type StartingBranch } from "./starting-branch.ts";

type Making = Operation<CreateIntent | RestoreIntent>;

export interface Saved {
  record: Snapshot;
  manifest: Manifest;
  /** Stages again all that was staged. */
  keepStaged: boolean;
}

export interface Order {
  repo: Repository;
  budget: Budget;
  base: BasePlan;
  /** Without a snapshot, what is known of the row's branch. Default: it is new, and starts at the base. */
  branch?: StartingBranch;
  snapshot?: Saved;
  /** Changes the files and the index, which the submodules are then filled by. */
  addWork?(): Promise<void>;
  /** The caller will provision the checkout from the repository's source, and so takes over `ahead`. */
  isProvisioned?: boolean;
  /** The caller will copy in build outputs of up to this time. The files must be newer. */
  outputTime?: number;
}

export interface Materialized {
  method: CheckoutResult["method"];
  pristine: Pristine;
  /** The worktree's own branch. It has another name than before if that was taken since the snapshot. */
  branch: string;
  /** The snapshot had kept the whole checkout, which is still in the snapshot's directory. */
  reusesTree: boolean;
  /** The included directories that the checkout has already. */
  ahead?: Ahead;
  /** Those of a snapshot's included directories that the checkout has already. */
  inPlace?: BytePath[];
  submodules: FilledSubmodule[];
  /**
   * Asks the background for the next spare, with `included` if the caller has provisioned. The caller does this
   * last, so that the background does not slow it.
   */
  prepareNext(included?: Listings): void;
}

/** What step 1 leaves for the later ones. */
interface Registered {
  commit: string;
  branches: BranchPlan[];
}

/** The files, at `tree`, before they have a snapshot's git state, a fork's work or submodules. */
type Files = Omit<Materialized, "branch" | "submodules"> & Pick<Registered, "branches"> & { tree: string };

export async function materialize(ctx: Context, operation: Making, order: Order): Promise<Materialized> {
  const { snapshot } = order;
  const { tree, branches, ...made } =
    snapshot && canReuseWhole(ctx, operation.row, snapshot.record)
      ? await reuseFiles(ctx, operation, order, snapshot)
      : await makeFiles(ctx, operation, order);
  const { row } = operation;
  const branch = snapshot ? await applyGitState(ctx, operation, snapshot, tree, branches) : row.branch;
  await order.addWork?.();
  // A removal's snapshot has the worktree's own submodules, which it set aside.
  const submodules =
    snapshot?.record.kind === "removal" ? [] : await fillSubmodules(ctx, row, order.repo, tree, order.budget);
  shareRegistration(order.repo.config, row.gitDir);
  return { ...made, branch, submodules };
}

/** Steps 1 and 2, and the files of step 3. */
async function makeFiles(ctx: Context, operation: Making, order: Order): Promise<Files> {
  const { repo, budget, base, snapshot, outputTime } = order;
  // A restore can use a spare's included directories too, if it knows how the snapshot's differ from them.
  const compared = snapshot && readCompared(operation.row, snapshot.record);
  const isProvisioned = order.isProvisioned || compared !== undefined;
  const root = openRoot(operation.row.root);
  await budget.check();
  const resolved = base.resolve();
  async function takeFiles(): Promise<{ job: Job; ready?: Filled }> {
    const profile = await openProfile(ctx, repo, root, base.sparse);
    const directory = operation.intent.scratchDir;
    const job = { profile, budget, directory, isAwaited: true, isProvisioned, outputTime };
    const files = await takeReadyFiles(ctx, job);
    if (!files || snapshot) return { job, ready: files };
    // A fetch often brings new commits, and the files need not wait for the registration to catch up with them.
    return {
      job,
      ready: await moveReadyFiles(ctx, job, files, order.branch?.tip ?? (await resolved).baseCommit),
    };
  }
  const [{ job, ready }, { commit, branches }] = await waitForAll([
    takeFiles(),
    writeRegistration(ctx, operation, order, resolved),
  ]);
  const { row } = operation;
  const { method, contents, pristine } = await completeCheckout(ctx, job, ready, commit, row.gitDir);
  const tree = treeIn(job.directory);
  const inPlace = compared && contents.ahead && (await restoreOntoAhead(ctx, job, contents.ahead, compared));
  if (snapshot) {
    ctx.report({ step: "restore", message: `Restoring the work in ${row.name}` });
    await applyFiles(ctx, worktreeGit(ctx, row), snapshot.record, tree);
  }
  // After a restore, the next create is more likely to want the template's commit than this old one.
  const next = snapshot ? (ready?.contents ?? contents) : contents;
  return {
    tree,
    method,
    pristine,
    branches,
    reusesTree: false,
    ahead: contents.ahead,
    inPlace,
    prepareNext(included) {
      if (included) followSource(ctx, job.profile, included);
      requestRefill(ctx, job.profile, next);
    },
  };
}

/** A snapshot that has kept its checkout whole has all the files already. */
async function reuseFiles(
  ctx: Context,
  operation: Making,
  order: Order,
  { record, manifest }: Saved,
): Promise<Files> {
  const { branches } = await writeRegistration(ctx, operation, order, order.base.resolve());
  const { row, intent } = operation;
  makePrivateDirectory(intent.scratchDir);
  const pristine = await attachWhole(ctx, row, record, manifest, intent.scratchDir);
  const tree = pathsOfSnapshot(row, record).checkout;
  return { tree, method: "prepared", pristine, branches, reusesTree: true, prepareNext: () => {} };
}

async function writeRegistration(
  ctx: Context,
  operation: Making,
  { repo, base: { sparse }, branch, snapshot }: Order,
  base: Base | Promise<Base>,
): Promise<Registered> {
  const registered = snapshot
    ? await registerAgain(ctx, operation, repo, snapshot.manifest)
    : { commit: await registerOnBranch(ctx, operation, repo, await base, branch), branches: [] };
  // The first sparse worktree of a repository changes its configuration.
  if (sparse)
    await withRepositoryLock(ctx, operation.row, () => makeSparse(repo, operation.row.gitDir, sparse));
  return registered;
}

/** With a snapshot, HEAD starts detached at the base. The branches' names are chosen here, and step 3 makes them. */
function registerAgain(
  ctx: Context,
  operation: Making,
  repo: Repository,
  manifest: Manifest,
): Promise<Registered> {
  const [{ row }, { commit }] = [operation, manifest.base];
  return withRepositoryLock(ctx, row, async () => {
    const branches = await planBranches(ctx, repo, row, manifest);
    const made = branches.flatMap(({ name, create }) => (create ? [{ name, tip: create }] : []));
    operation.recordStep({ step: "registered", branches: made });
    await register(repo, row, { commit });
    await inheritWorktreeConfig(repo, row.gitDir);
    return { commit, branches };
  });
}

/** The rest of step 3: the git directory, the branches and the index. Returns the name of the worktree's own branch. */
async function applyGitState(
  ctx: Context,
  { row, mark }: Making,
  { record, manifest, keepStaged }: Saved,
  tree: string,
  branches: BranchPlan[],
): Promise<string> {
  await applyGitFiles(ctx, row, record);
  await waitForAll([
    withRepositoryLock(ctx, row, () => applyBranches(ctx, row, manifest, branches, mark)),
    applyIndex(ctx, worktreeGit(ctx, row, tree), manifest, { keepStaged }),
  ]);
  return branches.find(({ saved }) => saved === manifest.branch.name)?.name ?? row.branch;
}

/** Deletes the files, the registration and the branches that `materialize` made, however far it got. */
export async function undoMaterialize(ctx: Context, { row, intent, mark }: Making): Promise<void> {
  // A git that outlived its killed parent may still be writing here. What it leaves goes to the trash.
  await deleteTree(intent.scratchDir).catch(() => {});
  const git = repositoryGit(ctx, row);
  await withRepositoryLock(ctx, row, async () => {
    await unregister(row);
    for (const { name, tip } of intent.branches ?? []) {
      if (!(await bearsMark(git, name, tip, mark)) || (await checkedOutBranches(git)).has(name)) continue;
      await replaceBranchConfig(git, name, []);
      await deleteRef(git, HEADS + name);
    }
    removeIfEmpty(dirname(row.gitDir));
  });
}
