import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { treeIn } from "../areas.ts";
import { type Context, repositoryGit } from "../context.ts";
import { toWorktreeError, WorktreeError } from "../errors.ts";
import { replaceBranchConfig } from "../git/branch-config.ts";
import { bearsMark, checkedOutBranches, deleteRef, HEADS, resolveCommit, setRef } from "../git/refs.ts";
import { claimedGitDir, clearGitLock, unregister } from "../git/registration.ts";
import { findSource } from "../inspect/source.ts";
import { snapshotRefOf } from "../snapshot/manifest.ts";
import { exists } from "../system/files.ts";
import { deleteTree, moveEntry } from "../system/trees.ts";
import { deleteSnapshots } from "./finish.ts";
import { close, markOf, type Operation, withRepositoryLock } from "./operation.ts";
import { putBack, removeIfEmpty } from "./place.ts";

// Each undo can be run again after a crash at any moment. They free disk space before they need any.

async function unmakeCheckout(ctx: Context, operation: Operation): Promise<void> {
  const { row, intent } = operation;
  // A git that outlived its killed parent may still be writing here; what it leaves goes to the trash.
  await deleteTree(intent.area).catch(() => {});
  const git = repositoryGit(ctx, row);
  await withRepositoryLock(ctx, row, async () => {
    await unregister(row);
    for (const { name, tip } of intent.branches ?? []) {
      if (!(await bearsMark(git, name, tip, markOf(operation))) || (await checkedOutBranches(git)).has(name))
        continue;
      await replaceBranchConfig(git, name, []);
      await deleteRef(git, HEADS + name);
    }
    removeIfEmpty(dirname(row.gitDir));
  });
}

/** Whether the checkout of an unfinished create is at its path. */
export function isPublished({ row, intent }: Operation): boolean {
  return intent.step === "setup" || (intent.step === "published" && claimedGitDir(row.path) === row.gitDir);
}

export async function undoCreate(ctx: Context, operation: Operation): Promise<void> {
  const { row, intent } = operation;
  if (isPublished(operation) && exists(row.path) && !exists(treeIn(intent.area))) {
    mkdirSync(intent.area, { recursive: true });
    moveEntry(row.path, treeIn(intent.area));
  }
  await unmakeCheckout(ctx, operation);
  removeIfEmpty(dirname(row.path));
  close(ctx, operation, () => ctx.registry.records.delete(row.id));
}

export async function undoRestore(ctx: Context, operation: Operation): Promise<void> {
  await unmakeCheckout(ctx, operation);
  close(ctx, operation);
}

export async function undoRemove(ctx: Context, operation: Operation): Promise<void> {
  const { row, intent } = operation;
  try {
    putBack(ctx, operation);
  } catch (cause) {
    const { code, message, hint } = toWorktreeError(cause);
    const whereabouts = `The checkout is safe in ${treeIn(intent.area)}, and the next command puts it back.`;
    throw new WorktreeError(code, `${message}. ${whereabouts}`, hint, { cause });
  }
  await deleteTree(intent.area);
  clearGitLock(row.gitDir);
  if (intent.registers) await withRepositoryLock(ctx, row, () => unregister(row));
  await deleteSnapshots(
    ctx,
    ctx.registry.snapshots.ofWorktree(row.id).filter(({ id }) => id === intent.snapshotId),
  );
  if (intent.step === "held" && findSource(ctx, row)) {
    const [git, ref] = [repositoryGit(ctx, row), snapshotRefOf(row)];
    if ((await resolveCommit(git, ref)) !== intent.previousSnapshot) {
      await (intent.previousSnapshot
        ? setRef(git, ref, intent.previousSnapshot)
        : withRepositoryLock(ctx, row, () => deleteRef(git, ref)));
    }
  }
  close(ctx, operation);
}
