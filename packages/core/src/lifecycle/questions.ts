import type { Context } from "../context.ts";
import { readCurrent } from "../inspect/source.ts";
import type { Row } from "../registry/records.ts";
import { withWorktreeLock } from "./recovery.ts";

/**
 * Locks a worktree for a question about its removal, without putting on record that its repository has moved.
 * The answer must be that of the next removal, which would first wait for an open operation or recover it.
 */
export function withLockForQuestion<T>(
  ctx: Context,
  id: string,
  work: (row: Row | undefined) => Promise<T>,
): Promise<T> {
  const { journal, leases } = ctx.registry;
  if (journal.get(id)) return withWorktreeLock(ctx, id, work);
  return leases.withLock(id, ctx.signal, () => work(readCurrent(ctx, id)));
}
