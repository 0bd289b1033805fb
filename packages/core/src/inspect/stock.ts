// Recognising the worktrees of stock OpenClaw, which shares our root and our branch prefix.

import type { Context } from "../context.ts";
import { WorktreeError } from "../errors.ts";
import type { WorktreeRecord } from "../protocol/record.ts";
import { readStockWorktrees, type StockWorktree } from "../registry/stock-records.ts";
import { realOrSame } from "./find.ts";

/** A path, or a branch of a repository, or both. */
type Place = Partial<Pick<WorktreeRecord, "path" | "branch" | "repoRoot" | "repoFingerprint">>;

/** Finds the worktree of stock OpenClaw's, live or removed, that has the place's path or its branch. */
export function findStockWorktree(ctx: Context, place: Place): StockWorktree | undefined {
  return readStockWorktrees(ctx.stateDir).find((stock) => {
    const sameRepository =
      stock.repoFingerprint === place.repoFingerprint || stock.repoRoot === place.repoRoot;
    return (sameRepository && stock.branch === place.branch) || realOrSame(stock.path) === place.path;
  });
}

/** Stock OpenClaw cannot restore a worktree whose path or branch is taken, nor remove one whose branch is renamed. */
export function requireNotStocks(ctx: Context, place: Place): void {
  const stock = findStockWorktree(ctx, place);
  if (!stock) return;
  const hasBranch = stock.branch === place.branch;
  const whose =
    stock.removedAt === null
      ? `a worktree of OpenClaw's own (${stock.id})`
      : `a removed worktree of OpenClaw's own (${stock.id}), which needs it for a restore`;
  throw new WorktreeError(
    hasBranch ? "branch-exists" : "path-exists",
    `${hasBranch ? `The branch ${stock.branch}` : stock.path} belongs to ${whose}.`,
    "Choose another name. To see OpenClaw's own worktrees, run: openclaw worktrees list",
  );
}

export function countStockWorktrees(ctx: Context): { live: number; removed: number } {
  const all = readStockWorktrees(ctx.stateDir);
  const live = all.filter(({ removedAt }) => removedAt === null).length;
  return { live, removed: all.length - live };
}
