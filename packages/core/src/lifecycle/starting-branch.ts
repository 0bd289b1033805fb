// Putting a new worktree on its branch, which is either made now or exists already.

import type { Base } from "../checkout/base.ts";
import { type Context, worktreeGit } from "../context.ts";
import { WorktreeError } from "../errors.ts";
import { type BranchConfig, replaceBranchConfig } from "../git/branch-config.ts";
import { createRef, HEADS, resolveCommit } from "../git/refs.ts";
import { inheritWorktreeConfig, register } from "../git/registration.ts";
import type { Repository } from "../git/repository.ts";
import { findBranchUser } from "../git/working-branch.ts";
import type { CreateIntent, RestoreIntent } from "../registry/journal.ts";
import { waitForAll } from "../system/tasks.ts";
import { type Operation, withRepositoryLock } from "./operation.ts";
import { requireFreeBranch } from "./reserve.ts";

export interface StartingBranch {
  isNew: boolean;
  /** Where it is, or is to be made. Default: the base. */
  tip?: string;
  /** The upstream of a new branch. */
  config?: BranchConfig;
}

export async function requireUnusedBranch(
  repo: Repository,
  branch: string,
  { except }: { except?: string } = {},
): Promise<void> {
  const path = await findBranchUser(repo, branch);
  if (!path || path === except) return;
  throw new WorktreeError(
    "branch-in-use",
    `The branch ${branch} is checked out in ${path}.`,
    `Work there, or switch that checkout to another branch. For a new branch from this one, give ${branch} as the base.`,
  );
}

async function requireStillAt(repo: Repository, branch: string, commit: string): Promise<void> {
  if ((await resolveCommit(repo.git, HEADS + branch)) === commit) return;
  throw new WorktreeError(
    "busy",
    `The branch ${branch} changed while its worktree was being made.`,
    "Try again.",
  );
}

/** Returns the commit to check out. Only a branch that is made here goes in the journal, so that an undo deletes no other. */
export async function registerOnBranch(
  ctx: Context,
  operation: Operation<CreateIntent | RestoreIntent>,
  repo: Repository,
  base: Base,
  { isNew, tip = base.baseCommit, config }: StartingBranch = { isNew: true },
): Promise<string> {
  const name = operation.row.branch;
  operation.recordStep({ step: "registered", branches: isNew ? [{ name, tip }] : [] }, { row: base });
  const { row } = operation;
  await withRepositoryLock(ctx, row, async () => {
    if (!isNew) await waitForAll([requireUnusedBranch(repo, name), requireStillAt(repo, name, tip)]);
    await register(repo, row, { branch: name });
  });
  await inheritWorktreeConfig(repo, row.gitDir);
  if (!isNew) return tip;
  // The branch is made through HEAD, so that the worktree gets its reflog too.
  await createRef(worktreeGit(ctx, row), "HEAD", tip, operation.mark).catch(async (error) => {
    await requireFreeBranch(repo, row);
    throw error;
  });
  if (config) await withRepositoryLock(ctx, row, () => replaceBranchConfig(repo.git, name, config));
  return tip;
}
