// Joining a checkout to its repository again, after its registration or its `.git` file was deleted. No file of the
// checkout changes, so all that differs from the branch's tip shows as uncommitted work.
// Each step looks for itself whether it is needed, so a repair that was killed is finished by the next one.

import { join } from "node:path";
import { type Context, worktreeGit } from "../context.ts";
import { WorktreeError } from "../errors.ts";
import { rebuildIndex } from "../git/read-tree.ts";
import { checkedOutBranches, createRef, HEADS, type Head, readBranches, resolveCommit } from "../git/refs.ts";
import {
  claimedGitDir,
  clearGitLock,
  inheritWorktreeConfig,
  matchGitFile,
  pointAtCheckout,
  register,
  registeredPath,
  writeGitFile,
} from "../git/registration.ts";
import { isGitDirectory, openGitDirectory, type Repository } from "../git/repository.ts";
import { makeSparse } from "../git/sparse.ts";
import { rejoinSubmodules } from "../provision/submodules.ts";
import type { Row } from "../registry/records.ts";
import { exists, statOf } from "../system/files.ts";
import { withRepositoryLock } from "./operation.ts";

/** Where HEAD was is lost, so it goes on the worktree's branch. It is detached if another worktree has that now. */
async function chooseHead(repo: Repository, row: Row): Promise<Head> {
  const tip = (await readBranches(repo.git, [row.branch])).get(row.branch);
  if (tip)
    return (await checkedOutBranches(repo.git)).has(row.branch) ? { commit: tip } : { branch: row.branch };
  const base = await resolveCommit(repo.git, row.baseCommit);
  if (!base) {
    throw new WorktreeError(
      "source-unavailable",
      `${row.repoRoot} has lost the registration of ${row.name}, its branch and its base commit. Its files are still in ${row.path}.`,
      `Make the branch where the work began, then try again: git branch ${row.branch} <commit>`,
    );
  }
  if (!row.ownsBranch) return { commit: base };
  await createRef(repo.git, HEADS + row.branch, base, "openclaw: repair");
  return { branch: row.branch };
}

/** Writes a new registration, with the index of its HEAD, and leaves it locked. `tree` is where the checkout is now. */
export async function replaceRegistration(ctx: Context, row: Row, tree: string | undefined): Promise<Head> {
  const repo = await openGitDirectory(ctx.git, row.commonDir);
  const head = await withRepositoryLock(ctx, row, async () => {
    const chosen = await chooseHead(repo, row);
    await register(repo, row, chosen);
    return chosen;
  });
  await inheritWorktreeConfig(repo, row.gitDir);
  await replaceIndex(ctx, row);
  if (tree) await rejoinSubmodules(ctx, row, repo, tree);
  return head;
}

async function replaceIndex(ctx: Context, row: Row): Promise<void> {
  const sparse = row.pristine?.sparse;
  if (sparse) await makeSparse(await openGitDirectory(ctx.git, row.gitDir), row.gitDir, sparse);
  // git asks for a work tree but reads nothing in it, and during a removal the checkout is off its path.
  await rebuildIndex(worktreeGit(ctx, row, row.gitDir), sparse);
}

/** A `.git` that is a repository, or leads to one, is the user's doing and stays. */
function lacksGitFile({ path }: Row): boolean {
  const stats = statOf(join(path, ".git"));
  const claimed = claimedGitDir(path);
  return !stats || (stats.isFile() && !(claimed && isGitDirectory(claimed)));
}

/** Starts no process unless something is lost. The caller holds the lock of the worktree, which has its checkout. */
export async function repairRegistration(ctx: Context, row: Row): Promise<void> {
  const { name, gitDir } = row;
  if (!isGitDirectory(gitDir) || !exists(join(gitDir, "commondir"))) {
    const { branch, commit } = await replaceRegistration(ctx, row, row.path);
    clearGitLock(gitDir);
    ctx.warnings.push(
      `git had lost its record of ${name}, so it was made again, ${branch ? `on ${branch}` : `detached at ${commit}`}. The files are as they were, but nothing is staged.`,
    );
  } else if (!exists(join(gitDir, "index"))) {
    await replaceIndex(ctx, row);
    ctx.warnings.push(`The index of ${name} was gone, so it was made again. Nothing is staged.`);
  }
  if (!registeredPath(gitDir)) pointAtCheckout(row);
  if (lacksGitFile(row)) {
    writeGitFile(row.path, gitDir);
    matchGitFile(row.path, row);
    ctx.warnings.push(`The .git file of ${name} led nowhere, so it was written again.`);
  }
}
