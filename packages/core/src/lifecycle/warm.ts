import type { WarmInput, Worktrees } from "../api.ts";
import { estimateSetup } from "../capacity/budget.ts";
import { resolveBase } from "../checkout/base.ts";
import { openProfile, openRoot } from "../checkout/profile.ts";
import { planBase } from "../checkout/source-profiles.ts";
import { POOL_LIMITS } from "../config/limits.ts";
import type { Context } from "../context.ts";
import { deleteTrash } from "../directories.ts";
import { hasCode, messageOf, WorktreeError } from "../errors.ts";
import { openGitDirectory, openRepository } from "../git/repository.ts";
import { noteUse } from "../pool/demand.ts";
import { lockOf } from "../pool/prepared.ts";
import { followSource, refill } from "../pool/refill.ts";
import { listLarge } from "../provision/ahead.ts";
import { findScript } from "../provision/script-file.ts";
import { type PoolRow, sparseOfPool } from "../registry/pools.ts";
import { exists } from "../system/files.ts";

function checkCount(count: number): void {
  if (Number.isInteger(count) && count >= 1 && count <= POOL_LIMITS.spares) return;
  const hint = `Give a whole number from 1 to ${POOL_LIMITS.spares}.`;
  throw new WorktreeError("invalid-argument", `A pool cannot have ${count} spares.`, hint);
}

export async function warm(ctx: Context, input: WarmInput): ReturnType<Worktrees["warm"]> {
  const { pools, leases } = ctx.registry;
  const { count = 1 } = input;
  checkCount(count);
  const repo = await openRepository(ctx.git, input.repoRoot);
  const base = await resolveBase(ctx, repo, input.baseRef);
  const commit = base.baseCommit;
  const { sparse } = await planBase(ctx, repo, input.sourceProfiles, () => base);
  const profile = await openProfile(ctx, repo, openRoot(ctx.settings.worktreeRoot), sparse);
  ctx.report({ step: "checkout", message: `Preparing ${count === 1 ? "a checkout" : `${count} checkouts`}` });
  const included = await listLarge(ctx, repo);
  const reason = await leases.withLock(lockOf("prepare", profile), ctx.signal, () => {
    noteUse(ctx, profile, count);
    followSource(ctx, profile, included);
    pools.update(profile, { wanted: commit, isDue: 0, problem: null });
    return refill(ctx, profile, commit, count);
  });
  await deleteTrash(ctx);
  // The size is remembered, so that the create need not walk the source for it.
  if (findScript(repo.sourceRoot, "setup")) await estimateSetup(ctx, repo.sourceRoot, profile.root);
  const spares = pools.prepared(profile, "spare").length;
  if (spares > 0 && spares < count)
    ctx.warnings.push(`Only ${spares} of ${count} spares fit in worktrees.pool.maxSizeGb.`);
  return { ready: reason === undefined, commit, spares, reason, warnings: ctx.warnings };
}

async function refillPool(ctx: Context, pool: PoolRow, commit: string): Promise<void> {
  const { pools } = ctx.registry;
  // The request is cleared before the work, so that a new one from a create that runs meanwhile is not lost.
  pools.update(pool, { isDue: 0 });
  try {
    // The source may have been a worktree that is gone now.
    const hasSource = pool.sourceRoot !== null && exists(pool.sourceRoot) && exists(pool.gitDir);
    const repo = await openGitDirectory(ctx.git, hasSource ? pool.gitDir : pool.commonDir);
    const source = { ...repo, sourceRoot: (hasSource && pool.sourceRoot) || repo.sourceRoot };
    await refill(ctx, await openProfile(ctx, source, pool.root, sparseOfPool(pool)), commit);
    pools.update(pool, { problem: null });
  } catch (error) {
    if (hasCode(error, "aborted")) throw error;
    pools.update(pool, { problem: messageOf(error) });
  }
}

/** Fills each pool that a create, a restore or a removal has asked for. Failures are noted, not thrown. */
export async function refillDuePools(ctx: Context): Promise<void> {
  const { pools, leases } = ctx.registry;
  for (const key of pools.all()) {
    if (!key.isDue && leases.on("lock", lockOf("prepare", key)).length === 0) continue;
    await leases.withLock(lockOf("prepare", key), ctx.signal, async () => {
      for (let pool = pools.get(key); pool?.isDue && pool.wanted; pool = pools.get(key))
        await refillPool(ctx, pool, pool.wanted);
    });
  }
}
