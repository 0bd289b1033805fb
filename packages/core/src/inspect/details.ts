// The facts about worktrees that take a walk or a git to find out.

import { IDLE_MS } from "../config/limits.ts";
import { type Context, worktreeGit } from "../context.ts";
import type { Usage, WorktreeDetails } from "../protocol/inspection.ts";
import type { Row } from "../registry/records.ts";
import { measureSnapshot, measureSnapshots } from "../snapshot/directory.ts";
import { requireSnapshot } from "../snapshot/manifest.ts";
import { onAllCores, waitForAll } from "../system/tasks.ts";
import { measureTree } from "../system/trees.ts";
import { readUse } from "./activity.ts";
import { readBranchStatuses, toFailure } from "./branch-status.ts";
import { type Lock, lockOn } from "./lock.ts";
import { expiryOf, hasCheckout } from "./record.ts";
import { hasSource, sourceUnavailable, withCurrentSource } from "./source.ts";
import { countChanged } from "./work.ts";

function whyKept(
  ctx: Context,
  row: Row,
  lock: Lock | undefined,
  lastActiveAt: number,
): WorktreeDetails["keptBecause"] {
  if (lock) return lock.kind === "run" ? "running" : "locked";
  if (row.ownerKind === "manual") return "manual";
  return ctx.now() - lastActiveAt > IDLE_MS ? undefined : "recent";
}

async function describeSnapshot(ctx: Context, row: Row): Promise<Partial<WorktreeDetails>> {
  const { keptBytes, cacheBytes } = await measureSnapshot(ctx, row, requireSnapshot(ctx, row));
  return { sizeBytes: keptBytes, cacheBytes, expiresAt: expiryOf(row) };
}

/** The lock and the size are given even when git cannot read the checkout. */
async function describeCheckout(ctx: Context, row: Row): Promise<Partial<WorktreeDetails>> {
  const countChanges = async (): Promise<Partial<WorktreeDetails>> =>
    hasCheckout(row)
      ? { changedFiles: await countChanged(ctx, worktreeGit(ctx, row, row.path), row.path) }
      : {};
  const [lock, use, changes] = await waitForAll([
    lockOn(ctx, row),
    readUse(row),
    countChanges().catch(toFailure),
  ]);
  const keptBecause = whyKept(ctx, row, lock, use.lastActiveAt);
  return { running: lock?.kind === "run", lock, keptBecause, sizeBytes: use.bytes, ...changes };
}

/**
 * Reads every detail except the branch's status. The size of a snapshot is known even when its repository cannot be
 * reached.
 */
async function describeFiles(ctx: Context, row: Row, isReachable: boolean): Promise<WorktreeDetails> {
  const describe = row.state === "live" ? describeCheckout : describeSnapshot;
  const facts = isReachable || row.state !== "live" ? await describe(ctx, row).catch(toFailure) : {};
  return { id: row.id, running: false, ...facts, ...(!isReachable && toFailure(sourceUnavailable(row))) };
}

export async function readDetails(ctx: Context, stored: Row[]): Promise<WorktreeDetails[]> {
  const rows = stored.map((row) => withCurrentSource(ctx, row));
  const reachable = new Set(rows.filter(hasSource));
  const [statuses, files] = await waitForAll([
    readBranchStatuses(ctx, [...reachable]),
    onAllCores(rows, (row) => describeFiles(ctx, row, reachable.has(row))),
  ]);
  return files.map((details) => (details.error ? details : { ...details, ...statuses.get(details.id) }));
}

export async function measureCheckouts(rows: Row[]): Promise<Map<string, number>> {
  return new Map(await onAllCores(rows, async (row) => [row.id, await measureTree(row.path)] as const));
}

/** Adds up the live checkouts, and what snapshots keep outside their repositories. */
export async function totalBytes(ctx: Context, checkouts: Map<string, number>): Promise<number> {
  return [...checkouts.values()].reduce((sum, bytes) => sum + bytes, (await measureSnapshots(ctx)).keptBytes);
}

export async function readUsage(ctx: Context): Promise<Usage> {
  const live = ctx.registry.records.live();
  return { count: live.length, totalBytes: await totalBytes(ctx, await measureCheckouts(live)) };
}
