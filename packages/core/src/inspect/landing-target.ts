// The branch that a worktree lands on, and the checkout that has that branch.

import { resolve } from "node:path";
import { nameDefaultBase } from "../checkout/base.ts";
import { type Context, repositoryGit } from "../context.ts";
import { WorktreeError } from "../errors.ts";
import { type BranchRef, readBranchRef } from "../git/branch-ref.ts";
import { listRegistrations } from "../git/checkouts.ts";
import { countCommits } from "../git/commits.ts";
import { readAllHeads, readBranches, readHead } from "../git/refs.ts";
import type { Registration } from "../git/registration.ts";
import { mainRemoteOf } from "../git/remote-names.ts";
import { openGitDirectory, openRepository, type Repository } from "../git/repository.ts";
import type { Git } from "../git/run.ts";
import { readReturnBranch } from "../git/working-branch.ts";
import type { Row } from "../registry/records.ts";
import { exists } from "../system/files.ts";

export const NAME_A_TARGET = "Name the local branch to land on, with --into.";

export interface Target {
  name: string;
  tip: string;
}

/** The branch that a worktree started from. `HEAD` would name whichever branch is checked out today. */
export async function findBaseBranch(git: Git, { baseRef }: Row): Promise<BranchRef | undefined> {
  return baseRef === "HEAD" ? undefined : readBranchRef(git, baseRef);
}

/** The branch that a new worktree would start from. */
export async function findDefaultBranch(ctx: Context, repo: Repository): Promise<BranchRef | undefined> {
  const name = await nameDefaultBase(ctx, repo);
  return name ? readBranchRef(repo.git, name) : undefined;
}

/** With no remote, the default is only whichever branch is checked out today. */
async function findRemoteDefault(ctx: Context, { commonDir }: Row): Promise<BranchRef | undefined> {
  const repo = await openGitDirectory(ctx.git, commonDir);
  return mainRemoteOf(repo) ? findDefaultBranch(ctx, repo) : undefined;
}

/**
 * The base branch. For a base that is no branch, or is the worktree's own, it is the remote's default, or else the
 * branch that the source is on.
 */
export async function findDefaultTarget(ctx: Context, row: Row): Promise<string> {
  const git = repositoryGit(ctx, row);
  const base = await findBaseBranch(git, row);
  if (base && base.name !== row.branch) return base.name;
  const usual = row.baseRef === "HEAD" ? undefined : await findRemoteDefault(ctx, row);
  if (usual) return usual.name;
  const { branch, commit } = await readHead(
    exists(row.sourceRoot) ? ctx.git.with({ cwd: row.sourceRoot }) : git,
  );
  if (branch && commit && (await countCommits(git, [row.baseCommit], [commit])) === 0) return branch;
  throw new WorktreeError(
    "invalid-target",
    `It is not clear which branch ${row.name} came from.`,
    NAME_A_TARGET,
  );
}

export async function readTarget(git: Git, name: string): Promise<Target> {
  const tip = name.includes("\0") ? undefined : (await readBranches(git, [name])).get(name);
  if (tip) return { name, tip };
  const meant = name.includes("\0") ? undefined : (await readBranchRef(git, name))?.name;
  throw new WorktreeError(
    "invalid-target",
    `There is no local branch ${JSON.stringify(name)} to land on.`,
    meant
      ? `Name the local branch: --into ${meant}`
      : "Make it with `git branch`, or name another with --into.",
  );
}

/** Fails unless git, started in the checkout, would work on the git directory that the repository has on record. */
export async function requireAttached(ctx: Context, { path, gitDir }: Registration): Promise<void> {
  if (exists(path) && (await openRepository(ctx.git, path)).gitDir === gitDir) return;
  throw new WorktreeError(
    "moved",
    `${path} is missing, or its .git no longer leads to ${gitDir}.`,
    "If it is there, run `git worktree repair`. If it is gone for good, run `git worktree prune`.",
  );
}

/** The checkout that has the branch, if any. Fails if the branch cannot be moved under the checkouts as they are. */
export async function findHolder(ctx: Context, row: Row, branch: string): Promise<Registration | undefined> {
  const main = { gitDir: row.commonDir, path: row.repoRoot };
  const linked = listRegistrations(row.commonDir);
  const busy = [main, ...linked].find(({ gitDir }) => readReturnBranch(gitDir) === branch);
  if (busy) {
    const message = `${branch} is being rebased or bisected in ${busy.path}.`;
    throw new WorktreeError("busy", message, "Finish that, then try again.");
  }
  // git lists the main checkout first, but under its git directory's path if that lies elsewhere.
  const [holder, second] = (await readAllHeads(repositoryGit(ctx, row))).flatMap((head, position) => {
    if (head.branch !== branch) return [];
    return position === 0 ? main : linked.filter(({ path }) => path === resolve(head.path));
  });
  if (holder && second) {
    const message = `${branch} is checked out both in ${holder.path} and in ${second.path}.`;
    throw new WorktreeError("busy", message, "Switch one of them to another branch, then try again.");
  }
  if (holder) await requireAttached(ctx, holder);
  return holder;
}
