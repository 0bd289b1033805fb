// What keeps a worktree from being landed, or from being removed afterwards.

import { type Context, worktreeGit } from "../context.ts";
import { WorktreeError } from "../errors.ts";
import { REMOTE_BRANCHES } from "../git/commits.ts";
import { ABSENT, diffTrees, GITLINK, pathsOf, readIndexFacts } from "../git/entries.ts";
import { readOperation } from "../git/operation.ts";
import { listStagedMarkers } from "../git/rebase.ts";
import { HEADS } from "../git/refs.ts";
import type { Registration } from "../git/registration.ts";
import { listChanged, listUntracked } from "../git/status.ts";
import { listSome } from "../protocol/lists.ts";
import type { Row } from "../registry/records.ts";
import { type BytePath, toText } from "../system/byte-path.ts";
import { waitForAll } from "../system/tasks.ts";
import { TreeView } from "../system/tree-view.ts";
import type { Target } from "./landing-target.ts";
import { findUnsharedWork } from "./work.ts";

function namePaths(paths: BytePath[]): string {
  return listSome(paths.map(toText));
}

/** A rebase cannot run over edits, and landing without them would pass for landing all of the work. */
export async function requireCommitted(ctx: Context, row: Row): Promise<void> {
  const git = worktreeGit(ctx, row, row.path);
  const operation = readOperation(row.gitDir);
  const [changed, untracked] = await waitForAll([
    listChanged(git),
    listUntracked(git).then((paths) => new Set(paths)),
  ]);
  if (operation) {
    const hint = `Finish it or abort it in ${row.path}, then try again.`;
    throw new WorktreeError("busy", `${row.name} is in the middle of a ${operation}.`, hint);
  }
  const edited = changed.filter((path) => !untracked.has(path));
  if (edited.length === 0) return;
  throw new WorktreeError(
    "uncommitted-changes",
    `${row.name} has changes that are not committed: ${namePaths(edited)}.`,
    `Commit them or discard them in ${row.path}, then try again.`,
  );
}

/** The files that are still in conflict, and those that were staged with the conflict's markers in them. */
export async function listConflicts(ctx: Context, row: Row): Promise<string[]> {
  const git = worktreeGit(ctx, row, row.path);
  const [{ unmerged }, marked] = await waitForAll([readIndexFacts(git), listStagedMarkers(git)]);
  return [...new Set([...pathsOf(unmerged), ...marked])].map(toText);
}

/**
 * Fails if the checkout that has the target has changed a path that the landing writes. git checks that too, but
 * it would bring back a file that the user has deleted.
 */
export async function requireNothingInTheWay(
  ctx: Context,
  { gitDir, path }: Registration,
  target: Target,
  head: string,
): Promise<void> {
  const [git, view] = [ctx.git.with({ gitDir, workTree: path }), new TreeView(path)];
  const [differences, changed] = await waitForAll([
    diffTrees(git, target.tip, head),
    listChanged(git).then((paths) => new Set(paths)),
  ]);
  const inTheWay = differences
    .map(({ before }) => before)
    .filter(({ path, mode }) =>
      mode === ABSENT
        ? changed.has(path) || view.stat(path)?.isDirectory() === false
        : mode !== GITLINK && changed.has(path),
    );
  if (inTheWay.length === 0) return;
  throw new WorktreeError(
    "uncommitted-changes",
    `${target.name} was not moved, because that would overwrite uncommitted changes in ${path}: ${namePaths([...pathsOf(inTheWay)])}.`,
    "Commit, stash or move them, then try again.",
  );
}

/** Says what work a landed worktree still has that is nowhere else, if any. Its snapshot would keep it only for a time. */
export async function describeUnlandedWork(
  ctx: Context,
  row: Row,
  into: string,
): Promise<string | undefined> {
  const git = worktreeGit(ctx, row, row.path);
  const search = { tips: row.ownsBranch ? [HEADS + row.branch] : [], safe: [HEADS + into, REMOTE_BRANCHES] };
  const work = await findUnsharedWork(ctx, git, row.path, search);
  if (!work) return undefined;
  if (work !== "dirty") return `It has commits that were not landed, in a submodule or on ${row.branch}.`;
  const changed = await listChanged(git);
  return changed.length > 0
    ? `It has files that are not committed: ${namePaths(changed)}.`
    : "It has uncommitted changes in a submodule, or in a file that `git status` is told to pass over.";
}
