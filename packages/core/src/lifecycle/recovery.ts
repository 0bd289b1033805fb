// Every operation ends here, whether it succeeded, failed, or was left by a process that died.

import { type Context, uninterruptible } from "../context.ts";
import { messageOf } from "../errors.ts";
import { clearAbandoned, REFTABLE_LOCK } from "../git/abandoned-locks.ts";
import { endInstall } from "../git/packs.ts";
import { HEADS } from "../git/refs.ts";
import { findWorktree, notFound } from "../inspect/find.ts";
import type { Intent } from "../registry/journal.ts";
import type { Row } from "../registry/records.ts";
import { pathsOfSnapshot } from "../snapshot/directory.ts";
import { snapshotRefOf } from "../snapshot/manifest.ts";
import { createEnding } from "./endings/create.ts";
import type { Ending } from "./endings/ending.ts";
import { expireEnding } from "./endings/expire.ts";
import { landEnding } from "./endings/land.ts";
import { removeEnding } from "./endings/remove.ts";
import { restoreEnding } from "./endings/restore.ts";
import { rewindEnding } from "./endings/rewind.ts";
import { Operation } from "./operation.ts";
import { readFollowed } from "./relocate.ts";

const ENDINGS: { [Verb in Intent["verb"]]: Ending<Extract<Intent, { verb: Verb }>> } = {
  create: createEnding,
  remove: removeEnding,
  restore: restoreEnding,
  expire: expireEnding,
  land: landEnding,
  rewind: rewindEnding,
};

function endingOf({ intent }: Operation): Ending<Intent> {
  return ENDINGS[intent.verb];
}

/** A git that was killed leaves its lock files behind, and they would make every later one fail. */
async function clearGitLeftovers(operation: Operation): Promise<void> {
  const { row, intent } = operation;
  const refs = [
    snapshotRefOf(row),
    ...endingOf(operation)
      .listBranches(operation)
      .map((name) => HEADS + name),
  ];
  await clearAbandoned(
    row.commonDir,
    refs.map((ref) => `${ref}.lock`),
  );
  if ("snapshotId" in intent)
    endInstall(pathsOfSnapshot(row, { id: intent.snapshotId }).objects, row.commonDir);
}

async function finishOrUndo(callerCtx: Context, operation: Operation): Promise<void> {
  const [ctx, ending] = [uninterruptible(callerCtx), endingOf(operation)];
  await clearGitLeftovers(operation);
  if (!(await ending.shouldFinish(operation, ctx))) return ending.undo(ctx, operation);
  // Finishing deletes or moves the only other copy, so the journal must first survive a power cut.
  await ctx.registry.syncToDisk();
  return ending.finish(ctx, operation);
}

/** Runs an operation's steps. Then it is finished if they reached the point of no return, and undone if not. */
export async function runOperation<T>(
  ctx: Context,
  operation: Operation,
  steps: () => Promise<T>,
): Promise<T> {
  let result: T;
  try {
    result = await steps();
  } catch (error) {
    // If the undo fails too, the intent stays for the next call, and the first failure is the one to report.
    if (operation.isOpen)
      await finishOrUndo(ctx, operation).catch((second) => ctx.warnings.push(messageOf(second)));
    throw error;
  }
  if (operation.isOpen) await finishOrUndo(ctx, operation);
  return result;
}

/** Takes a step that a dead process did not get to, and that only some callers may take. */
export type Resume = (operation: Operation) => Promise<void>;

/** Ends the operation that a dead process left on a worktree, if any. The caller holds the worktree's lock. */
export async function recoverWorktree(ctx: Context, id: string, resume?: Resume): Promise<boolean> {
  const intent = ctx.registry.journal.get(id);
  const row = intent && readFollowed(ctx, id);
  if (!intent || !row) return false;
  const operation = new Operation(ctx, row, intent, { isRecovered: true });
  endingOf(operation).requireVolumes(operation);
  await clearAbandoned(row.commonDir, [REFTABLE_LOCK]);
  await resume?.(operation);
  await finishOrUndo(ctx, operation);
  return true;
}

/** Locks a worktree and recovers it. `work` gets its row as it is then, or undefined if it is gone. */
export function withWorktreeLock<T>(
  ctx: Context,
  id: string,
  work: (row: Row | undefined) => Promise<T>,
  resume?: Resume,
): Promise<T> {
  const { leases } = ctx.registry;
  if (leases.isLocked(id))
    ctx.report({ step: "wait", message: "Waiting for another operation on this worktree" });
  return leases.withLock(id, ctx.signal, async () => {
    await recoverWorktree(ctx, id, resume);
    return work(readFollowed(ctx, id));
  });
}

/** Like `withWorktreeLock`, for the worktree that a caller named. Fails if that is gone. */
export function withNamedWorktree<T>(
  ctx: Context,
  text: string,
  work: (row: Row) => Promise<T>,
  resume?: Resume,
): Promise<T> {
  return withWorktreeLock(
    ctx,
    findWorktree(ctx, text).id,
    (row) => (row ? work(row) : Promise.reject(notFound(text))),
    resume,
  );
}
