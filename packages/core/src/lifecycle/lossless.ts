import { resolve } from "node:path";
import type { CallOptions, LosslessInput, Worktrees } from "../api.ts";
import { type Context, worktreeGit } from "../context.ts";
import { hasCode, messageOf } from "../errors.ts";
import { HEADS } from "../git/refs.ts";
import { readDetails } from "../inspect/details.ts";
import { isInRepository, listEnclosing } from "../inspect/enclosing.ts";
import { realOrSame } from "../inspect/find.ts";
import { lockOn } from "../inspect/lock.ts";
import { findObstacle } from "../inspect/obstacles.ts";
import { hasCheckout, toWorktree } from "../inspect/record.ts";
import { findOutsideObstacle } from "../inspect/removal-plan.ts";
import { requireSource } from "../inspect/source.ts";
import { findUnsharedWork } from "../inspect/work.ts";
import type { RunEndCleanup } from "../protocol/record.ts";
import type { LosslessResult, RemoveResult } from "../protocol/results.ts";
import { findDrift } from "../provision/drift.ts";
import type { Row } from "../registry/records.ts";
import { requireOwner } from "./owner.ts";
import { withLockForQuestion } from "./questions.ts";
import { withNamedWorktree, withWorktreeLock } from "./recovery.ts";
import { removeLocked } from "./remove.ts";

const MAX_REASON = 500;

/**
 * Says why the worktree must stay, if it must. With `merged`, the unpushed commits of HEAD are no reason: the base
 * branch has their work, and after a squash they are never pushed.
 */
async function whyRetain(
  ctx: Context,
  row: Row,
  { merged = false } = {},
): Promise<RunEndCleanup["outcome"] | undefined> {
  requireSource(row);
  if (await lockOn(ctx, row)) return "retained-busy";
  if (!hasCheckout(row)) throw new Error(`The checkout is missing from ${row.path}.`);
  const work = await findUnsharedWork(ctx, worktreeGit(ctx, row, row.path), row.path, {
    tips: [HEADS + row.branch],
  });
  if (work === "dirty") return "retained-dirty";
  if (await findDrift(ctx, row)) return "retained-provisioned-drift";
  return work === "unpushed" || (work && !merged) ? "retained-unpushed" : undefined;
}

type Ending = Omit<RunEndCleanup, "at"> & { result?: RemoveResult };

async function applyRunEndRule(ctx: Context, row: Row, input: LosslessInput): Promise<Ending> {
  try {
    const retained = await whyRetain(ctx, row);
    if (retained) return { outcome: retained };
    const result = await removeLocked(ctx, row, { runTeardown: input.runTeardown, reason: "run-end" });
    if (result.snapshotError) throw new Error(result.snapshotError);
    return { outcome: "removed-lossless", result };
  } catch (error) {
    if (hasCode(error, "aborted")) throw error;
    return {
      outcome: hasCode(error, "busy") ? "retained-busy" : "failed",
      reason: messageOf(error).slice(0, MAX_REASON),
    };
  }
}

export function removeIfLossless(ctx: Context, input: LosslessInput): Promise<LosslessResult> {
  return withNamedWorktree(ctx, input.id, async (row) => {
    if (input.owner) requireOwner(row, input.owner);
    if (row.state !== "live")
      return { removed: true, cleanup: { outcome: "removed-lossless", at: row.removedAt ?? ctx.now() } };
    const { result, ...ending } = await applyRunEndRule(ctx, row, input);
    const cleanup = { ...ending, at: ctx.now() };
    ctx.registry.records.update(row, { runEndCleanup: cleanup });
    const { setAside, caches, discarded, keptBranch } = result ?? {};
    const lists = Object.entries({ setAside, caches, discarded, keptBranch, warnings: ctx.warnings });
    const filled = Object.fromEntries(lists.filter(([, list]) => list && list.length > 0));
    return { removed: cleanup.outcome === "removed-lossless", cleanup, ...filled };
  });
}

type MergedRemovals = Awaited<ReturnType<Worktrees["removeMerged"]>>;

export async function removeMerged(
  ctx: Context,
  { dryRun, cwd }: { dryRun?: boolean; cwd?: string } & CallOptions,
): Promise<MergedRemovals> {
  const removals: MergedRemovals = [];
  const [commonDir] = cwd === undefined ? [] : listEnclosing(ctx, realOrSame(resolve(cwd)));
  const rows = ctx.registry.records.live().filter((row) => !commonDir || isInRepository(ctx, row, commonDir));
  for (const { id, merged } of await readDetails(ctx, rows)) {
    if (!merged) continue;
    await (dryRun ? withLockForQuestion : withWorktreeLock)(ctx, id, async (row) => {
      // The worktree may have changed since we read its details, so we ask again under its lock.
      if (row?.state !== "live" || !hasCheckout(row) || !(await readDetails(ctx, [row]))[0]?.merged) return;
      if ((await whyRetain(ctx, row, { merged: true })) || (await findObstacle(ctx, row))) return;
      if (dryRun && (await findOutsideObstacle(ctx, row))) return;
      const result = dryRun
        ? undefined
        : await removeLocked({ ...ctx, warnings: [] }, row, { reason: "merged" });
      removals.push({ worktree: toWorktree(ctx.registry.records.get(id) ?? row), result });
    }).catch((error) => {
      // Its teardown script did not stop what setup had started, or a process has just come in.
      if (!hasCode(error, "busy")) throw error;
    });
  }
  return removals;
}
