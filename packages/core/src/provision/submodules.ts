// Filling the submodules that the source has initialised, without fetching anything. For each one:
// 1. Find its repository in the source, and make sure that it has the commit which the checkout wants.
// 2. Copy that repository into the worktree's git directory, where `git submodule update` would clone it to.
// 3. Have git write the files, and then do the same for the submodules inside it.
// One that cannot be filled stays empty, as `git worktree add` leaves it, and a warning says why.

import { readdirSync } from "node:fs";
import { join, relative } from "node:path";
import type { Budget } from "../capacity/budget.ts";
import type { Context } from "../context.ts";
import { eachFileOf } from "../git/ls-tree.ts";
import { rebuildIndex, writeCommitFiles } from "../git/read-tree.ts";
import { resolveCommit } from "../git/refs.ts";
import { claimedGitDir, writeGitFile } from "../git/registration.ts";
import { isGitDirectory, openGitDirectory, type Repository } from "../git/repository.ts";
import { sparseOf } from "../git/sparse.ts";
import { copyRepository } from "../git/submodule.ts";
import { offline } from "../git/untrusted.ts";
import type { Row } from "../registry/records.ts";
import { type BytePath, toBytes } from "../system/byte-path.ts";
import { withForwardSlashes } from "../system/platform.ts";
import { deleteTree } from "../system/trees.ts";
import { eachSubmodule, type Submodule } from "./each-submodule.ts";

export interface FilledSubmodule extends Pick<Submodule, "gitDir" | "commit"> {
  /** From the top of the worktree. */
  path: BytePath;
  /** Its own `core.hooksPath`. */
  hooksPath?: string;
}

/** Steps 1 and 2. Returns the source's repository. */
async function makeRepository(ctx: Context, submodule: Submodule): Promise<Repository> {
  const { gitDir, path, tree, commit, candidates } = submodule;
  for (const candidate of candidates) {
    // With a work tree given, git does not look for the one in the settings, which may be gone.
    const source = await openGitDirectory(offline(ctx.git).with({ workTree: candidate }), candidate);
    if (!(await resolveCommit(source.git, commit))) continue;
    await copyRepository(source, gitDir, path, commit);
    writeGitFile(tree, relative(path, gitDir));
    return source;
  }
  throw new Error(`the source has not fetched its commit ${commit}`);
}

/** Starts no process unless the source has an initialised submodule. */
export async function fillSubmodules(
  ctx: Context,
  row: Row,
  source: Repository,
  tree: string,
  budget: Budget,
): Promise<FilledSubmodule[]> {
  const filled: FilledSubmodule[] = [];
  if (!ctx.settings["worktrees.submodules"]) return filled;
  async function work(submodule: Submodule): Promise<Repository> {
    const { gitDir, tree: workTree, commit } = submodule;
    try {
      const copied = await makeRepository(ctx, submodule);
      const [git, size] = [offline(ctx.git).with({ gitDir, workTree }), { bytes: 0, files: 0 }];
      const sparse = sparseOf(copied);
      // A sparse checkout of a partial clone may lack the blobs that it leaves out, and so their sizes.
      await eachFileOf(git, commit, { withSizes: !sparse }, (_, bytes) => {
        size.bytes += bytes;
        size.files++;
      });
      await budget.check(size);
      ctx.report({ step: "checkout", message: `Checking out ${relative(row.path, submodule.path)}` });
      await writeCommitFiles(git, commit, { sparse, hasOwnWorkers: copied.config.has("checkout.workers") });
      const path = toBytes(withForwardSlashes(relative(tree, workTree)));
      filled.push({ gitDir, commit, path, hooksPath: copied.hooksPath });
      return copied;
    } catch (error) {
      for (const name of readdirSync(workTree)) await deleteTree(join(workTree, name));
      throw error;
    }
  }
  const isDue = (submodule: Submodule): boolean => readdirSync(submodule.tree).length === 0;
  await eachSubmodule(ctx, row, { gitDir: row.gitDir, path: row.path, tree, source }, { isDue, work });
  return filled;
}

/** The submodules' repositories go with a lost registration. This makes them again, and leaves their files alone. */
export function rejoinSubmodules(ctx: Context, row: Row, source: Repository, tree: string): Promise<void> {
  async function work(submodule: Submodule): Promise<Repository> {
    const copied = await makeRepository(ctx, submodule);
    await rebuildIndex(
      ctx.git.with({ gitDir: submodule.gitDir, workTree: submodule.tree }),
      sparseOf(copied),
    );
    return copied;
  }
  const isDue = (submodule: Submodule): boolean => {
    const claimed = claimedGitDir(submodule.tree);
    return claimed !== undefined && !isGitDirectory(claimed);
  };
  return eachSubmodule(ctx, row, { gitDir: row.gitDir, path: row.path, tree, source }, { isDue, work });
}
