import { basename } from "node:path";
import { newAreaPath, rootOf, trash } from "../areas.ts";
import type { Context } from "../context.ts";
import type { Intent } from "../registry/journal.ts";
import { repositoryLock } from "../registry/leases.ts";
import type { Row } from "../registry/records.ts";
import { pathsOfSnapshot } from "../snapshot/directory.ts";
import { exists } from "../system/files.ts";

/** One operation on one worktree, as the journal has it. Its process holds that worktree's lock. */
export interface Operation {
  row: Row;
  intent: Intent;
  /** The journal has it. Known without the registry, which a full disk may keep us from reading. */
  isOpen?: boolean;
  /** The process that began it has died. */
  isRecovered?: boolean;
}

export function newOperation(row: Row, verb: Intent["verb"]): Operation {
  return { row, intent: { verb, step: "begun", area: newAreaPath(rootOf(row), `${verb}-${row.name}`) } };
}

/** The reflog message that proves that this operation made a branch. */
export function markOf({ intent }: Operation): string {
  return `openclaw: ${basename(intent.area)}`;
}

/** Puts a step on record before it is taken, in one transaction with whatever `also` writes. */
export function record(
  ctx: Context,
  operation: Operation,
  changes: Partial<Intent>,
  also?: () => void,
): void {
  const { row, intent } = operation;
  const next = { ...intent, ...changes };
  ctx.registry.transaction(() => {
    also?.();
    ctx.registry.journal.set(row.id, next);
  });
  Object.assign(intent, changes);
  operation.isOpen = true;
  ctx.onJournalStep?.(`${next.verb}:${next.step}`);
}

/** Ends the operation. What is left in its area is trash, unless the area has become a snapshot's directory. */
export function close(ctx: Context, operation: Operation, also?: () => void): void {
  const { row, intent } = operation;
  ctx.registry.transaction(() => {
    also?.();
    ctx.registry.journal.clear(row.id);
    const snapshot = ctx.registry.snapshots.restorable(row.id);
    const isKept = snapshot && pathsOfSnapshot(row, snapshot).directory === intent.area;
    if (isKept) ctx.requestBackground();
    else if (exists(intent.area)) trash(ctx, intent.area);
  });
  operation.isOpen = false;
}

/** For the moment in which we list a repository's worktrees, change its registrations or settings, or delete a ref. */
export function withRepositoryLock<T>(ctx: Context, row: Row, work: () => Promise<T>): Promise<T> {
  return ctx.registry.leases.withLock(repositoryLock(row.commonDir), ctx.signal, work);
}
