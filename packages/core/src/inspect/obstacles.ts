// The reasons why a worktree must not be removed now. Not even force gets past any of them.

import { basename } from "node:path";
import type { Context } from "../context.ts";
import { hasCode, WorktreeError } from "../errors.ts";
import { claimedGitDir, confirmedGitDir, registeredPath } from "../git/registration.ts";
import { listSome } from "../protocol/lists.ts";
import { shortId } from "../protocol/words.ts";
import { findScript } from "../provision/script-file.ts";
import { wasStartedBySetup } from "../provision/scripts.ts";
import { sourceOf } from "../provision/source.ts";
import type { Row } from "../registry/records.ts";
import { describeOccupant, findStayingOccupants } from "../system/occupants.ts";
import { realOrSame } from "./find.ts";
import { lockOn } from "./lock.ts";
import { hasCheckout } from "./record.ts";
import { requireSource } from "./source.ts";

const NAMED_OCCUPANTS = 10;

export function pathIsTaken(path: string): WorktreeError {
  const hint = "Move it away, then try again.";
  return new WorktreeError("path-exists", `${path} already exists, and is not ours.`, hint);
}

/** Once a checkout has been deleted by hand, someone may add a worktree of their own at its path. */
export function requireOwnCheckout(row: Row): void {
  const gitDir = confirmedGitDir(row.path);
  if (gitDir && basename(gitDir) !== basename(row.gitDir)) throw pathIsTaken(row.path);
}

/** Fails unless the worktree's own checkout is at its path, and its repository can be reached. */
export function requireCheckout(row: Row): void {
  if (row.state !== "live" || !hasCheckout(row)) {
    const message = row.state === "live" ? `The folder of ${row.name} is gone.` : `${row.name} was removed.`;
    throw new WorktreeError("not-live", message, `First run: openclaw-worktrees restore ${shortId(row.id)}`);
  }
  requireSource(row);
  requireOwnCheckout(row);
}

/** Our registration must not be deleted while a checkout somewhere else uses it. */
function requireNotMoved(row: Row): void {
  const elsewhere = registeredPath(row.gitDir);
  if (!elsewhere || elsewhere === row.path || claimedGitDir(elsewhere) !== row.gitDir) return;
  if (hasCheckout(row) && realOrSame(elsewhere) === realOrSame(row.path)) return;
  const hint = `Move it back: git worktree move ${JSON.stringify(elsewhere)} ${JSON.stringify(row.path)}`;
  throw new WorktreeError("moved", `${row.name} was moved to ${elsewhere}.`, hint);
}

async function requireUnlocked(ctx: Context, row: Row): Promise<void> {
  const lock = await lockOn(ctx, row);
  if (lock?.kind === "run") {
    const hint = "Wait for it to end, or stop that process.";
    throw new WorktreeError("busy", `${row.name} is in use by a run (${lock.reason}).`, hint);
  }
  if (lock) {
    const hint = `If it is no longer needed, run: git worktree unlock ${JSON.stringify(row.path)}`;
    throw new WorktreeError(
      "foreign-lock",
      `${row.name} is locked${lock.reason && `: ${lock.reason}`}.`,
      hint,
    );
  }
}

/**
 * A worktree that was made from a submodule or a nested repository needs the worktree that holds that repository.
 * A removed one can wait for it to be restored, and so is an obstacle only to deleting it `forGood`.
 */
export function requireNoDependents(ctx: Context, row: Row, { forGood = false } = {}): void {
  const dependents = ctx.registry.records.inside(row).filter(({ state }) => forGood || state !== "removed");
  if (dependents.length === 0) return;
  const [names, ids] = [dependents.map(({ name }) => name), dependents.map(({ id }) => shortId(id))];
  throw new WorktreeError(
    "busy",
    `${row.name} holds the repository or the checkout of another worktree: ${names.join(", ")}.`,
    `First run: openclaw-worktrees ${forGood ? "purge" : "remove"} ${ids.join(" ")}`,
  );
}

/** Checks for every obstacle except the processes in the checkout, which the caller may be about to stop. */
export async function requireReleased(ctx: Context, row: Row): Promise<void> {
  await requireUnlocked(ctx, row);
  requireOwnCheckout(row);
  requireNotMoved(row);
  requireNoDependents(ctx, row);
}

export function findTeardown(row: Row): string | undefined {
  return row.setup !== "denied" && hasCheckout(row) ? findScript(sourceOf(row), "teardown") : undefined;
}

/** A server that setup left running is no obstacle `beforeTeardown`, since that script is there to stop it. */
export async function requireNoOccupants(
  ctx: Context,
  row: Row,
  { beforeTeardown = false } = {},
): Promise<void> {
  if (!hasCheckout(row)) return;
  const isExcused = beforeTeardown ? wasStartedBySetup : undefined;
  const occupants = await findStayingOccupants(row.path, { signal: ctx.signal, isExcused });
  if (occupants.length === 0) return;
  throw new WorktreeError(
    "busy",
    `${row.name} is in use by ${listSome(occupants.map(describeOccupant), NAMED_OCCUPANTS)}.`,
    `Wait for that to end, or have it ended: openclaw-worktrees remove --stop ${shortId(row.id)}`,
  );
}

/** What a removal would be refused with as things stand, if anything. */
export async function findObstacle(ctx: Context, row: Row): Promise<WorktreeError | undefined> {
  try {
    await requireReleased(ctx, row);
    await requireNoOccupants(ctx, row, { beforeTeardown: findTeardown(row) !== undefined });
    return undefined;
  } catch (error) {
    if (hasCode(error, "busy", "foreign-lock", "moved", "path-exists")) return error;
    throw error;
  }
}
