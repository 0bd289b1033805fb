import { rootIsPresent } from "../areas.ts";
import { type Context, uninterruptible, worktreeGit } from "../context.ts";
import { messageOf } from "../errors.ts";
import { clearAbandoned, REFTABLE_LOCK } from "../git/abandoned-locks.ts";
import { endInstall } from "../git/packs.ts";
import { HEADS } from "../git/refs.ts";
import { listUnindexed } from "../git/status.ts";
import { findWorktree, notFound } from "../inspect/find.ts";
import { hasCheckout } from "../inspect/present.ts";
import { requireSource, rootUnavailable } from "../inspect/source.ts";
import { findUnsharedWork } from "../inspect/work.ts";
import type { Row } from "../registry/records.ts";
import { pathsOfSnapshot } from "../snapshot/directory.ts";
import { snapshotRefOf } from "../snapshot/manifest.ts";
import { isWithin } from "../system/byte-path.ts";
import { finishCreate, finishRemove, finishRestore, forget } from "./finish.ts";
import type { Operation } from "./operation.ts";
import { isPublished, undoCreate, undoRemove, undoRestore } from "./undo.ts";

/** Finishes an operation that is past its point of no return, and undoes any other. */
async function conclude(ctx: Context, operation: Operation): Promise<void> {
  const { row, intent } = operation;
  const { verb, step, branches = [] } = intent;
  const ours = verb === "remove" ? [row.branch] : branches.map(({ name }) => name);
  const refs = [snapshotRefOf(row), ...ours.map((name) => HEADS + name)];
  await clearAbandoned(
    row.commonDir,
    refs.map((ref) => `${ref}.lock`),
  );
  if (intent.snapshotId) endInstall(pathsOfSnapshot(row, { id: intent.snapshotId }).objects, row.commonDir);
  const isFinal = step === "committed";
  // What follows deletes or moves the only other copy.
  if (isFinal) await ctx.registry.flush();
  if (verb === "create") return undoCreate(ctx, operation);
  if (verb === "remove") return (isFinal ? finishRemove : undoRemove)(ctx, operation);
  if (verb === "restore") return (isFinal ? finishRestore : undoRestore)(ctx, operation);
  return forget(ctx, operation);
}

/** Runs an operation's steps, and then concludes it, whether they reached the point of no return or failed. */
export async function perform<T>(ctx: Context, operation: Operation, steps: () => Promise<T>): Promise<T> {
  let result: T;
  try {
    result = await steps();
  } catch (error) {
    // If the undo fails too, the intent stays for the next call, and the first failure is the one to report.
    if (operation.isOpen)
      await conclude(uninterruptible(ctx), operation).catch((undoError) =>
        ctx.warnings.push(messageOf(undoError)),
      );
    throw error;
  }
  if (operation.isOpen) await conclude(uninterruptible(ctx), operation);
  return result;
}

/** Nobody was told of the checkout, but it stood at its path, and someone may have found it there. */
async function hasWork(ctx: Context, operation: Operation): Promise<boolean> {
  const { row } = operation;
  if (!isPublished(operation) || !hasCheckout(row)) return false;
  const git = worktreeGit(ctx, row, row.path);
  try {
    if (await findUnsharedWork(ctx, git, row.path, { tips: [HEADS + row.branch], safe: [row.baseCommit] }))
      return true;
    const provisioned = await ctx.registry.provisioned.read(row.id);
    return (await listUnindexed(git)).some((path) => !isWithin(provisioned, path));
  } catch {
    // What git cannot read may hold anything.
    return true;
  }
}

/** Concludes what a dead process left of a worktree. The caller holds its lock. False if there was nothing. */
export async function recover(ctx: Context, id: string): Promise<boolean> {
  const intent = ctx.registry.journal.get(id);
  const row = intent && ctx.registry.records.get(id);
  if (!intent || !row) return false;
  // With a volume away, "not there" would read as "already done".
  if (row.state !== "dropped" && (intent.verb !== "remove" || intent.step === "committed"))
    requireSource(ctx, row);
  const holdsFiles = intent.step === "held" || (intent.step === "committed" && intent.verb !== "expire");
  if (holdsFiles && !rootIsPresent(row)) throw rootUnavailable(row);
  await clearAbandoned(row.commonDir, [REFTABLE_LOCK]);
  const operation = { row, intent, isRecovered: true };
  if (intent.verb === "create" && (await hasWork(uninterruptible(ctx), operation)))
    await finishCreate(ctx, operation, row.setup);
  else await conclude(uninterruptible(ctx), operation);
  return true;
}

/** Locks a worktree and recovers it. `work` gets its row as it is then, or undefined if it is gone. */
export async function withLocked<T>(
  ctx: Context,
  id: string,
  work: (row: Row | undefined) => Promise<T>,
): Promise<T> {
  const { leases, records } = ctx.registry;
  if ((await leases.live("lock", id)).length > 0)
    ctx.report({ step: "wait", message: "Waiting for another operation on this worktree" });
  return leases.withLock(id, ctx.signal, async () => {
    await recover(ctx, id);
    return work(records.get(id));
  });
}

/** The same, for the worktree that a caller named. */
export function withWorktree<T>(ctx: Context, text: string, work: (row: Row) => Promise<T>): Promise<T> {
  return withLocked(ctx, findWorktree(ctx, text).id, (row) =>
    row ? work(row) : Promise.reject(notFound(text)),
  );
}
