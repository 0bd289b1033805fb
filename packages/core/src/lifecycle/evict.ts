// Cleanup removes session and Workboard worktrees that are idle, and then the least recently active ones until
// the count and size targets are met. For the size target, the caches that snapshots keep go before any worktree.

import type { CleanupInput } from "../api.ts";
import { IDLE_MS, RECENTLY_ACTIVE_MS } from "../config/limits.ts";
import type { Context } from "../context.ts";
import { hasCode, messageOf, WorktreeError } from "../errors.ts";
import { readUse } from "../inspect/activity.ts";
import { totalBytes } from "../inspect/details.ts";
import { findObstacle } from "../inspect/obstacles.ts";
import { hasCheckout, toWorktree } from "../inspect/record.ts";
import { estimateSnapshotSize } from "../inspect/removal-plan.ts";
import { requireRoot, requireSource } from "../inspect/source.ts";
import type { GcResult } from "../protocol/results.ts";
import { findDrift } from "../provision/drift.ts";
import type { Row } from "../registry/records.ts";
import { toText } from "../system/byte-path.ts";
import { measureTogether } from "../system/disk-use.ts";
import type { CleanupPass } from "./cleanup-pass.ts";
import { removeLocked } from "./remove.ts";
import { Totals } from "./totals.ts";

type Reason = "idle" | "count" | "size";

interface Candidate {
  row: Row;
  lastActiveAt: number;
  running?: boolean;
  /** Why the host could not say what its owner is doing. */
  unknown?: string;
  /** Its files have been looked at for edits, which costs a walk. */
  isWalked?: boolean;
}

async function askOwner(ctx: Context, row: Row): Promise<Candidate> {
  try {
    const activity = await ctx.ownerActivity?.(toWorktree(row));
    const lastActiveAt = Math.max(row.lastActiveAt, activity?.lastActiveAt ?? 0);
    return { row, lastActiveAt, running: activity?.running };
  } catch (error) {
    return { row, lastActiveAt: row.lastActiveAt, unknown: messageOf(error) };
  }
}

/** Counts edits and commits as activity, and puts them on record so that the next pass need not walk again. */
async function withEdits(ctx: Context, pass: CleanupPass, candidate: Candidate): Promise<Candidate> {
  const { records } = ctx.registry;
  const { row } = candidate;
  const editedAt = Math.min((await readUse(row)).lastActiveAt, ctx.now());
  const isUnchanged = records.get(row.id)?.lastActiveAt === row.lastActiveAt;
  const isNews = !pass.dryRun && isUnchanged && editedAt > row.lastActiveAt;
  return {
    ...candidate,
    row: isNews ? records.update(row, { lastActiveAt: editedAt }) : row,
    lastActiveAt: Math.max(candidate.lastActiveAt, editedAt),
    isWalked: true,
  };
}

/**
 * False if the worktree is in use, or has been used since the pass began. Throws if anything else keeps it from
 * being removed.
 */
async function mayTake(ctx: Context, row: Row, candidate: Candidate): Promise<boolean> {
  requireSource(row);
  requireRoot(row);
  // The pass may have been long, so the owner is asked again.
  const { lastActiveAt, running, unknown } = await askOwner(ctx, row);
  if (unknown)
    throw new WorktreeError(
      "busy",
      `The owner of ${row.name} could not be looked up: ${unknown}`,
      "Check the host.",
    );
  if (running || lastActiveAt > candidate.lastActiveAt) return false;
  const obstacle = await findObstacle(ctx, row);
  if (obstacle && hasCode(obstacle, "busy", "foreign-lock")) return false;
  if (obstacle) throw obstacle;
  const drift = hasCheckout(row) && (await findDrift(ctx, row));
  if (!drift) return true;
  const message = `The provisioned path ${toText(drift)} in ${row.name} has been replaced by something of another type.`;
  throw new WorktreeError("busy", message, "Remove the worktree by hand.");
}

