// Taking a live worktree back, or forward, to a checkpoint:
// 1. Lock its index, as git does, so that nobody stages or commits meanwhile.
// 2. Take a checkpoint, so that the rewind can be undone.
// 3. Prepare the files and the objects. Until here the worktree is as it was.
// 4. Change the branch and HEAD, the files, the state of any merge or rebase, and last the index.
// A rewind that is cut short in step 4 is neither finished nor undone later, since someone may have worked on. Both
// states are checkpoints, and endings/rewind.ts says how to reach either.

import { join } from "node:path";
import type { RewindInput } from "../api.ts";
import { withClaim } from "../capacity/claim.ts";
import { type Context, uninterruptible, worktreeGit } from "../context.ts";
import { makePrivateDirectory, newScratchPath } from "../directories.ts";
import { throwIfAborted, toWorktreeError, WorktreeError } from "../errors.ts";
import { withIndexLock } from "../git/index-lock.ts";
import { requireCheckout } from "../inspect/obstacles.ts";
import type { RewindResult } from "../protocol/checkpoints.ts";
import { listSome } from "../protocol/lists.ts";
import type { CheckpointRecord } from "../registry/checkpoints.ts";
import type { RewindIntent } from "../registry/journal.ts";
import type { Row } from "../registry/records.ts";
import {
  checkpointObjectsOf,
  readCheckpointManifest,
  requireCheckpoint,
  toCheckpoint,
} from "../snapshot/checkpoints.ts";
import { itemOf, namesOf } from "../snapshot/item.ts";
import { type FilePlan, type Point, stageFiles, swapFiles } from "../snapshot/rewind-files.ts";
import {
  planRefs,
  rewindGitFiles,
  rewindRefs,
  withObjectsOf,
  writeRewoundIndex,
} from "../snapshot/rewind-git.ts";
import { takeCheckpoint } from "../snapshot/take-checkpoint.ts";
import { type BytePath, toText } from "../system/byte-path.ts";
import { TreeView } from "../system/tree-view.ts";
import { describeWaysOn } from "./endings/rewind.ts";
import { Operation } from "./operation.ts";
import { runOperation, withNamedWorktree } from "./recovery.ts";
import { repairRegistration } from "./repair.ts";

/** Warns of what is not as the target had it, and returns the paths that were left alone. */
function reportLeftAlone(ctx: Context, row: Row, plan: FilePlan, blocked: BytePath[]): string[] {
  const view = new TreeView(row.path);
  const gone = [...plan.wanted.unsaved].filter((path) => !view.stat(path)).map(toText);
  if (gone.length > 0)
    ctx.warnings.push(`These are gone, and no checkpoint saves them: ${listSome(gone.sort())}.`);
  const { leaves, directories } = plan.wanted;
  const inTheWay = [...plan.untouchable].filter((path) => leaves.has(path) || directories.has(path));
  const differing = [...blocked, ...inTheWay].map(toText);
  if (differing.length > 0)
    ctx.warnings.push(
      `Not rewound, because what is there now could not be saved first, or is still being written: ${listSome(differing.sort())}.`,
    );
  return namesOf(
    [...new Set([...plan.untouchable, ...blocked])].flatMap((path) => {
      const stats = view.stat(path);
      return stats ? itemOf(path, "aside", stats) : [];
    }),
  );
}

/** Steps 2 to 4. */
async function rewindLocked(
  ctx: Context,
  operation: Operation<RewindIntent>,
  target: CheckpointRecord,
  replaceIndex: (file: string) => void,
): Promise<RewindResult> {
  const { row, intent } = operation;
  const to: Point = { record: target, manifest: readCheckpointManifest(ctx, target) };
  const message = `before the rewind to ${target.number}`;
  const { record: undo } = await takeCheckpoint(ctx, row, { cause: "rewind", message, rewindsTo: target });
  const from: Point = { record: undo, manifest: readCheckpointManifest(ctx, undo) };

  makePrivateDirectory(intent.scratchDir);
  const git = worktreeGit(ctx, row).with({ alternateDirs: [checkpointObjectsOf(row)] });
  const files = await withClaim(ctx, "snapshot", async (claim) => {
    await claim.require([[intent.scratchDir, to.manifest.bytes]]);
    return stageFiles(ctx, git, from, to, intent.scratchDir);
  });
  const refs = await planRefs(ctx, row, from, to);
  let blocked: BytePath[] = [];
  await withObjectsOf(ctx, row, [from, to], join(intent.scratchDir, "objects"), async () => {
    throwIfAborted(ctx.signal);
    operation.recordStep({
      step: "changing",
      undo: undo.number,
      branches: refs.moves.map(({ name }) => name),
    });
    // The new checkpoint is about to be the only copy of the present state.
    await ctx.registry.syncToDisk();
    const [steady, index] = [uninterruptible(ctx), join(intent.scratchDir, "new-index")];
    await rewindRefs(steady, row, from.manifest.head, refs, `rewind: to checkpoint ${target.number}`);
    blocked = await swapFiles(files, row.path);
    await rewindGitFiles(steady, row, [from, to]);
    await writeRewoundIndex(
      steady,
      row,
      [from, to],
      files.incoming.map(({ path }) => path),
      index,
    );
    replaceIndex(index);
  });
  operation.leaveJournal({ row: { lastActiveAt: ctx.now() } });
  const leftAlone = reportLeftAlone(ctx, row, files, blocked);
  return { to: toCheckpoint(target), undo: toCheckpoint(undo), leftAlone, warnings: ctx.warnings };
}

export function rewind(ctx: Context, { id, number }: RewindInput): Promise<RewindResult> {
  return withNamedWorktree(ctx, id, async (row) => {
    requireCheckout(row);
    const target = requireCheckpoint(ctx, row, number);
    await repairRegistration(ctx, row);
    const scratchDir = newScratchPath(row.root, "rewind");
    const intent: RewindIntent = { verb: "rewind", step: "begun", scratchDir, to: number, since: Date.now() };
    const operation = new Operation(ctx, row, intent);
    operation.begin();
    return runOperation(ctx, operation, () =>
      withIndexLock(row.gitDir, (replaceIndex) => rewindLocked(ctx, operation, target, replaceIndex)),
    ).catch((thrown) => {
      if (operation.intent.step === "begun") throw thrown;
      const { code, message } = toWorktreeError(thrown);
      const hint = `Fix the cause. ${describeWaysOn(operation)}`;
      throw new WorktreeError(code, `The rewind stopped part way: ${message}`, hint, { cause: thrown });
    });
  });
}
