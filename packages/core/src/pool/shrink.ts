// Keeping all pools together within their disk budget, and each within its demand.

import { CLONE_BYTES_PER_FILE } from "../capacity/budget.ts";
import { POOL_LIMITS } from "../config/limits.ts";
import type { Context } from "../context.ts";
import { GiB } from "../protocol/bytes.ts";
import type { Contents, PoolKey, PoolRow, Prepared } from "../registry/pools.ts";
import { mostSpares } from "./demand.ts";

/** A clone shares its files' data with the template. Included directories count in full, though they may share too. */
export function diskBytesOf(...all: Contents[]): number {
  return all.reduce(
    (sum, { isClone, files, bytes, ahead }) =>
      sum + (isClone ? files * CLONE_BYTES_PER_FILE : bytes) + (ahead?.bytes ?? 0),
    0,
  );
}

export function budgetBytes({ settings }: Context): number {
  return settings["worktrees.pool.maxSizeGb"] * GiB;
}

/** A pool's template and spares, the most useful first. */
export function listPrepared({ registry: { pools } }: Context, key: PoolKey): Prepared[] {
  return [...pools.prepared(key, "template"), ...pools.prepared(key, "spare")];
}

/** Other pools do not count, since they were used longer ago and so give way to this one. */
export function hasRoomFor(ctx: Context, key: PoolKey, moreBytes: number): boolean {
  return diskBytesOf(...listPrepared(ctx, key)) + moreBytes <= budgetBytes(ctx);
}

export function isRetired(ctx: Context, { lastUsedAt }: PoolRow): boolean {
  return !ctx.settings.worktreeAcceleration || ctx.now() - lastUsedAt > POOL_LIMITS.retiredMs;
}

/**
 * The templates and spares that should go. The budget goes first to what each pool needs for its next create, and
 * only then to more spares. In both rounds the pools that were used last come first.
 */
export function findSurplus(ctx: Context): Prepared[] {
  const surplus: Prepared[] = [];
  const [needed, more]: [Prepared[], Prepared[]] = [[], []];
  for (const pool of ctx.registry.pools.all()) {
    if (isRetired(ctx, pool)) {
      surplus.push(...listPrepared(ctx, pool));
      continue;
    }
    const spares = ctx.registry.pools.prepared(pool, "spare");
    const most = mostSpares(ctx, pool);
    needed.push(...ctx.registry.pools.prepared(pool, "template"), ...spares.slice(0, 1));
    more.push(...spares.slice(1, most));
    surplus.push(...spares.slice(most));
  }
  let room = budgetBytes(ctx);
  for (const prepared of [...needed, ...more]) {
    if (diskBytesOf(prepared) > room) surplus.push(prepared);
    else room -= diskBytesOf(prepared);
  }
  return surplus;
}
