import type { Context } from "../../context.ts";
import { treeIn } from "../../directories.ts";
import { clearGitLock } from "../../git/registration.ts";
import { requireRoot, requireSource } from "../../inspect/source.ts";
import type { RestoreIntent } from "../../registry/journal.ts";
import type { Snapshot } from "../../registry/snapshots.ts";
import { applyDirectoryModes } from "../../snapshot/apply-files.ts";
import { bringBack } from "../../snapshot/aside.ts";
import { hasSetAside, pathsOfSnapshot, trashSnapshotDirectory } from "../../snapshot/directory.ts";
import { relinkSubmodules, unlockInnerWorktrees } from "../../snapshot/inner-repositories.ts";
import { bringBackLateWrites, findLateWrites } from "../../snapshot/late-writes.ts";
import { requireSnapshot } from "../../snapshot/manifest.ts";
import { exists } from "../../system/files.ts";
import { deleteEntry, moveEntry } from "../../system/trees.ts";
import { leaveFormerPath } from "../former-path.ts";
import { undoMaterialize } from "../materialize.ts";
import type { Operation } from "../operation.ts";
import { keepReplacedFiles, overruleSetup, takeBackFromSetup } from "../overrule.ts";
import { moveBackIntoPlace } from "../place.ts";
import { warnOfMissing } from "../rebuild.ts";
import { type Ending, isCommitted } from "./ending.ts";

type Restore = Operation<RestoreIntent>;

/** Moves what was set aside into the checkout, and the checkout to its path. */
async function completeCheckout(ctx: Context, operation: Restore, snapshot: Snapshot): Promise<void> {
  const { row, intent } = operation;
  const [keptWhole, tree] = [pathsOfSnapshot(row, snapshot).checkout, treeIn(intent.scratchDir)];
  if (intent.reusesTree && exists(keptWhole)) moveEntry(keptWhole, tree);
  const isFilled = intent.step === "filled";
  if (!isFilled) await takeBackFromSetup(ctx, operation, snapshot);
  // With no checkout in the scratch directory, an earlier attempt has already moved it to its path.
  if (!exists(tree)) return;
  if (!isFilled) {
    await overruleSetup(ctx, operation, snapshot);
    await bringBack(ctx, row, snapshot, tree, intent.inPlace);
    await keepReplacedFiles(ctx, operation);
    await leaveFormerPath(ctx, row, snapshot, tree);
  }
  const lateWrites = await findLateWrites(ctx, row, snapshot);
  if (lateWrites.length > 0) {
    operation.recordStep({ step: "filled" });
    await bringBackLateWrites(ctx, lateWrites, tree);
  }
  await applyDirectoryModes(ctx, snapshot, tree);
  moveBackIntoPlace(ctx, operation);
}

async function finishRestore(ctx: Context, operation: Restore): Promise<void> {
  const snapshot = requireSnapshot(ctx, operation.row);
  await completeCheckout(ctx, operation, snapshot);
  await relinkSubmodules(ctx, operation.row, snapshot);
  if (hasSetAside(ctx, snapshot)) unlockInnerWorktrees(operation.row);
  warnOfMissing(ctx, operation.row, operation.intent.rebuilds?.caches ?? []);
  await deleteEntry(operation.intent.scratchDir);
  clearGitLock(operation.row.gitDir);
  operation.leaveJournal({
    row: { state: "live", removedAt: undefined, runEndCleanup: undefined, lastActiveAt: ctx.now() },
    also() {
      trashSnapshotDirectory(ctx, operation.row, snapshot);
      ctx.registry.snapshots.update(snapshot.id, { state: "restored" });
    },
  });
}

/** Nothing has left the snapshot before the point of no return, so an undo only deletes the new checkout. */
async function undoRestore(ctx: Context, operation: Restore): Promise<void> {
  await undoMaterialize(ctx, operation);
  operation.leaveJournal();
}

export const restoreEnding: Ending<RestoreIntent> = {
  requireVolumes(operation) {
    requireSource(operation.row);
    if (isCommitted(operation)) requireRoot(operation.row);
  },
  listBranches: ({ intent }) => intent.branches?.map(({ name }) => name) ?? [],
  shouldFinish: isCommitted,
  finish: finishRestore,
  undo: undoRestore,
};
