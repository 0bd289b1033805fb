// Landing a worktree, which puts its commits on a local branch:
// 1. Refuse if it is in use or has uncommitted edits, and take a checkpoint, so that the rest can be rewound.
// 2. Squash if asked to, and rebase on the target. At a conflict, stop: the next call goes on from there.
// 3. Fast-forward the target. If someone has moved it meanwhile, go back to step 2.
// 4. Remove the worktree, unless it still has work that is nowhere else.
// Steps 2 and 3 run git with the user's settings and hooks. endings/land.ts undoes a step that was cut short.

import type { LandInput } from "../api.ts";
import { type Context, worktreeGit } from "../context.ts";
import { hasCode, messageOf, WorktreeError } from "../errors.ts";
import { countCommits } from "../git/commits.ts";
import { readRebase } from "../git/rebase.ts";
import { resolveCommit } from "../git/refs.ts";
import { describeUnlandedWork, requireCommitted } from "../inspect/landing-obstacles.ts";
import { type LandingPlan, planLanding, requireRebasable } from "../inspect/landing-plan.ts";
import { findDefaultTarget, findHolder, requireAttached } from "../inspect/landing-target.ts";
import { findTeardown, requireCheckout, requireNoOccupants, requireReleased } from "../inspect/obstacles.ts";
import type { LandResult } from "../protocol/landing.ts";
import { MAX_COMMIT_MESSAGE } from "../protocol/limits.ts";
import type { Landing } from "../registry/landings.ts";
import type { Row } from "../registry/records.ts";
import { takeCheckpoint } from "../snapshot/take-checkpoint.ts";
import { forwardTarget, resumeRebase, squash, startRebase, undoRebase } from "./land-steps.ts";
import { withNamedWorktree } from "./recovery.ts";
import { removeLocked } from "./remove.ts";
import { repairRegistration } from "./repair.ts";
import { vacateWorktree } from "./vacate.ts";

const ATTEMPTS = 5;

/** Where steps 2 and 3 end: with the work on the target, or at a conflict. */
type Outcome = Pick<LandResult, "into" | "checkpoint" | "commit" | "commits" | "conflicts">;

export function land(ctx: Context, input: LandInput): Promise<LandResult> {
  checkMessage(input);
  return withNamedWorktree(ctx, input.id, async (row) => {
    const finished = reportFinished(ctx, row);
    if (finished) return finished;
    requireCheckout(row);
    await requireReleased(ctx, row);
    await repairRegistration(ctx, row);
    await requireAttached(ctx, row);
    // Landings in one repository take turns, or each would keep moving the target under the others.
    const outcome = await ctx.registry.leases.withLock(`land ${row.commonDir}`, ctx.signal, () =>
      moveCommits(ctx, row, input),
    );
    const landed = outcome.conflicts.length === 0;
    const keptBecause = landed ? await removeLanded(ctx, row, outcome.into) : undefined;
    return { ...outcome, landed, removed: landed && !keptBecause, keptBecause, warnings: ctx.warnings };
  });
}

function checkMessage({ squash, message }: LandInput): void {
  if (message === undefined) return;
  if (!squash)
    throw new WorktreeError("invalid-argument", "A message is only for a squash.", "Add --squash.");
  if (message.trim() === "" || message.includes("\0") || message.length > MAX_COMMIT_MESSAGE) {
    const hint = `Give a text of 1 to ${MAX_COMMIT_MESSAGE} characters.`;
    throw new WorktreeError("invalid-argument", "The message is empty, too long or not text.", hint);
  }
}

/** A landing that was killed during its removal has had that finished by now, and only the report is left. */
function reportFinished(ctx: Context, row: Row): LandResult | undefined {
  const { into, landed } = ctx.registry.landings.get(row.id) ?? {};
  if (row.state === "live" || !into || !landed) return undefined;
  ctx.registry.landings.clear(row.id);
  return { landed: true, into, ...landed, conflicts: [], removed: true, warnings: ctx.warnings };
}

/** The part of step 1 that has effects, and so comes after the other checks. Returns the checkpoint's number. */
async function stopAndCheckpoint(ctx: Context, row: Row, { stop }: LandInput): Promise<number> {
  if (stop) {
    const stopped = await vacateWorktree(ctx, row, { stop, runTeardown: false });
    if (stopped.length > 0) ctx.warnings.push(`Stopped ${stopped.join(", ")}.`);
  }
  await requireNoOccupants(ctx, row, { beforeTeardown: findTeardown(row) !== undefined }).catch((error) => {
    if (!hasCode(error, "busy")) throw error;
    throw new WorktreeError("busy", error.message, "Wait for that to end, or have it ended with --stop.");
  });
  return (await takeCheckpoint(ctx, row, { cause: "land", ifChanged: true })).record.number;
}

function isRebasingFor({ from, onto }: Landing, row: Row): boolean {
  const rebase = readRebase(row.gitDir);
  return rebase !== undefined && (rebase.from ?? from) === from && (rebase.onto ?? onto) === onto;
}

