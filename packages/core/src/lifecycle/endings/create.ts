import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { type Context, worktreeGit } from "../../context.ts";
import { treeIn } from "../../directories.ts";
import { HEADS } from "../../git/refs.ts";
import { claimedGitDir, clearGitLock } from "../../git/registration.ts";
import { listUnindexed } from "../../git/status.ts";
import { hasCheckout } from "../../inspect/record.ts";
import { requireSource } from "../../inspect/source.ts";
import { findUnsharedWork } from "../../inspect/work.ts";
import type { CreateIntent } from "../../registry/journal.ts";
import type { Row } from "../../registry/records.ts";
import { isWithin } from "../../system/byte-path.ts";
import { exists } from "../../system/files.ts";
import { deleteEntry, moveEntry } from "../../system/trees.ts";
import { undoMaterialize } from "../materialize.ts";
import type { Operation } from "../operation.ts";
import { removeIfEmpty } from "../place.ts";
import type { Ending } from "./ending.ts";

type Create = Operation<CreateIntent>;

function isAtItsPath({ row, intent }: Create): boolean {
  return intent.step === "setup" || (intent.step === "published" && claimedGitDir(row.path) === row.gitDir);
}

/**
 * A checkout whose setup was cut short is listed as such, so it stays for its setup to be run again. Of any other,
 * nobody was told, but it has stood at its path since the crash, and stays if someone has used it.
 */
async function staysAfterCrash(operation: Create, ctx: Context): Promise<boolean> {
  const { row } = operation;
  if (!operation.isRecovered || !isAtItsPath(operation) || !hasCheckout(row)) return false;
  if (operation.intent.step === "setup") return true;
  const git = worktreeGit(ctx, row, row.path);
  try {
    const safe = [row.pristine?.commit ?? row.baseCommit];
    if (await findUnsharedWork(ctx, git, row.path, { tips: [HEADS + row.branch], safe })) return true;
    // An undo takes no snapshot, so here ignored files count as work too.
    const provisioned = await ctx.registry.provisioned.read(row.id);
    return (await listUnindexed(git)).some((path) => !isWithin(provisioned, path));
  } catch {
    // What git cannot read may hold anything.
    return true;
  }
}

export async function finishCreate(operation: Create, setup: Row["setup"]): Promise<void> {
  await deleteEntry(operation.intent.scratchDir);
  clearGitLock(operation.row.gitDir);
  operation.leaveJournal({ row: { state: "live", setup } });
}

async function undoCreate(ctx: Context, operation: Create): Promise<void> {
  const { row, intent } = operation;
  if (isAtItsPath(operation) && exists(row.path) && !exists(treeIn(intent.scratchDir))) {
    mkdirSync(intent.scratchDir, { recursive: true });
    moveEntry(row.path, treeIn(intent.scratchDir));
  }
  await undoMaterialize(ctx, operation);
  removeIfEmpty(dirname(row.path));
  operation.leaveJournal({ also: () => ctx.registry.records.delete(row.id) });
}

/** A create that succeeds calls `finishCreate` itself. Any other is undone, unless a crash left a checkout to keep. */
export const createEnding: Ending<CreateIntent> = {
  requireVolumes: ({ row }) => requireSource(row),
  listBranches: ({ intent }) => intent.branches?.map(({ name }) => name) ?? [],
  shouldFinish: staysAfterCrash,
  finish: (_, operation) => finishCreate(operation, operation.row.setup),
  undo: undoCreate,
};
