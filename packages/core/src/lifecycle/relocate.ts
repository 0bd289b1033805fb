// When a repository has been moved or cloned again, its worktrees' records follow it.

import type { Context } from "../context.ts";
import type { Repository } from "../git/repository.ts";
import { findMovedSource, hasSource, placeInSource } from "../inspect/source.ts";
import type { Row } from "../registry/records.ts";
import { fitsRepository } from "../snapshot/objects.ts";

function moveRecord(ctx: Context, row: Row, commonDir: string): void {
  const place = placeInSource(ctx, row, commonDir);
  if (place) ctx.registry.records.update(row, place);
}

/** Reads a worktree's row. If its repository has been moved and repaired, all its records are updated first. */
export function readFollowed(ctx: Context, id: string): Row | undefined {
  const { records } = ctx.registry;
  const row = records.get(id);
  const commonDir = row && findMovedSource(ctx, row);
  if (!row || !commonDir) return row;
  ctx.registry.transaction(() => {
    for (const sibling of records.inRepository(row.commonDir)) moveRecord(ctx, sibling, commonDir);
  });
  return records.get(id);
}

/**
 * The repository's worktree of this name, even if the repository has moved since. A removed one has no
 * checkout for git to repair, so it follows the repository in which its snapshot can be restored.
 */
export async function findNamed(ctx: Context, repo: Repository, name: string): Promise<Row | undefined> {
  const { records } = ctx.registry;
  for (const { id } of records.matching(name).filter((match) => match.name === name)) {
    const row = readFollowed(ctx, id);
    if (row?.state !== "removed" || hasSource(row) || records.removedAround(row)) continue;
    if (await fitsRepository(ctx, repo.git, row)) moveRecord(ctx, row, repo.commonDir);
  }
  return records.named(repo.commonDir, name);
}
