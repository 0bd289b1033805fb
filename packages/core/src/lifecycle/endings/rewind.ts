import { join } from "node:path";
import type { Context } from "../../context.ts";
import { clearAbandoned, clearLocksSince, clearSharedLocks } from "../../git/abandoned-locks.ts";
import { INDEX_LOCK } from "../../git/index-lock.ts";
import { endInstall } from "../../git/packs.ts";
import { requireSource } from "../../inspect/source.ts";
import { shortId } from "../../protocol/words.ts";
import type { RewindIntent } from "../../registry/journal.ts";
import { listIfPresent } from "../../system/files.ts";
import { TreeWriter } from "../../system/tree-writer.ts";
import type { Operation } from "../operation.ts";
import type { Ending } from "./ending.ts";

/** What to do about a rewind that has changed only a part of the worktree. */
export function describeWaysOn({ row, intent }: Operation<RewindIntent>): string {
  const command = `openclaw-worktrees rewind ${shortId(row.id)}`;
  return `To finish it, run "${command} ${intent.to}", and to undo it, "${command} ${intent.undo}".`;
}

/** Clears away the rewind's own leftovers. The worktree stays as it is, since someone may have worked in it. */
async function endRewind(ctx: Context, operation: Operation<RewindIntent>): Promise<void> {
  const { row, intent, isRecovered } = operation;
  endInstall(join(intent.scratchDir, "objects"), row.commonDir);
  if (intent.step === "changing") await new TreeWriter(row.path).deleteTemporary();
  // The user's own `git commit` holds the index for as long as its editor is open.
  if (isRecovered) await clearLocksSince(row.gitDir, [INDEX_LOCK], intent.since);
  if (isRecovered && intent.step === "changing") {
    await clearSharedLocks(row.commonDir, intent.since);
    const locks = listIfPresent(row.gitDir).filter((name) => name.endsWith(".lock") && name !== INDEX_LOCK);
    await clearAbandoned(row.gitDir, locks);
    ctx.warnings.push(`An earlier rewind of ${row.name} was cut short. ${describeWaysOn(operation)}`);
  }
  operation.leaveJournal();
}

/** A rewind that succeeds leaves the journal itself. */
export const rewindEnding: Ending<RewindIntent> = {
  requireVolumes: ({ row }) => requireSource(row),
  listBranches: ({ intent }) => intent.branches ?? [],
  shouldFinish: () => false,
  finish: endRewind,
  undo: endRewind,
};
