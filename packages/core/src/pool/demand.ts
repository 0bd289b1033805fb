// How many spares a pool should have. Its demand is the largest number of new worktrees that were in use together
// of late. A burst is likely to come again, so the spares and the worktrees of the last burst add up to that.

import type { Profile } from "../checkout/profile.ts";
import { POOL_LIMITS } from "../config/limits.ts";
import type { Context } from "../context.ts";
import type { PoolKey, PoolRow } from "../registry/pools.ts";

function countNewWorktrees(ctx: Context, key: PoolKey): number {
  return ctx.registry.pools.countWorktrees(key, ctx.now() - POOL_LIMITS.burstMs);
}

function demandOf(ctx: Context, { demand, demandAt }: PoolRow): number {
  return ctx.now() - demandAt > POOL_LIMITS.idleMs ? 1 : demand;
}

/** Adds the pool if it is new, and raises its demand to the new worktrees in use, and `more` besides. */
export function noteUse(ctx: Context, profile: Profile, more = 0): void {
  const { pools } = ctx.registry;
  ctx.registry.transaction(() => {
    const pool = pools.markUsed(profile, profile.repo, ctx.now());
    const demand = Math.min(countNewWorktrees(ctx, profile), POOL_LIMITS.spares) + more;
    if (demand >= demandOf(ctx, pool)) pools.update(profile, { demand, demandAt: ctx.now() });
  });
}

/** The background makes new spares until there are this many. */
export function fewestSpares(ctx: Context, pool: PoolRow): number {
  return Math.min(Math.max(demandOf(ctx, pool) - countNewWorktrees(ctx, pool), 1), POOL_LIMITS.spares);
}

/**
 * Leftovers are recycled until there are this many. It is one more than the demand, so that tasks in a row take
 * turns with two trees, and none has to be written anew.
 */
export function mostSpares(ctx: Context, pool: PoolRow): number {
  const isIdle = ctx.now() - pool.lastUsedAt > POOL_LIMITS.idleMs;
  return isIdle ? 1 : Math.min(demandOf(ctx, pool) + 1, POOL_LIMITS.spares);
}
