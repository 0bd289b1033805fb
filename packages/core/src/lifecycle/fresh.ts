// Freeing a name for a new start, without losing the work that has it:
// 1. If the worktree is live, save and remove it.
// 2. Give its record another name, with the path and the branch to go with that. It can then be restored beside the
//    new one. This is one transaction, so a crash leaves it restorable under one name or the other.

import { dirname, join } from "node:path";
import type { CreateInput } from "../api.ts";
import type { Context } from "../context.ts";
import { WorktreeError } from "../errors.ts";
import { HEADS } from "../git/refs.ts";
import type { Repository } from "../git/repository.ts";
import { requireNoDependents } from "../inspect/obstacles.ts";
import { describeLosses } from "../protocol/lists.ts";
import { shortId } from "../protocol/words.ts";
import type { Row } from "../registry/records.ts";
import { readManifest, requireSnapshot } from "../snapshot/manifest.ts";
import { exists } from "../system/files.ts";
import { firstFreeName, stemOf } from "./names.ts";
import { requireOwner } from "./owner.ts";
import { withWorktreeLock } from "./recovery.ts";
import { removeLocked } from "./remove.ts";
import { requireFreeBranch } from "./reserve.ts";
import type { Start } from "./start.ts";
import { requireUnusedBranch } from "./starting-branch.ts";

/** Step 2. The caller holds the lock of this removed worktree. */
function renameRemoved(ctx: Context, row: Row): Row {
  const { records } = ctx.registry;
  // A worktree whose repository lies inside this one knows that only by its path.
  requireNoDependents(ctx, row, { forGood: true });
  const { kept } = readManifest(ctx, row, requireSnapshot(ctx, row)).branch;
  const folder = dirname(row.path);
  return ctx.registry.transaction(() => {
    const name = firstFreeName(
      `${stemOf(row.name)}-old`,
      (other) => records.named(row.commonDir, other) !== undefined || exists(join(folder, other)),
    );
    const isBranchGone = row.ownsBranch && !kept && row.branch.endsWith(row.name);
    return records.update(row, {
      name,
      // An adopted worktree lies where its user put it, which is not where the new one goes.
      path: dirname(folder) === row.root ? join(folder, name) : row.path,
      branch: isBranchGone ? row.branch.slice(0, -row.name.length) + name : row.branch,
    });
  });
}

/**
 * A fresh start may be asked for from inside the worktree that it replaces, or be based on its branch, and both are
 * about to go. Returns the same request in terms that will last, or undefined if it is so already.
 */
export function detachFromReplaced(
  row: Row,
  repo: Repository,
  input: CreateInput,
  baseCommit: string | undefined,
): CreateInput | undefined {
  const isInside = repo.sourceRoot === row.path;
  const [baseName] = input.baseRef?.replace(HEADS, "").split(/[~^@]/) ?? [];
  const losesBase =
    baseCommit && (baseName === row.branch || (isInside && ["HEAD", ""].includes(baseName ?? "")));
  if (!isInside && !losesBase) return undefined;
  const source = row.sourceRoot !== row.path && exists(row.sourceRoot) ? row.sourceRoot : repo.repoRoot;
  return { ...input, ...(isInside && { repoRoot: source }), ...(losesBase && { baseRef: baseCommit }) };
}

/** The caller holds the worktree's lock. */
async function freeName(
  ctx: Context,
  row: Row,
  { owner, branch, runSetup, takeNameFrom }: CreateInput,
): Promise<void> {
  if (row.id !== takeNameFrom || row.state !== "removed") requireOwner(row, owner);
  const removal = { keepBranch: branch === row.branch, runTeardown: runSetup === true };
  const result = await removeLocked(ctx, row, { ...removal, reason: "manual-delete" });
  if (!result.removed) {
    const message = `${row.name} could not be saved, so it stays as it is: ${result.snapshotError}`;
    throw new WorktreeError(
      "snapshot-failed",
      message,
      "Fix the cause and try again, or choose another name.",
    );
  }
  const { name } = renameRemoved(ctx, ctx.registry.records.get(row.id) ?? row);
  ctx.warnings.push(
    ...describeLosses(result),
    `The earlier ${row.name} is saved as ${name}. To get it back: openclaw-worktrees restore ${shortId(row.id)}`,
  );
}

/** Frees the name, unless the new worktree could not have its branch. */
export async function makeWayForFresh(
  ctx: Context,
  repo: Repository,
  { id, name, path }: Row,
  input: CreateInput,
  start: Start,
): Promise<void> {
  const { branch } = input;
  if (branch && start.branch?.isNew === false) await requireUnusedBranch(repo, branch, { except: path });
  else if (branch) await requireFreeBranch(repo, { branch, ownsBranch: false });
  await withWorktreeLock(ctx, id, async (row) => row?.name === name && freeName(ctx, row, input));
}
