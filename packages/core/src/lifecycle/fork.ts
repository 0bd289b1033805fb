// Forking a checkout, which is a worktree of ours or the user's own, and which is only read:
// 1. Find it, its repository and its HEAD.
// 2. Create each worktree at that commit, as create.ts describes. Meanwhile the checkout is examined, once for all.
// 3. Before a new worktree is moved to its path, snapshot/copy-work.ts gives it the rest. So a fork is a create in
//    the journal, and is undone or kept as any other.

import { isAbsolute, join } from "node:path";
import type { ForkInput } from "../api.ts";
import type { Base } from "../checkout/base.ts";
import { branchPrefixIn } from "../config/repository-settings.ts";
import { type Context, worktreeGit } from "../context.ts";
import { hasCode, toWorktreeError, WorktreeError } from "../errors.ts";
import { readNearbyBranches } from "../git/branch-names.ts";
import { readOperation } from "../git/operation.ts";
import { readHead } from "../git/refs.ts";
import { openGitDirectory, openRepository, type Repository } from "../git/repository.ts";
import { sparseOf } from "../git/sparse.ts";
import { findWorktree } from "../inspect/find.ts";
import { requireCheckout } from "../inspect/obstacles.ts";
import type { ForkResult } from "../protocol/checkpoints.ts";
import { MAX_FORKS } from "../protocol/limits.ts";
import { listSome } from "../protocol/lists.ts";
import type { CheckoutResult } from "../protocol/results.ts";
import { type Selection, selectProvisioned } from "../provision/select.ts";
import { sourceOf } from "../provision/source.ts";
import { provisionSubmodules } from "../provision/submodule-files.ts";
import type { FilledSubmodule } from "../provision/submodules.ts";
import type { Row } from "../registry/records.ts";
import { WorkCopier } from "../snapshot/copy-work.ts";
import { namesOf } from "../snapshot/item.ts";
import { type LiveCheckout, type LiveWork, readLiveWork } from "../snapshot/live-work.ts";
import { isWithin, toBytes } from "../system/byte-path.ts";
import { exists } from "../system/files.ts";
import { forEachAtOnce, waitForAll } from "../system/tasks.ts";
import { TreeView } from "../system/tree-view.ts";
import { createNew } from "./create.ts";
import { findForkBase } from "./fork-base.ts";
import { checkName, nameInUse } from "./names.ts";
import { withNamedWorktree, withWorktreeLock } from "./recovery.ts";
import { findNamed } from "./relocate.ts";
import { repairRegistration } from "./repair.ts";
import { newRow } from "./reserve.ts";
import type { Start } from "./start.ts";

/** The forks are made side by side, so that they differ as little as may be if someone is at work in the original. */
const FORKS_AT_ONCE = 8;

/** The checkout that is forked. */
interface Original extends LiveCheckout {
  repo: Repository;
}

function findManaged(ctx: Context, source: string): Row | undefined {
  try {
    return findWorktree(ctx, source);
  } catch (error) {
    if (hasCode(error, "not-found") && isAbsolute(source)) return undefined;
    throw error;
  }
}

/** The scripts and the rules are those of the checkout that it was made from, since an agent can edit its own. */
async function openManaged(ctx: Context, id: string): Promise<Original> {
  // The lock is not kept, since a setup may take minutes, and the original's checkpoints would have to wait.
  const row = await withNamedWorktree(ctx, id, async (row) => {
    requireCheckout(row);
    await repairRegistration(ctx, row);
    return row;
  });
  const [git, sourceRoot] = [worktreeGit(ctx, row, row.path), sourceOf(row)];
  const [repo, head, included] = await waitForAll([
    openGitDirectory(ctx.git, row.gitDir),
    readHead(git),
    ctx.registry.provisioned.read(row.id),
  ]);
  const checkout = { git, root: row.path, head, included, rulesRoot: sourceRoot, sharesIgnoredFiles: true };
  return { ...checkout, row, repo: { ...repo, sourceRoot } };
}

async function openUnmanaged(ctx: Context, path: string): Promise<Original> {
  const repo = await openRepository(ctx.git, path);
  const root = repo.sourceRoot;
  if (root === repo.commonDir) {
    const hint = "Give the path of a checkout, or use create.";
    throw new WorktreeError("invalid-argument", `${root} is a bare repository, with no files to fork.`, hint);
  }
  const [git, view] = [repo.git.with({ workTree: root }), new TreeView(root)];
  const [head, { paths }] = await waitForAll([readHead(git), selectProvisioned(ctx, repo)]);
  const included = new Map(
    paths.map((path) => [path, view.isDirectory(path) ? "directory" : "file"] as const),
  );
  return { git, root, head, included, rulesRoot: root, sharesIgnoredFiles: false, repo };
}

/** Gives the commit to fork at. */
function requireForkable({ root, head, repo }: Original): string {
  if (readOperation(repo.gitDir) === "rebase")
    throw new WorktreeError(
      "conflict",
      `A rebase is under way in ${root}, so its HEAD lacks some of its commits.`,
      "End it first: git rebase --continue, or git rebase --abort",
    );
  if (head.commit) return head.commit;
  throw new WorktreeError(
    "no-commits",
    `The branch in ${root} has no commits.`,
    "Make a first commit there.",
  );
}

