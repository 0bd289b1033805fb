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
import { type LandingPlan, planLanding } from "../inspect/landing-plan.ts";
import { findDefaultTarget, findHolder, requireAttached } from "../inspect/landing-target.ts";
import { findTeardown, requireNoOccupants, requireReleased } from "../inspect/obstacles.ts";
import { hasCheckout } from "../inspect/record.ts";
import { requireSource } from "../inspect/source.ts";
import { type LandResult, MAX_COMMIT_MESSAGE } from "../protocol/landing.ts";
import type { Landing } from "../registry/landings.ts";
import type { Row } from "../registry/records.ts";
import { forwardTarget, resumeRebase, squash, startRebase, undoRebase } from "./land-steps.ts";
import { withNamedWorktree } from "./recovery.ts";
import { removeLocked } from "./remove.ts";
import { repairRegistration } from "./repair.ts";
import { vacateWorktree } from "./vacate.ts";

const ATTEMPTS = 5;

/** Where steps 2 and 3 end: with the work on the target, or at a conflict. */
type Outcome = Pick<LandResult, "into" | "commit" | "commits" | "conflicts">;

export function land(ctx: Context, input: LandInput): Promise<LandResult> {
  checkMessage(input);
  return withNamedWorktree(ctx, input.id, async (row) => {
    if (row.state !== "live" || !hasCheckout(row)) return reportFinished(ctx, row);
    requireSource(row);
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

/** A landing that was killed during its removal has had that finished by now. Any other needs a checkout. */
function reportFinished(ctx: Context, row: Row): LandResult {
  const { into, landed } = ctx.registry.landings.get(row.id) ?? {};
  if (row.state === "live" || !into || !landed) {
    const message = row.state === "live" ? `The folder of ${row.name} is gone.` : `${row.name} was removed.`;
    throw new WorktreeError(
      "not-live",
      message,
      `First run: openclaw-worktrees restore ${row.id.slice(0, 8)}`,
    );
  }
  ctx.registry.landings.clear(row.id);
  return { landed: true, into, ...landed, conflicts: [], removed: true, warnings: ctx.warnings };
}

/** Step 1, once nothing is left that could refuse the landing for good. */
async function prepare(ctx: Context, row: Row, { stop }: LandInput): Promise<void> {
  if (stop) {
    const stopped = await vacateWorktree(ctx, row, { stop, runTeardown: false });
    if (stopped.length > 0) ctx.warnings.push(`Stopped ${stopped.join(", ")}.`);
  }
  await requireNoOccupants(ctx, row, { beforeTeardown: findTeardown(row) !== undefined }).catch((error) => {
    if (!hasCode(error, "busy")) throw error;
    throw new WorktreeError("busy", error.message, "Wait for that to end, or have it ended with --stop.");
  });
}

function isRebasingFor({ from, onto }: Landing, row: Row): boolean {
  const rebase = readRebase(row.gitDir);
  return rebase !== undefined && (rebase.from ?? from) === from && (rebase.onto ?? onto) === onto;
}

/** Goes on with the rebase that an earlier call left, and returns its conflicts. One that was killed is undone. */
async function endEarlierRebase(
  ctx: Context,
  row: Row,
  earlier: Landing,
  input: LandInput,
): Promise<string[]> {
  if ((input.into ?? earlier.into) !== earlier.into) {
    const hint = `Leave out --into to finish that, or give it up with \`git rebase --abort\` in ${row.path}.`;
    throw new WorktreeError("invalid-target", `${row.name} is being landed on ${earlier.into}.`, hint);
  }
  await prepare(ctx, row, input);
  if (readRebase(row.gitDir)?.isWaiting) return resumeRebase(ctx, row, earlier);
  await undoRebase(ctx, row, earlier);
  ctx.warnings.push("A rebase had been cut short, and was begun again.");
  return [];
}

/** Steps 1 to 3. */
async function moveCommits(ctx: Context, row: Row, input: LandInput): Promise<Outcome> {
  const git = worktreeGit(ctx, row);
  const stored = ctx.registry.landings.get(row.id);
  const resumed = stored && isRebasingFor(stored, row) ? stored : undefined;
  const conflicts = resumed ? await endEarlierRebase(ctx, row, resumed, input) : [];
  if (resumed && conflicts.length > 0) return { into: resumed.into, commits: 0, conflicts };
  await requireCommitted(ctx, row);

  // If HEAD is not on top of what the earlier landing aimed at, the user has given that one up.
  const earlier = stored && (await countCommits(git, [stored.onto], ["HEAD"])) === 0 ? stored : undefined;
  const into = input.into ?? (resumed ?? earlier)?.into ?? (await findDefaultTarget(ctx, row));
  let plan = await planLanding(ctx, row, into, earlier);
  if (plan.commits === 0 && earlier?.into === into) return recordLanded(ctx, row, earlier, plan.head);
  if (plan.commits === 0) {
    const hint = `Commit the work in ${row.path} first, or remove the worktree if it is done.`;
    throw new WorktreeError(
      "nothing-to-land",
      `${row.name} has no commits of its own that ${into} lacks.`,
      hint,
    );
  }
  await findHolder(ctx, row, into);
  if (!resumed) await prepare(ctx, row, input);
  if (input.squash && (plan.commits > 1 || input.message !== undefined)) {
    await squash(ctx, row, plan, input.message);
    plan = await planLanding(ctx, row, into, earlier);
  }
  return rebaseAndForward(ctx, row, plan);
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
