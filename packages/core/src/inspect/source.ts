import { basename, dirname, join, relative } from "node:path";
import { rootIsPresent, rootOf, workDirectory } from "../areas.ts";
import type { Context } from "../context.ts";
import { WorktreeError } from "../errors.ts";
import { confirmedGitDir } from "../git/registration.ts";
import { isGitDirectory, type Repository } from "../git/repository.ts";
import type { Row } from "../registry/records.ts";
import { MOVED_KINDS } from "../registry/saved.ts";
import { fitsRepository } from "../snapshot/objects.ts";

/** The repository's new place, once `git worktree repair` has joined a checkout to the registration we named. */
function repairedCommonDir(row: Row): string | undefined {
  const gitDir = confirmedGitDir(row.path);
  if (!gitDir || basename(gitDir) !== basename(row.gitDir)) return undefined;
  const commonDir = dirname(dirname(gitDir));
  return isGitDirectory(commonDir) ? commonDir : undefined;
}

function follow(ctx: Context, row: Row, commonDir: string): void {
  // The name has since been given to another worktree there.
  if (ctx.registry.records.named(commonDir, row.name)) return;
  const repoRoot = join(commonDir, relative(row.commonDir, row.repoRoot));
  ctx.registry.records.update(row, {
    commonDir,
    repoRoot,
    gitDir: join(commonDir, "worktrees", basename(row.gitDir)),
    sourceRoot: row.sourceRoot === row.repoRoot ? repoRoot : row.sourceRoot,
  });
}

/** Whether the repository can be reached. If it has been moved and repaired, its records follow it. */
export function findSource(ctx: Context, row: Row): boolean {
  if (isGitDirectory(row.commonDir)) return true;
  const { records } = ctx.registry;
  const siblings = records.inRepository(row.commonDir);
  const commonDir = siblings.map(repairedCommonDir).find(Boolean);
  if (!commonDir) return false;
  ctx.registry.transaction(() => {
    for (const sibling of siblings) follow(ctx, sibling.id === row.id ? row : sibling, commonDir);
  });
  return row.commonDir === commonDir;
}

/**
 * The repository's worktree of this name, even if the repository has moved since. A removed one has
 * no checkout for git to repair, so its snapshot shows where it belongs.
 */
export async function findNamed(ctx: Context, repo: Repository, name: string): Promise<Row | undefined> {
  const { records } = ctx.registry;
  for (const row of records.matching(name)) {
    if (row.name !== name || findSource(ctx, row) || row.state !== "removed") continue;
    if (!records.removedAround(row) && (await fitsRepository(ctx, repo.git, row)))
      follow(ctx, row, repo.commonDir);
  }
  return records.named(repo.commonDir, name);
}

export function sourceUnavailable(row: Row): WorktreeError {
  const mend =
    row.state === "removed" ? `openclaw-worktrees create . --name ${row.name}` : "git worktree repair";
  return new WorktreeError(
    "source-unavailable",
    `The repository of ${row.name} is no longer at ${row.repoRoot}.`,
    `Mount its volume, or move it back. If it has moved for good, run this in its new place: ${mend}`,
  );
}

export function requireSource(ctx: Context, row: Row): void {
  if (!findSource(ctx, row)) throw sourceUnavailable(row);
}

export function rootUnavailable(row: Row): WorktreeError {
  return new WorktreeError(
    "source-unavailable",
    `Files of ${row.name} are under ${rootOf(row)}, which is not there.`,
    `Mount its volume. If it is gone for good, run: mkdir -p ${JSON.stringify(workDirectory(rootOf(row)))}`,
  );
}

/** A root that is away may come back with this worktree's checkout, or with what it set aside. */
export function requireRoot(ctx: Context, row: Row): void {
  if (rootIsPresent(row)) return;
  const snapshot = ctx.registry.snapshots.restorable(row.id);
  if (!snapshot || !ctx.registry.saved.entries(snapshot, ...MOVED_KINDS, "shared").next().done)
    throw rootUnavailable(row);
}
