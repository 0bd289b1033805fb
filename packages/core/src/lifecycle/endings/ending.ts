import type { Context } from "../../context.ts";
import type { Intent } from "../../registry/journal.ts";
import type { Operation } from "../operation.ts";

/**
 * The two ways in which an operation of one verb can end. The same code runs after success, after an error and
 * after a crash, so each way must be able to run again after being killed at any moment.
 */
export interface Ending<I extends Intent> {
  /** Throws if a volume that it needs is not mounted, since "not there" would then be taken for "already done". */
  requireVolumes(operation: Operation<I>): void;
  /** The branches that its gits may have held locks on when they were killed. */
  listBranches(operation: Operation<I>): string[];
  shouldFinish(operation: Operation<I>, ctx: Context): boolean | Promise<boolean>;
  finish(ctx: Context, operation: Operation<I>): Promise<void>;
  /** Frees disk space before it needs any, since a full disk may be why it is undone. */
  undo(ctx: Context, operation: Operation<I>): Promise<void>;
}

export function isCommitted({ intent }: Operation): boolean {
  return ["committed", "set-up", "overruling", "filled"].includes(intent.step);
}
