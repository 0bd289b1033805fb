import type { CleanupInput } from "../api.ts";
import { CACHE_RETENTION } from "../config/limits.ts";
import { type Context, uninterruptible } from "../context.ts";
import { deleteTrash } from "../directories.ts";
import { findOldCaches } from "../inspect/expired.ts";
import { dropPrepared, endStaleWatches, lockOf } from "../pool/prepared.ts";
import { findSurplus, isRetired, listPrepared } from "../pool/shrink.ts";
import type { GcResult } from "../protocol/results.ts";
import type { Row } from "../registry/records.ts";
import { shareIncluded } from "../snapshot/share.ts";
import { tidySnapshot } from "../snapshot/tidy.ts";
import { deleteInterruptedCheckpoints } from "./checkpoint.ts";
import { CleanupPass } from "./cleanup-pass.ts";
import { deleteUnusedEmptySources } from "./empty-source.ts";
import { evict } from "./evict.ts";
import { expireSnapshots } from "./expiry.ts";
import { recoverWorktree } from "./recovery.ts";

export async function cleanup(ctx: Context, input: CleanupInput): Promise<GcResult> {
  // The background is asked for only at the end, or it would delete caches that the result then could not name.
  const requests: (number | undefined)[] = [];
  try {
    return await runPass({ ...ctx, requestBackground: (pauseMs) => void requests.push(pauseMs) }, input);
  } finally {
    for (const pauseMs of requests) ctx.requestBackground(pauseMs);
  }
}

async function runPass(ctx: Context, input: CleanupInput): Promise<GcResult> {
  const { dryRun, keepWorktrees, limits } = input;
  const pass = new CleanupPass(ctx, input);
  if (!dryRun) await finishInterrupted(ctx, pass);
  await expireSnapshots(ctx, pass);
  await shrinkSnapshots(ctx, pass);
  if (!keepWorktrees) await evict(ctx, pass, limits);
  if (pass.result.removed.length > 0) await (dryRun ? foreseePushedOutCaches : shrinkSnapshots)(ctx, pass);
  await shrinkPools(ctx, pass);
  if (!dryRun) await freeSpace(ctx, pass);
  return pass.finish();
}

async function finishInterrupted(ctx: Context, pass: CleanupPass): Promise<void> {
  await ctx.registry.leases.dropAllDead();
  for (const id of ctx.registry.journal.listOpen()) {
    await pass.ifUnlocked("recovery", id, async () => {
      if (await recoverWorktree(ctx, id)) pass.result.orphansDeleted++;
    });
  }
  await deleteInterruptedCheckpoints(ctx, pass);
}

/** Deletes old caches and what removals left, and stores equal files once. The background does this too. */
export async function shrinkSnapshots(ctx: Context, pass: CleanupPass): Promise<void> {
  // Once a host is closing, it still deletes, but begins no copy.
  const deleting = uninterruptible(ctx);
  for (const snapshot of findOldCaches(ctx)) await pass.dropCaches(snapshot);
  if (pass.dryRun) return;
  for (const { id, worktreeId } of ctx.registry.snapshots.untidy())
    await tidySnapshot(deleting, id).catch((error) => pass.noteIssue("deletion", worktreeId, error));
  await shareIncluded(ctx, (error) => pass.noteIssue("sharing", undefined, error));
}

/**
 * Only a repository's latest removals keep their caches. For a dry run, this names the caches that its removals
 * would push out of that number, their own included.
 */
async function foreseePushedOutCaches(ctx: Context, pass: CleanupPass): Promise<void> {
  const { snapshots } = ctx.registry;
  const removed = pass.result.removed.flatMap((id) => pass.readRow(id) ?? []);
  const countBeside = (row: Row | undefined, others: Row[]): number =>
    others.filter(({ commonDir }) => commonDir === row?.commonDir).length;
  for (const snapshot of snapshots.withCaches()) {
    const later = snapshots.countLater(snapshot) + countBeside(pass.readRow(snapshot.worktreeId), removed);
    if (later >= CACHE_RETENTION.removals) await pass.dropCaches(snapshot);
  }
  for (const [index, row] of removed.entries()) {
    if (countBeside(row, removed.slice(index + 1)) >= CACHE_RETENTION.removals) await pass.foreseeCaches(row);
  }
}

async function shrinkPools(ctx: Context, pass: CleanupPass): Promise<void> {
  const { pools } = ctx.registry;
  endStaleWatches(ctx);
  for (const pool of pools.all().filter((each) => isRetired(ctx, each))) {
    await pass.ifUnlocked("templates", lockOf("prepare", pool), async () => {
      const all = listPrepared(ctx, pool);
      if (all.length > 0) pass.result.templatesRetired++;
      if (pass.dryRun) return;
      for (const prepared of all) dropPrepared(ctx, prepared);
      pools.delete(pool);
      ctx.registry.fetches.delete(pool.commonDir);
    });
  }
  if (!pass.dryRun) for (const prepared of findSurplus(ctx)) dropPrepared(ctx, prepared);
}

async function freeSpace(ctx: Context, pass: CleanupPass): Promise<void> {
  const { registry } = ctx;
  // A restore leaves its entries for later, so that they outlast a power cut just after it.
  for (const snapshot of registry.snapshots.restoredWithEntries()) {
    await pass.ifUnlocked("retention", snapshot.worktreeId, async () => {
      await registry.saved.deleteEntries(snapshot);
      registry.snapshots.setManifest(snapshot.id, null);
    });
  }
  await deleteUnusedEmptySources(ctx, (error) => pass.noteIssue("deletion", undefined, error));
  pass.result.orphansDeleted += await deleteTrash(ctx, (error) =>
    pass.noteIssue("deletion", undefined, error),
  );
  for (const yieldIfDue = registry.yielder(ctx.signal); registry.shrink(); ) await yieldIfDue();
}
