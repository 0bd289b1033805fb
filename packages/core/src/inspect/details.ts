// The facts about worktrees that take a walk or a git to find out.

import { IDLE_MS } from "../config/limits.ts";
import { type Context, worktreeGit } from "../context.ts";
import type { Usage, WorktreeDetails } from "../protocol/inspection.ts";
import type { Row } from "../registry/records.ts";
import { measureSnapshot, measureSnapshots } from "../snapshot/directory.ts";
import { requireSnapshot } from "../snapshot/manifest.ts";
import { type DiskUse, measureTogether } from "../system/disk-use.ts";
import { onAllCores, waitForAll } from "../system/tasks.ts";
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
async function describeCheckout(
  ctx: Context,
  row: Row,
  disk?: Promise<DiskUse>,
): Promise<Partial<WorktreeDetails>> {
  const countChanges = async (): Promise<Partial<WorktreeDetails>> =>
    hasCheckout(row)
      ? { changedFiles: await countChanged(ctx, worktreeGit(ctx, row, row.path), row.path) }
      : {};
  const [lock, use, changes] = await waitForAll([
    lockOn(ctx, row),
    Promise.resolve(disk).then((measured) => readUse(row, measured?.trees.get(row.id))),
    countChanges().catch(toFailure),
  ]);
  const keptBecause = whyKept(ctx, row, lock, use.lastActiveAt);
  return { running: lock?.kind === "run", lock, keptBecause, sizeBytes: use.bytes, ...changes };
}

/**
 * Reads every detail except the branch's status. The size of a snapshot is known even when its repository cannot be
 * reached.
 */
async function describeFiles(
  ctx: Context,
  row: Row,
  isReachable: boolean,
  disk?: Promise<DiskUse>,
): Promise<WorktreeDetails> {
  const describe = (): Promise<Partial<WorktreeDetails>> =>
    row.state === "live" ? describeCheckout(ctx, row, disk) : describeSnapshot(ctx, row);
  const facts = isReachable || row.state !== "live" ? await describe().catch(toFailure) : {};
  return { id: row.id, running: false, ...facts, ...(!isReachable && toFailure(sourceUnavailable(row))) };
}

function listSizes(disk: DiskUse): Usage["sizes"] {
  return [...disk.listShares()].map(([id, { bytes, sharedBytes }]) => ({
    id,
    sizeBytes: bytes,
    sharedBytes,
  }));
}

/** `areAll` says that no live worktree is missing from the rows, so that what they share can be divided among them. */
export async function readDetails(
  ctx: Context,
  stored: Row[],
  { areAll = false } = {},
): Promise<WorktreeDetails[]> {
  const rows = stored.map((row) => withCurrentSource(ctx, row));
  const reachable = new Set(rows.filter(hasSource));
  const measuring = areAll ? measureTogether(rows.filter(({ state }) => state === "live")) : undefined;
  const [statuses, files, disk] = await waitForAll([
    readBranchStatuses(ctx, [...reachable]),
    onAllCores(rows, (row) => describeFiles(ctx, row, reachable.has(row), measuring)),
    measuring,
  ]);
  const sizes = new Map(disk && listSizes(disk).map((size) => [size.id, size]));
  return files.map((details) => ({
    ...details,
    ...(!details.error && statuses.get(details.id)),
    ...sizes.get(details.id),
    ...(disk?.mayMissClones && sizes.has(details.id) && { mayUseLess: true }),
  }));
}

/** Adds up the live checkouts, and what snapshots keep outside their repositories. */
export async function totalBytes(ctx: Context, checkouts: DiskUse): Promise<number> {
  return checkouts.totalBytes + (await measureSnapshots(ctx)).keptBytes;
}

export async function readUsage(ctx: Context): Promise<Usage> {
  const live = ctx.registry.records.live();
  const disk = await measureTogether(live);
  return {
    count: live.length,
    totalBytes: await totalBytes(ctx, disk),
    sizes: listSizes(disk),
    mayUseLess: disk.mayMissClones,
  };
}
