// The steps of a landing that change something. Each is in the journal while its git runs.

import { undoHalfWritten } from "../checkout/half-written.ts";
import { type Context, repositoryGit, uninterruptible, worktreeGit } from "../context.ts";
import { newScratchPath } from "../directories.ts";
import { hasCode, WorktreeError } from "../errors.ts";
import {
  advanceBranch,
  asUserIn,
  commitStaged,
  continueRebase,
  fastForward,
  rebase,
} from "../git/as-user.ts";
import { diffTrees } from "../git/entries.ts";
import { abandonRebase, joinMessages, moveHead, readRebase } from "../git/rebase.ts";
import { readHead } from "../git/refs.ts";
import { readReturnBranch } from "../git/working-branch.ts";
import { listConflicts, requireNothingInTheWay } from "../inspect/landing-obstacles.ts";
import type { LandingPlan } from "../inspect/landing-plan.ts";
import { findHolder, readTarget, type Target } from "../inspect/landing-target.ts";
import type { LandIntent } from "../registry/journal.ts";
import type { Landing } from "../registry/landings.ts";
import type { Row } from "../registry/records.ts";
import { Operation } from "./operation.ts";
import { runOperation } from "./recovery.ts";

type Step = Omit<LandIntent, "verb" | "scratchDir" | "since">;

async function takeStep(ctx: Context, row: Row, step: Step, work: () => Promise<void>): Promise<void> {
  const scratchDir = newScratchPath(row.root, `land-${row.name}`);
  const operation = new Operation<LandIntent>(ctx, row, {
    verb: "land",
    scratchDir,
    since: Date.now(),
    ...step,
  });
  operation.begin();
  await runOperation(ctx, operation, () => work().then(() => operation.leaveJournal()));
}

/** Makes one commit of the work. That comes before the rebase, so that a conflict is resolved once. */
export async function squash(
  ctx: Context,
  row: Row,
  { head, start }: LandingPlan,
  given?: string,
): Promise<void> {
  const git = worktreeGit(ctx, row);
  if ((await diffTrees(git, start, head)).length === 0) {
    const message = `The commits of ${row.name} cancel each other out, so there is nothing to squash.`;
    throw new WorktreeError("nothing-to-land", message, "Land it without --squash, or remove it.");
  }
  const message = given ?? (await joinMessages(git, start, head));
  const { branch } = await readHead(git);
  await takeStep(ctx, row, { step: "squashing", branch, from: head, to: start }, async () => {
    await moveHead(git, head, start, "land: squash");
    await commitStaged(asUserIn(git, row.path), message);
  });
}

/** Takes the worktree back to where it was before a rebase that failed, or was killed. */
export async function undoRebase(callerCtx: Context, row: Row, { from, onto }: Landing): Promise<void> {
  const ctx = uninterruptible(callerCtx);
  const git = worktreeGit(ctx, row, row.path);
  await abandonRebase(git, row.gitDir, from);
  await undoHalfWritten(ctx, git, row.path, onto);
}

/** Returns the files that are in conflict, if that is what stopped the rebase. */
async function runRebase(
  ctx: Context,
  row: Row,
  landing: Landing,
  work: () => Promise<void>,
): Promise<string[]> {
  const branch = readReturnBranch(row.gitDir) ?? (await readHead(worktreeGit(ctx, row))).branch;
  ctx.report({ step: "land", message: `Rebasing ${row.name} on ${landing.into}` });
  try {
    await takeStep(ctx, row, { step: "rebasing", branch, from: landing.from, to: landing.onto }, work);
    return [];
  } catch (error) {
    const conflicts = hasCode(error, "git-failed") ? await listConflicts(ctx, row) : [];
    if (conflicts.length === 0) throw error;
    return conflicts;
  }
}

export async function startRebase(
  ctx: Context,
  row: Row,
  landing: Landing,
  upstream: string,
): Promise<string[]> {
  try {
    return await runRebase(ctx, row, landing, () =>
      rebase(asUserIn(ctx.git, row.path), upstream, landing.onto),
    );
  } catch (error) {
    if (readRebase(row.gitDir)) await undoRebase(ctx, row, landing);
    throw error;
  }
}

/** A failure leaves the rebase as it is, since it holds the user's resolution. */
export async function resumeRebase(ctx: Context, row: Row, landing: Landing): Promise<string[]> {
  const conflicts = await listConflicts(ctx, row);
  if (conflicts.length > 0) return conflicts;
  return runRebase(ctx, row, landing, () => continueRebase(asUserIn(ctx.git, row.path)));
}

/** Moves the target to the worktree's HEAD. False if someone else has moved it since the plan was made. */
export async function forwardTarget(ctx: Context, row: Row, target: Target, head: string): Promise<boolean> {
  const { name, tip } = target;
  const holder = await findHolder(ctx, row, name);
  const hasMoved = async (): Promise<boolean> =>
    (await readTarget(repositoryGit(ctx, row), name)).tip !== tip;
  if (holder) await requireNothingInTheWay(ctx, holder, target, head);
  if (await hasMoved()) return false;
  ctx.report({ step: "land", message: `Moving ${name} forward` });
  try {
    await takeStep(ctx, row, { step: "forwarding", branch: name, from: tip, to: head, holder }, () =>
      holder
        ? fastForward(asUserIn(ctx.git, holder.path), head)
        : advanceBranch(asUserIn(ctx.git, row.path), name, tip, head),
    );
    return true;
  } catch (error) {
    if (hasCode(error, "git-failed") && (await hasMoved())) return false;
    throw error;
  }
}