async function evictOne(
  ctx: Context,
  pass: CleanupPass,
  totals: Totals,
  candidate: Candidate,
  reason: Reason,
): Promise<void> {
  const row = pass.readRow(candidate.row.id);
  if (
    row?.state !== "live" ||
    row.lastActiveAt !== candidate.row.lastActiveAt ||
    ctx.registry.journal.get(row.id)
  )
    return;
  if (!(await mayTake(ctx, row, candidate))) {
    pass.result.protectedCount++;
    return;
  }
  // A dry run and a real one both go by the estimate, so that they take the same worktrees.
  const size = totals.maxBytes < Infinity ? await estimateSnapshotSize(ctx, row) : undefined;
  const action: GcResult["actions"][number] = { id: row.id, name: row.name, reason };
  if (!pass.dryRun) {
    ctx.report({ step: "cleanup", message: `Removing ${row.name}` });
    const { snapshotError, discarded, warnings } = await removeLocked({ ...ctx, warnings: [] }, row, {
      reason: reason === "idle" ? "idle-gc" : "limit-gc",
    });
    if (snapshotError) throw new Error(snapshotError);
    Object.assign(action, discarded.length > 0 && { discarded }, warnings.length > 0 && { warnings });
  }
  pass.result.removed.push(row.id);
  const freedBytes = totals.subtract(row, size ? size.keptBytes - size.cacheBytes : 0);
  pass.result.actions.push(reason === "size" ? { ...action, freedBytes: Math.max(0, freedBytes) } : action);
  if (size) totals.newCaches.set(row, size.cacheBytes);
}

/** Drops caches, the oldest first, until the size target is met. Returns the bytes that still count. */
async function dropCachesToFit(
  ctx: Context,
  pass: CleanupPass,
  bytes: number,
  maxBytes: number,
): Promise<number> {
  let left = bytes;
  for (const snapshot of ctx.registry.snapshots.withCaches())
    if (left > maxBytes) left -= await pass.dropCaches(snapshot);
  return left;
}

/** The totals do not count the caches of the worktrees that were just removed, but the volume does. */
async function dropNewCachesToFit(ctx: Context, pass: CleanupPass, totals: Totals): Promise<void> {
  const { newCaches, maxBytes } = totals;
  const bytes = [...newCaches.values()].reduce((sum, each) => sum + each, totals.bytes);
  let left = await dropCachesToFit(ctx, pass, bytes, maxBytes);
  // A real pass has made their snapshots by now, and so has dealt with them above.
  for (const [row, cacheBytes] of pass.dryRun ? newCaches : []) {
    if (left > maxBytes && cacheBytes > 0) await pass.foreseeCaches(row);
    left -= cacheBytes;
  }
}

export async function evict(ctx: Context, pass: CleanupPass, limits: CleanupInput["limits"]): Promise<void> {
  const live = ctx.registry.records.live();
  const totals = new Totals(ctx, live, limits);
  if (totals.maxBytes < Infinity) {
    totals.checkouts = await measureTogether(live);
    const bytes = (await totalBytes(ctx, totals.checkouts)) - (await pass.measureForeseenDeletions());
    totals.bytes = await dropCachesToFit(ctx, pass, bytes, totals.maxBytes);
  }

  const automatic = live
    .filter(({ id, ownerKind }) => ownerKind !== "manual" && pass.may("remove", id))
    .reverse();
  const byAge = (a: Candidate, b: Candidate): number => a.lastActiveAt - b.lastActiveAt;
  const queue = (await Promise.all(automatic.map((row) => askOwner(ctx, row)))).sort(byAge);
  for (let candidate = queue.shift(); candidate; candidate = queue.shift()) {
    const idleMs = ctx.now() - candidate.lastActiveAt;
    const reason = idleMs > IDLE_MS ? "idle" : totals.exceeded();
    if (!reason || idleMs < RECENTLY_ACTIVE_MS) break;
    const next = candidate;
    await pass.ifUnlocked(reason === "idle" ? "idle" : "limits", next.row.id, async () => {
      if (next.isWalked) return evictOne(ctx, pass, totals, next, reason);
      queue.unshift(await withEdits(ctx, pass, next));
      queue.sort(byAge);
    });
  }
  if (totals.newCaches.size > 0) await dropNewCachesToFit(ctx, pass, totals);
  pass.result.unmetLimits = totals.listUnmet();
  pass.result.limitsSatisfied = pass.result.unmetLimits.length === 0;
}
