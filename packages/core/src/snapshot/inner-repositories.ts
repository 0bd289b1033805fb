// Submodules and git worktrees inside a checkout are tied by paths to git directories outside it. These functions
// keep the ties from breaking while the checkout is away.

import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { type Context, repositoryGit } from "../context.ts";
import { claimedGitDir, readGitLock, registeredPath, writeGitFile } from "../git/registration.ts";
import { readConfigFile } from "../git/repository.ts";
import type { Row } from "../registry/records.ts";
import { toText } from "../system/byte-path.ts";
import { exists } from "../system/files.ts";
import { TreeView } from "../system/tree-view.ts";
import { findRepositories } from "./repositories.ts";

function listRegistrations({ commonDir }: Row): string[] {
  const directory = join(commonDir, "worktrees");
  return exists(directory) ? readdirSync(directory).map((name) => join(directory, name)) : [];
}

function lockReasonOf({ id }: Row): string {
  return `inside the removed worktree ${id}`;
}

/** Without a lock, `git worktree prune` would delete their HEAD and their index. */
export function lockInnerWorktrees(row: Row): void {
  for (const gitDir of listRegistrations(row)) {
    if (registeredPath(gitDir)?.startsWith(row.path + sep) && !readGitLock(gitDir))
      writeFileSync(join(gitDir, "locked"), lockReasonOf(row));
  }
}

export function unlockInnerWorktrees(row: Row): void {
  for (const gitDir of listRegistrations(row))
    if (readGitLock(gitDir)?.reason === lockReasonOf(row)) rmSync(join(gitDir, "locked"));
}

/** A submodule's `.git` file names our git directory, which has a new name if git gave the old one away. */
export async function relinkSubmodules(ctx: Context, row: Row): Promise<void> {
  const view = new TreeView(row.gitDir);
  for await (const path of findRepositories(view, "modules")) {
    const gitDir = join(row.gitDir, toText(path));
    const workTree = (await readConfigFile(repositoryGit(ctx, row), join(gitDir, "config"))).get(
      "core.worktree",
    );
    const checkout = workTree && resolve(gitDir, workTree);
    if (!checkout?.startsWith(row.path + sep)) continue;
    if (![undefined, gitDir].includes(claimedGitDir(checkout))) writeGitFile(checkout, gitDir);
  }
}
