import { undoHalfWritten } from "../../checkout/half-written.ts";
import { type Context, worktreeGit } from "../../context.ts";
import { clearAbandoned, clearLocksSince, clearSharedLocks } from "../../git/abandoned-locks.ts";
import { moveHead } from "../../git/rebase.ts";
import { readHead } from "../../git/refs.ts";
import { isGitDirectory } from "../../git/repository.ts";
import { requireSource } from "../../inspect/source.ts";
import type { LandIntent } from "../../registry/journal.ts";
import { exists } from "../../system/files.ts";
import type { Operation } from "../operation.ts";
import type { Ending } from "./ending.ts";

/** The lock files that a commit, a rebase or a merge takes in its checkout's git directory. */
const CHECKOUT_LOCKS = [
  "index",
  "HEAD",
  "ORIG_HEAD",
  "REBASE_HEAD",
  "CHERRY_PICK_HEAD",
  "AUTO_MERGE",
  "MERGE_MSG",
  "MERGE_RR",
  "rebase-merge/git-rebase-todo",
].map((name) => `${name}.lock`);

/** A squash that made no commit has left HEAD at the parent, with all the work staged. */
async function undoSquash(ctx: Context, { row, intent }: Operation<LandIntent>): Promise<void> {
  const git = worktreeGit(ctx, row);
  if (isGitDirectory(row.gitDir) && (await readHead(git)).commit === intent.to)
    await moveHead(git, intent.to, intent.from, "land: undo the squash");
}

/** git writes the files first and moves the branch last, so a branch that has not moved may have some of them. */
async function undoForward(ctx: Context, { intent, isRecovered }: Operation<LandIntent>): Promise<void> {
  const { holder, branch, from, to, since } = intent;
  if (!holder || !exists(holder.path) || !isGitDirectory(holder.gitDir)) return;
  // The user's own `git commit` holds the index for as long as its editor is open.
  if (isRecovered) await clearLocksSince(holder.gitDir, CHECKOUT_LOCKS, since);
  const git = ctx.git.with({ gitDir: holder.gitDir, workTree: holder.path });
  const head = await readHead(git);
  if (head.branch === branch && head.commit === from) await undoHalfWritten(ctx, git, holder.path, to);
}

/** A rebase stays as it is, since someone may have worked in it. The next landing takes a checkpoint and ends it. */
async function undoLand(ctx: Context, operation: Operation<LandIntent>): Promise<void> {
  const { row, intent, isRecovered } = operation;
  if (isRecovered) await clearSharedLocks(row.commonDir, intent.since);
  if (isRecovered && intent.step !== "forwarding") await clearAbandoned(row.gitDir, CHECKOUT_LOCKS);
  if (intent.step === "squashing") await undoSquash(ctx, operation);
  if (intent.step === "forwarding") await undoForward(ctx, operation);
  operation.leaveJournal();
}

/** Each step of a landing leaves the journal as it succeeds, so one that is still there is always undone. */
export const landEnding: Ending<LandIntent> = {
  requireVolumes: ({ row }) => requireSource(row),
  listBranches: ({ intent }) => (intent.branch ? [intent.branch] : []),
  shouldFinish: () => false,
  finish: undoLand,
  undo: undoLand,
};