function requireSameTarget(row: Row, { into }: Landing, input: LandInput): void {
  if ((input.into ?? into) === into) return;
  const hint = `Leave out --into to finish that, or give it up with \`git rebase --abort\` in ${row.path}.`;
  throw new WorktreeError("invalid-target", `${row.name} is being landed on ${into}.`, hint);
}

/** Goes on with the rebase that an earlier call left, and returns its conflicts. One that was killed is undone. */
async function endEarlierRebase(ctx: Context, row: Row, earlier: Landing): Promise<string[]> {
  if (readRebase(row.gitDir)?.isWaiting) return resumeRebase(ctx, row, earlier);
  await undoRebase(ctx, row, earlier);
  ctx.warnings.push(
    "A rebase had been cut short, so it was undone. The checkpoint has the files as it left them.",
  );
  return [];
}

async function requireSameHead(ctx: Context, row: Row, { head }: LandInput): Promise<void> {
  if (head === undefined || head === ((await resolveCommit(worktreeGit(ctx, row), "HEAD")) ?? head)) return;
  const message = `The commits of ${row.name} have changed since they were listed, so nothing was landed.`;
  throw new WorktreeError("changed", message, "Look at them, then land it again.");
}

/** Steps 1 to 3. */
async function moveCommits(ctx: Context, row: Row, input: LandInput): Promise<Outcome> {
  await requireSameHead(ctx, row, input);
  const stored = ctx.registry.landings.get(row.id);
  let checkpoint: number | undefined;
  if (stored && isRebasingFor(stored, row)) {
    requireSameTarget(row, stored, input);
    checkpoint = await stopAndCheckpoint(ctx, row, input);
    const conflicts = await endEarlierRebase(ctx, row, stored);
    if (conflicts.length > 0) return { into: stored.into, commits: 0, conflicts, checkpoint };
  }
  await requireCommitted(ctx, row);

  // If HEAD is not on top of what the earlier landing aimed at, the user has given that one up.
  const isGivenUp = stored && (await countCommits(worktreeGit(ctx, row), [stored.onto], ["HEAD"])) > 0;
  const earlier = isGivenUp ? undefined : stored;
  const hasResumed = checkpoint !== undefined;
  const into = input.into ?? (hasResumed ? stored : earlier)?.into ?? (await findDefaultTarget(ctx, row));
  let plan = await planLanding(ctx, row, into, earlier);
  if (plan.commits === 0) {
    if (earlier?.into === into) return { ...(await recordLanded(ctx, row, earlier, plan.head)), checkpoint };
    const message = `${row.name} has no commits of its own that ${into} lacks.`;
    const hint = `Commit the work in ${row.path} first, or remove the worktree if it is done.`;
    throw new WorktreeError("nothing-to-land", message, hint);
  }
  // This refuses a target that cannot be moved, before any commit has been rewritten for it.
  await findHolder(ctx, row, into);
  const squashes = input.squash && (plan.commits > 1 || input.message !== undefined);
  if (!squashes) await requireRebasable(ctx, row, plan);
  checkpoint ??= await stopAndCheckpoint(ctx, row, input);
  if (squashes) {
    await squash(ctx, row, plan, input.message);
    plan = await planLanding(ctx, row, into, earlier);
  }
  return { ...(await rebaseAndForward(ctx, row, plan)), checkpoint };
}

async function rebaseAndForward(ctx: Context, row: Row, first: LandingPlan): Promise<Outcome> {
  const into = first.target.name;
  for (let [attempt, plan] = [1, first]; attempt <= ATTEMPTS; attempt++) {
    const landing = { into, from: plan.head, onto: plan.onto };
    ctx.registry.landings.set(row.id, landing);
    const conflicts = plan.start === plan.onto ? [] : await startRebase(ctx, row, landing, plan.upstream);
    const head = (await resolveCommit(worktreeGit(ctx, row), "HEAD")) ?? plan.head;
    if (conflicts.length > 0 || (await forwardTarget(ctx, row, plan.target, head))) {
      if (first.remark) ctx.warnings.push(first.remark);
      return conflicts.length > 0 ? { into, commits: 0, conflicts } : recordLanded(ctx, row, landing, head);
    }
    plan = await planLanding(ctx, row, into, landing);
    await requireRebasable(ctx, row, plan);
  }
  throw new WorktreeError("busy", `${into} kept moving, so ${row.name} was not landed.`, "Try again.");
}

async function recordLanded(ctx: Context, row: Row, landing: Landing, commit: string): Promise<Outcome> {
  const landed = { commit, commits: await countCommits(worktreeGit(ctx, row), [commit], [landing.onto]) };
  ctx.registry.landings.set(row.id, { ...landing, landed });
  return { into: landing.into, ...landed, conflicts: [] };
}

/** Step 4. The work has landed whatever happens here, so a failure is only a reason why the worktree stays. */
async function removeLanded(ctx: Context, row: Row, into: string): Promise<string | undefined> {
  try {
    return (
      (await describeUnlandedWork(ctx, row, into)) ??
      (await removeLocked(ctx, row, { reason: "merged" })).snapshotError
    );
  } catch (error) {
    return messageOf(error);
  } finally {
    ctx.registry.landings.clear(row.id);
  }
}
