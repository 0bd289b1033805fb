// What has been kept for as long as it should be.

import { CACHE_RETENTION, RETENTION_MS } from "../config/limits.ts";
import type { Context } from "../context.ts";
import { rootIsPresent } from "../directories.ts";
import { findSurplus } from "../pool/shrink.ts";
import type { Row } from "../registry/records.ts";
import type { Snapshot } from "../registry/snapshots.ts";
import { hasSource } from "./source.ts";

/**
 * The removed worktrees that have expired, the oldest first. Then the live ones that were restored from a snapshot
 * which has now expired.
 */
export function findExpired(ctx: Context): Row[] {
  const { records, snapshots } = ctx.registry;
  const limit = ctx.now() - RETENTION_MS;
  const restored = snapshots
    .restoredAndTakenBefore(limit)
    .flatMap(({ worktreeId }) => records.get(worktreeId) ?? []);
  return [
    ...records.removedBefore(limit).sort((a, b) => (a.removedAt ?? 0) - (b.removedAt ?? 0)),
    ...restored,
  ];
}

/** The snapshots whose caches have expired, by age or because their repository has had enough later removals. */
export function findOldCaches(ctx: Context): Snapshot[] {
  const { snapshots } = ctx.registry;
  return snapshots
    .withCaches()
    .filter(
      (snapshot) =>
        ctx.now() - snapshot.createdAt > CACHE_RETENTION.ms ||
        snapshots.countLater(snapshot) >= CACHE_RETENTION.removals,
    );
}

/** Whether a snapshot, a cache or a prepared checkout has expired. Starts no process. */
export function isExpiryDue(ctx: Context): boolean {
  const cached = findOldCaches(ctx).flatMap(({ worktreeId }) => ctx.registry.records.get(worktreeId) ?? []);
  const hasExpired = findExpired(ctx).some((row) => hasSource(row) && rootIsPresent(row));
  return hasExpired || cached.some(rootIsPresent) || findSurplus(ctx).length > 0;
}
