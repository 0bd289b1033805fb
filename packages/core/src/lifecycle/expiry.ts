// Snapshots end in two ways: by age, in cleanup, or because someone purges them.

import type { PurgeInput } from "../api.ts";
import { RETENTION_MS } from "../config/limits.ts";
import type { Context } from "../context.ts";
import { deleteIfUnused, newScratchPath } from "../directories.ts";
import { messageOf, WorktreeError } from "../errors.ts";
import { clearAbandoned } from "../git/abandoned-locks.ts";
import { findExpired } from "../inspect/expired.ts";
import { findWorktree } from "../inspect/find.ts";
import { requireNoDependents } from "../inspect/obstacles.ts";
import { requireNoWorktreesOfSnapshot } from "../inspect/outside-worktrees.ts";
import { hasSource, requireRoot, sourceUnavailable } from "../inspect/source.ts";
import type { PurgeResult } from "../protocol/results.ts";
import { shortId } from "../protocol/words.ts";
import type { Row } from "../registry/records.ts";
import { measureSnapshot, pathsOfSnapshot } from "../snapshot/directory.ts";
import { requireSnapshot, snapshotRefOf } from "../snapshot/manifest.ts";
import type { CleanupPass } from "./cleanup-pass.ts";
import { deleteUnusedEmptySources } from "./empty-source.ts";
import { deleteSnapshotRef, deleteSnapshots } from "./endings/expire.ts";
import { Operation } from "./operation.ts";
import { runOperation, withWorktreeLock } from "./recovery.ts";

async function deleteForGood(ctx: Context, row: Row): Promise<void> {
  requireRoot(row);
  requireNoDependents(ctx, row, { forGood: true });
  const snapshot = ctx.registry.snapshots.restorable(row.id);
  if (snapshot) await requireNoWorktreesOfSnapshot(ctx, row, snapshot);
  const scratchDir = newScratchPath(row.root, `expire-${row.name}`);
  const operation = new Operation(ctx, row, { verb: "expire", step: "committed", scratchDir });
  await runOperation(ctx, operation, async () => operation.begin({ row: { state: "dropped" } }));
}

/** Returns once the disk space is free. */
export function purge(ctx: Context, input: PurgeInput): Promise<PurgeResult> {
  const { id, name } = findWorktree(ctx, input.id);
  return withWorktreeLock(ctx, id, async (row) => {
    // A purge that was interrupted has just been finished.
    if (!row) return { id, name, keptBytes: 0, warnings: ctx.warnings };
    if (input.removedAt !== undefined && input.removedAt !== row.removedAt) {
      const message = `${name} was restored after it was listed, so it was not purged.`;
      throw new WorktreeError("changed", message, "Look at what it holds now, then confirm again.");
    }
    if (row.state !== "removed") {
      const hint = `Remove it first: openclaw-worktrees remove ${shortId(id)}`;
      throw new WorktreeError("not-removed", `${name} has not been removed, so it was not purged.`, hint);
    }
    const snapshot = requireSnapshot(ctx, row);
    const { keptBytes } = await measureSnapshot(ctx, row, snapshot);
    const hadSource = hasSource(row);
    await deleteForGood(ctx, row);
    if (!hadSource)
      ctx.warnings.push(
        `${row.repoRoot} is not there. If it comes back, it will still have ${snapshotRefOf(row)}.`,
      );
    const { directory } = pathsOfSnapshot(row, snapshot);
    await deleteIfUnused(ctx, { path: directory, holder: null }).catch((error) => {
      ctx.warnings.push(
        `Part of ${directory} could not be deleted, so delete it yourself: ${messageOf(error)}`,
      );
    });
    await deleteUnusedEmptySources(ctx, (error) => ctx.warnings.push(messageOf(error)));
    return { id, name, keptBytes, warnings: ctx.warnings };
  });
}

/** A missing repository may be on a volume that is mounted again later, so expiry waits for it. */
function requireReachable(ctx: Context, row: Row): void {
  if (!hasSource(row) && !ctx.registry.records.removedAround(row)) throw sourceUnavailable(row);
  requireRoot(row);
}

/** A ref that outlived its restore would keep old work, and any secret in it, in the repository for ever. */
async function expireRestored(ctx: Context, row: Row): Promise<void> {
  await clearAbandoned(row.commonDir, [`${snapshotRefOf(row)}.lock`]);
  await deleteSnapshotRef(ctx, row);
  ctx.registry.records.update(row, { snapshotRef: undefined });
  await deleteSnapshots(ctx, row);
}

export async function expireSnapshots(ctx: Context, pass: CleanupPass): Promise<void> {
  const { journal, snapshots } = ctx.registry;
  for (const { id } of findExpired(ctx).filter((row) => pass.may("expire", row.id))) {
    await pass.ifUnlocked("retention", id, async () => {
      const row = pass.readRow(id);
      // It may have been restored or removed again since we read the list.
      const takenAt = row?.removedAt ?? snapshots.ofWorktree(id).at(-1)?.createdAt ?? Infinity;
      if (!row || journal.get(id) || ctx.now() - takenAt <= RETENTION_MS) return;
      requireReachable(ctx, row);
      if (!pass.dryRun) await (row.state === "live" ? expireRestored : deleteForGood)(ctx, row);
      pass.result.snapshotsPruned++;
      pass.result.actions.push({ id, name: row.name, reason: "expired" });
    });
  }
}
