// Which repositories a folder lies in. This is read from files, so that finding a worktree starts no process.

import { realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Context } from "../context.ts";
import { claimedGitDir } from "../git/registration.ts";
import { isGitDirectory } from "../git/repository.ts";
import type { Row } from "../registry/records.ts";
import { exists, readIfPresent } from "../system/files.ts";
import { hasSource, withCurrentSource } from "./source.ts";

/** The common directory of the checkout or the bare repository that starts at this very folder. */
function readCommonDir(ctx: Context, folder: string): string | undefined {
  // Our record is right even when the checkout has been removed, or its `.git` file rewritten.
  const [row] = ctx.registry.records.atPath(folder);
  if (row) return withCurrentSource(ctx, row).commonDir;
  if (isGitDirectory(folder) && exists(join(folder, "objects"))) return folder;
  const gitDir = claimedGitDir(folder) ?? join(folder, ".git");
  if (!isGitDirectory(gitDir)) return undefined;
  const commonDir = resolve(gitDir, readIfPresent(join(gitDir, "commondir"))?.trimEnd() ?? ".");
  return exists(commonDir) ? realpathSync.native(commonDir) : undefined;
}

/** The common directories of the repositories around a folder, given by its real path, the innermost first. */
export function listEnclosing(ctx: Context, folder: string): string[] {
  const found: string[] = [];
  for (let path = folder; dirname(path) !== path; path = dirname(path)) {
    const commonDir = readCommonDir(ctx, path);
    if (commonDir) found.push(commonDir);
  }
  return found;
}

export function isInRepository(ctx: Context, row: Row, commonDir: string): boolean {
  return withCurrentSource(ctx, row).commonDir === commonDir;
}

/**
 * Of the worktrees that share a name, those that it can mean in a folder. The innermost repository that has one
 * decides. If none has, it may still mean one of a repository nested in this one, or of one that has gone.
 */
export function keepNearest(ctx: Context, rows: Row[], folder: string): Row[] {
  const enclosing = rows.length > 0 ? listEnclosing(ctx, folder) : [];
  if (enclosing.length === 0) return rows;
  for (const commonDir of enclosing) {
    const own = rows.filter((row) => isInRepository(ctx, row, commonDir));
    if (own.length > 0) return own;
  }
  const isNested = (row: Row): boolean => listEnclosing(ctx, row.repoRoot).includes(enclosing[0] as string);
  return rows.filter((row) => !hasSource(row) || isNested(row));
}
