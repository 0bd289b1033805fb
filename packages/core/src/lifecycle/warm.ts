import type { Source, Worktrees } from "../api.ts";
import { fetchDefaultBase, requireGivenBase } from "../checkout/base.ts";
import { preparePool } from "../checkout/prepare.ts";
import { openProfile, openRoot, sparseOf } from "../checkout/profile.ts";
import type { Context } from "../context.ts";
import { deleteTrash } from "../directories.ts";
import { hasCode, messageOf } from "../errors.ts";
import { resolveCommit } from "../git/refs.ts";
import { openGitDirectory, openRepository } from "../git/repository.ts";
import type { PoolKey } from "../registry/pools.ts";

/** One process at a time prepares for a pool, or retires what was prepared. */
export function preparationLock({ commonDir, root }: PoolKey): string {
  return `prepare ${commonDir} ${root}`;
}

export async function warm(ctx: Context, input: Source): ReturnType<Worktrees["warm"]> {
  const { pools, leases } = ctx.registry;
  const repo = await openRepository(ctx.git, input.repoRoot);
  const { baseCommit: commit } =
    input.baseRef !== undefined
      ? requireGivenBase(repo, input.baseRef, await resolveCommit(repo.git, input.baseRef))
      : await fetchDefaultBase(ctx, repo);
  const profile = await openProfile(ctx, repo, openRoot(ctx.settings.worktreeRoot), sparseOf(repo));
  ctx.report({ step: "checkout", message: "Preparing a checkout" });
  const reason = await leases.withLock(preparationLock(profile), ctx.signal, () => {
    pools.markUsed(profile, repo.gitDir, ctx.now());
    pools.set(profile, "wanted", null);
    pools.set(profile, "problem", null);
    return preparePool(ctx, profile, commit);
  });
  await deleteTrash(ctx);
  return { ready: reason === undefined, commit, reason, warnings: ctx.warnings };
}

/** Prepares each pool for the commit that a create or a restore has asked for. Failures are noted, not thrown. */
export async function prepareWanted(ctx: Context): Promise<void> {
  const { pools, leases } = ctx.registry;
  for (const key of pools.all()) {
    if (!key.wanted && leases.on("lock", preparationLock(key)).length === 0) continue;
    await leases.withLock(preparationLock(key), ctx.signal, async () => {
      for (let row = pools.get(key); row?.wanted; row = pools.get(key)) {
        // The request is cleared before the work, so that a new one from a create that runs meanwhile is not lost.
        pools.set(key, "wanted", null);
        try {
          const repo = await openGitDirectory(ctx.git, row.gitDir);
          await preparePool(ctx, await openProfile(ctx, repo, row.root, sparseOf(repo)), row.wanted);
          pools.set(key, "problem", null);
        } catch (error) {
          if (hasCode(error, "aborted")) throw error;
          pools.set(key, "problem", messageOf(error));
        }
      }
    });
  }
}
