// Submodules and git worktrees inside a checkout are tied by paths to git directories outside it. These functions
// keep the ties from breaking while the checkout is away.

import { rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Context, repositoryGit } from "../context.ts";
import { listLinkedGitDirs } from "../git/checkouts.ts";
import { claimedGitDir, readGitLock, registeredPath, writeGitFile } from "../git/registration.ts";
import { readConfigFile, setConfigValue } from "../git/repository.ts";
import type { Row } from "../registry/records.ts";
import type { Snapshot } from "../registry/snapshots.ts";
import { nameOf, parentOf, toText } from "../system/byte-path.ts";
import { exists } from "../system/files.ts";
import { isBelow } from "../system/paths.ts";
import { TreeView } from "../system/tree-view.ts";
import { listSetAside } from "./directory.ts";
import { findRepositories } from "./repositories.ts";

function lockReasonOf({ id }: Row): string {
  return `inside the removed worktree ${id}`;
}

/** Without a lock, `git worktree prune` would delete their HEAD and their index. */
export function lockInnerWorktrees(row: Row): void {
  for (const gitDir of listLinkedGitDirs(row.commonDir)) {
    const path = registeredPath(gitDir);
    if (path && isBelow(row.path, path) && !readGitLock(gitDir))
      writeFileSync(join(gitDir, "locked"), lockReasonOf(row));
  }
}

export function unlockInnerWorktrees(row: Row): void {
  for (const gitDir of listLinkedGitDirs(row.commonDir))
    if (readGitLock(gitDir)?.reason === lockReasonOf(row)) rmSync(join(gitDir, "locked"));
}

/** Points a submodule's checkout and its git directory at each other. False if they did, or if it is no submodule. */
async function relink(ctx: Context, row: Row, checkout: string): Promise<boolean> {
  const claimed = claimedGitDir(checkout);
  const inOurGitDir = claimed?.match(/[\\/]worktrees[\\/][^\\/]+[\\/](modules[\\/].+)/)?.[1];
  if (!inOurGitDir) return false;
  const [git, gitDir] = [repositoryGit(ctx, row), join(row.gitDir, inOurGitDir)];
  const config = join(gitDir, "config");
  const workTree = (await readConfigFile(git, config)).get("core.worktree");
  if (!workTree || (claimed === gitDir && resolve(gitDir, workTree) === checkout)) return false;
  await setConfigValue(git, config, "core.worktree", checkout);
  writeGitFile(checkout, gitDir);
  return true;
}

/** Both links are relative paths, which break when the checkout or its git directory comes back at another place. */
export async function relinkSubmodules(ctx: Context, row: Row, snapshot: Snapshot): Promise<void> {
  if (!exists(join(row.gitDir, "modules"))) return;
  const view = new TreeView(row.path);
  for (const entry of listSetAside(ctx, snapshot, "tree")) {
    const top = nameOf(entry.path) === ".git" ? parentOf(entry.path) : entry.path;
    if (!view.canEnter(top) || !(await relink(ctx, row, join(row.path, toText(top))))) continue;
    for await (const path of findRepositories(view, top))
      await relink(ctx, row, join(row.path, toText(parentOf(path))));
  }
}