/** A name that is undefined is chosen when its worktree is made. */
function listNames({ name, count = 1 }: ForkInput): (string | undefined)[] {
  if (!Number.isInteger(count) || count < 1 || count > MAX_FORKS) {
    const hint = `Give a whole number from 1 to ${MAX_FORKS}.`;
    throw new WorktreeError("invalid-argument", `${count} is not a possible number of forks.`, hint);
  }
  const names = Array.from({ length: count }, (_, index) =>
    name === undefined || count === 1 ? name : `${name}-${index + 1}`,
  );
  for (const each of [name, ...names]) if (each !== undefined) checkName(each);
  return names;
}

async function requireUnusedName(ctx: Context, repo: Repository, name: string | undefined): Promise<void> {
  const existing = name && (await findNamed(ctx, repo, name));
  // The lock ends a create that was cut short, which may free the name.
  const row = existing && (await withWorktreeLock(ctx, existing.id, async (recovered) => recovered));
  if (row && row.name === name) throw nameInUse(row);
}

function selectIncluded({ root, included }: Original): Selection {
  const view = new TreeView(root);
  const files = [...included].flatMap(([path, type]) => (type === "file" && view.stat(path)) || []);
  return { paths: [...included.keys()], bytes: files.reduce((sum, { size }) => sum + size, 0) };
}

/** What the forks have in common. What one of them could not copy is added to `notCopied`. */
function planFork(
  ctx: Context,
  original: Original,
  tip: string,
  work: Promise<LiveWork>,
  notCopied: Set<string>,
): Start {
  const { repo, row, root } = original;
  const [sparse, included] = [sparseOf(repo), selectIncluded(original)];
  let base: Promise<Base> | undefined;
  const resolve = (): Promise<Base> => (base ??= findForkBase(ctx, original, tip));
  return {
    base: { sparse, resolve },
    branch: { isNew: true, tip },
    startedFrom: row?.name ?? root,
    donor: {
      root,
      selectIncluded: () => included,
      beginCopy(ctx, operation, tree, budget) {
        const copier = new WorkCopier(ctx, original, operation.row, tree, budget);
        /** This copies the original's submodules too, with their ignored files. */
        async function finish(submodules: FilledSubmodule[]): Promise<void> {
          await copier.copyRest(await work);
          // The user's own checkout gives only those that are included.
          if (!row) await provisionSubmodules(ctx, operation.row, repo, { tree, submodules, budget });
          // A file that is deleted meanwhile is passed over, so a removal would leave us with a part of the work.
          if (!exists(join(root, ".git")))
            throw new WorktreeError(
              "not-live",
              `${root} was removed while it was being forked.`,
              "Restore it first.",
            );
          for (const name of namesOf(copier.notCopied)) notCopied.add(name);
        }
        return { addWork: async () => copier.copyUncommitted(await work, sparse), finish };
      },
    },
  };
}

async function makeOne(
  ctx: Context,
  { repo, row }: Original,
  start: Start,
  input: ForkInput,
): Promise<CheckoutResult> {
  // Setup runs the worktree's own code too, such as its package.json, so a fork may do no more than its original.
  const runSetup = input.runSetup === true && row?.setup !== "denied";
  const order = { repoRoot: repo.sourceRoot, name: input.name, owner: input.owner, runSetup };
  // The loop goes round again when another fork, or another process, takes the name first.
  for (;;) {
    await requireUnusedName(ctx, repo, input.name);
    const branches = await readNearbyBranches(repo.git, branchPrefixIn(ctx.settings, repo));
    const created = await createNew(ctx, repo, newRow(ctx, repo, order, branches, row?.name), {
      start,
      branches,
      onReserved: input.onReserved,
    });
    if (created) return created;
  }
}

export async function fork(ctx: Context, input: ForkInput): Promise<ForkResult> {
  const names = listNames(input);
  const managed = findManaged(ctx, input.source);
  const original = await (managed ? openManaged(ctx, managed.id) : openUnmanaged(ctx, input.source));
  const tip = requireForkable(original);
  for (const name of names) await requireUnusedName(ctx, original.repo, name);

  const [worktrees, notCopied] = [[] as CheckoutResult[], new Set<string>()];
  const work = readLiveWork(original, tip);
  const start = planFork(ctx, original, tip, work, notCopied);
  const making = forEachAtOnce(names, FORKS_AT_ONCE, async (name) => {
    worktrees.push(await makeOne({ ...ctx, warnings: [] }, original, start, { ...input, name }));
  });
  await waitForAll([making, work]).catch((thrown) => {
    if (worktrees.length === 0) throw thrown;
    const { code, message, hint } = toWorktreeError(thrown);
    const made = `These forks were made, and stay: ${listSome(
      worktrees.map(({ name }) => name),
      MAX_FORKS,
    )}.`;
    throw new WorktreeError(code, `${message}\n${made}`, hint, { cause: thrown });
  });
  worktrees.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  const warnings = new Set([...ctx.warnings, ...worktrees.flatMap((made) => made.warnings)]);
  // Provisioning comes last, and may have brought a part of the submodules' ignored files after all.
  const provisioned = await ctx.registry.provisioned.read(worktrees[0]?.id ?? "");
  const lacking = [...notCopied].filter((name) => !isWithin(provisioned, toBytes(name.replace(/\/$/, ""))));
  return { worktrees, notCopied: lacking.sort(), warnings: [...warnings] };
}
