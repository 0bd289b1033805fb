// Whether a worktree's repository and root can be reached, and where the repository is if it has moved.

import { basename, dirname, join, relative } from "node:path";
import type { Context } from "../context.ts";
import { rootIsPresent, workDirectory } from "../directories.ts";
import { WorktreeError } from "../errors.ts";
import { confirmedGitDir } from "../git/registration.ts";
import { isGitDirectory } from "../git/repository.ts";
import { shortId } from "../protocol/words.ts";
import type { Row } from "../registry/records.ts";

export function hasSource(row: Row): boolean {
  return isGitDirectory(row.commonDir);
}

/** The repository's new place, once `git worktree repair` has joined a checkout to the registration we named. */
function findRepairedCommonDir(row: Row): string | undefined {
  const gitDir = confirmedGitDir(row.path);
  if (!gitDir || basename(gitDir) !== basename(row.gitDir)) return undefined;
  const commonDir = dirname(dirname(gitDir));
  return isGitDirectory(commonDir) ? commonDir : undefined;
}

/** The new common directory of a repository that is no longer where it was, if any of its checkouts shows it. */
export function findMovedSource(ctx: Context, row: Row): string | undefined {
  if (hasSource(row)) return undefined;
  return ctx.registry.records.inRepository(row.commonDir).map(findRepairedCommonDir).find(Boolean);
}

/** The paths that a worktree has in a repository's new place. Undefined if another worktree has its name there. */
export function placeInSource(ctx: Context, row: Row, commonDir: string): Partial<Row> | undefined {
  if (ctx.registry.records.named(commonDir, row.name)) return undefined;
  const repoRoot = join(commonDir, relative(row.commonDir, row.repoRoot));
  return {
    commonDir,
    repoRoot,
    gitDir: join(commonDir, "worktrees", basename(row.gitDir)),
    sourceRoot: row.sourceRoot === row.repoRoot ? repoRoot : row.sourceRoot,
  };
}

/** The row as it will be once an operation has updated it for a moved repository. Calls that only read use this. */
export function withCurrentSource(ctx: Context, row: Row): Row {
  const commonDir = findMovedSource(ctx, row);
  return commonDir ? { ...row, ...placeInSource(ctx, row, commonDir) } : row;
}

export function readCurrent(ctx: Context, id: string): Row | undefined {
  const row = ctx.registry.records.get(id);
  return row && withCurrentSource(ctx, row);
}

export function sourceUnavailable(row: Row): WorktreeError {
  const mend =
    row.state === "removed" ? `openclaw-worktrees create . --name ${row.name}` : "git worktree repair";
  const giveUp = `${row.state === "removed" ? "purge" : "remove --force"} ${shortId(row.id)}`;
  return new WorktreeError(
    "source-unavailable",
    `The repository of ${row.name} is no longer at ${row.repoRoot}.`,
    `Mount its volume, or move it back. If it has moved for good, run this in its new place: ${mend}\nIf it was deleted, this deletes the worktree's files too: openclaw-worktrees ${giveUp}`,
  );
}

export function requireSource(row: Row): void {
  if (!hasSource(row)) throw sourceUnavailable(row);
}

/** Fails if the root is missing, as on an unmounted volume, since it may come back with this worktree's files. */
export function requireRoot(row: Row): void {
  if (rootIsPresent(row)) return;
  throw new WorktreeError(
    "source-unavailable",
    `Files of ${row.name} are under ${row.root}, which is not there.`,
    `Mount its volume. If it is gone for good, run: mkdir -p ${JSON.stringify(workDirectory(row.root))}`,
  );
}
