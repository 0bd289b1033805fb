// The worktrees that plain git or another tool has made. Finding them starts no process.

import type { Context } from "../context.ts";
import { listRegistrations } from "../git/checkouts.ts";
import { claimedGitDir, type Registration } from "../git/registration.ts";
import type { Row } from "../registry/records.ts";
import { readStockWorktrees } from "../registry/stock-records.ts";
import { listEnclosing } from "./enclosing.ts";
import { realOrSame } from "./find.ts";

/** Our record of a linked worktree. That of a removed one does not count, since git reuses its directory's name. */
export function findRecordOf(
  ctx: Context,
  { gitDir, path }: Registration,
  commonDir: string,
): Row | undefined {
  const { records, journal } = ctx.registry;
  return [...records.inRepository(commonDir), ...records.atPath(path)].find(
    (row) => (row.gitDir === gitDir || row.path === path) && (row.state === "live" || journal.get(row.id)),
  );
}

/** Whether the checkout is where git has it on record, and still belongs to that record. */
export function isAttached({ gitDir, path }: Registration): boolean {
  const claimed = claimedGitDir(path);
  return claimed !== undefined && realOrSame(claimed) === gitDir;
}

/** A repository's linked worktrees that are neither ours nor stock OpenClaw's, at their real paths. */
export function listUnmanaged(ctx: Context, commonDir: string): Registration[] {
  const ours = new Set(ctx.registry.records.live().map(({ gitDir }) => gitDir));
  const others = listRegistrations(commonDir)
    .filter(({ gitDir }) => !ours.has(gitDir))
    .map(({ gitDir, path }) => ({ gitDir, path: realOrSame(path) }))
    .filter((place) => !findRecordOf(ctx, place, commonDir));
  // Most repositories have none, and then stock OpenClaw's database need not be opened.
  if (others.length === 0) return [];
  const stockPaths = new Set(readStockWorktrees(ctx.stateDir).map(({ path }) => realOrSame(path)));
  return others.filter(({ path }) => !stockPaths.has(path));
}

/** The paths of those that are still there, in the repository that holds a folder. Outside a repository there are none. */
export function listAdoptable(ctx: Context, folder: string): string[] {
  const [commonDir] = listEnclosing(ctx, realOrSame(folder));
  return (commonDir ? listUnmanaged(ctx, commonDir) : []).filter(isAttached).map(({ path }) => path);
}
