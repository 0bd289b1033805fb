import type { CleanupInput } from "../api.ts";
import { dropPrepared, endStaleWatches } from "../checkout/prepared.ts";
import { CACHE_RETENTION, TEMPLATE_UNUSED_MS } from "../config/limits.ts";
import { type Context, uninterruptible } from "../context.ts";
import { deleteTrash, rootIsPresent } from "../directories.ts";
import type { GcResult } from "../protocol/results.ts";
import type { PoolRow } from "../registry/pools.ts";
import type { Row } from "../registry/records.ts";
import { findOldCaches } from "../snapshot/drop-caches.ts";
import { shareIncluded } from "../snapshot/share.ts";
import { tidySnapshot } from "../snapshot/tidy.ts";
import { deleteInterruptedCheckpoints } from "./checkpoint.ts";
import { CleanupPass } from "./cleanup-pass.ts";
import { evict } from "./evict.ts";
import { expireSnapshots, hasExpiredSnapshots } from "./expiry.ts";
import { recoverWorktree } from "./recovery.ts";
import { preparationLock } from "./warm.ts";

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
  await retireTemplates(ctx, pass);
  if (!dryRun) await freeSpace(ctx, pass);
  return pass.finish();
}

/** Whether a snapshot, a cache or a prepared checkout has expired. Starts no process. */
export function isExpiryDue(ctx: Context): boolean {
  const cached = findOldCaches(ctx).flatMap(({ worktreeId }) => ctx.registry.records.get(worktreeId) ?? []);
  return hasExpiredSnapshots(ctx) || cached.some(rootIsPresent) || findUnusedPools(ctx).length > 0;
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

function findUnusedPools(ctx: Context): PoolRow[] {
  const isUnused = ({ lastUsedAt }: PoolRow): boolean => ctx.now() - lastUsedAt > TEMPLATE_UNUSED_MS;
  return ctx.registry.pools.all().filter((pool) => !ctx.settings.worktreeAcceleration || isUnused(pool));
}

async function retireTemplates(ctx: Context, pass: CleanupPass): Promise<void> {
  const { pools } = ctx.registry;
  endStaleWatches(ctx);
  for (const pool of findUnusedPools(ctx)) {
    await pass.ifUnlocked("templates", preparationLock(pool), async () => {
      const roles = (["template", "spare"] as const).filter((role) => pools.prepared(pool, role));
      if (roles.length > 0) pass.result.templatesRetired++;
      if (pass.dryRun) return;
      for (const role of roles) dropPrepared(ctx, pool, role);
      pools.delete(pool);
    });
  }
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
  pass.result.orphansDeleted += await deleteTrash(ctx, (error) =>
    pass.noteIssue("deletion", undefined, error),
  );
  for (const yieldIfDue = registry.yielder(ctx.signal); registry.shrink(); ) await yieldIfDue();
}
