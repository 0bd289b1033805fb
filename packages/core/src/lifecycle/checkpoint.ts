import type { CheckpointInput } from "../api.ts";
import type { Context } from "../context.ts";
import { WorktreeError } from "../errors.ts";
import { requireCheckout } from "../inspect/obstacles.ts";
import type { CheckpointResult } from "../protocol/checkpoints.ts";
import { MAX_CHECKPOINT_MESSAGE } from "../protocol/limits.ts";
import { toCheckpoint } from "../snapshot/checkpoints.ts";
import { namesOf } from "../snapshot/item.ts";
import { deleteUnfinishedCheckpoints } from "../snapshot/prune-checkpoints.ts";
import { takeCheckpoint } from "../snapshot/take-checkpoint.ts";
import type { CleanupPass } from "./cleanup-pass.ts";
import { withNamedWorktree } from "./recovery.ts";
import { repairRegistration } from "./repair.ts";

export function checkpoint(ctx: Context, input: CheckpointInput): Promise<CheckpointResult> {
  const { id, cause = "manual", ifChanged } = input;
  const message = input.message?.trim() || undefined;
  if (message && message.length > MAX_CHECKPOINT_MESSAGE) {
    const text = `A checkpoint's message has at most ${MAX_CHECKPOINT_MESSAGE} characters, and this has ${message.length}.`;
    throw new WorktreeError("invalid-argument", text, "Shorten it.");
  }
  return withNamedWorktree(ctx, id, async (row) => {
    requireCheckout(row);
    await repairRegistration(ctx, row);
    const { record, isNew, notSaved } = await takeCheckpoint(ctx, row, { cause, message, ifChanged });
    if (isNew) ctx.registry.records.update(row, { lastActiveAt: ctx.now() });
    return { ...toCheckpoint(record), isNew, notSaved: namesOf(notSaved), warnings: ctx.warnings };
  });
}

/** Cleanup's part: deletes what is left of checkpoints whose process died. */
export async function deleteInterruptedCheckpoints(ctx: Context, pass: CleanupPass): Promise<void> {
  for (const { worktreeId } of ctx.registry.checkpoints.unfinished()) {
    // A checkpoint that is being taken right now is nothing to report.
    if (ctx.registry.leases.isLocked(worktreeId)) continue;
    await pass.ifUnlocked("recovery", worktreeId, async () => {
      const row = pass.readRow(worktreeId);
      if (row) await deleteUnfinishedCheckpoints(ctx, row);
      pass.result.orphansDeleted++;
    });
  }
}
