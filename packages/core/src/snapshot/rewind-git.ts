// Taking a live worktree's branch, HEAD, index and unfinished operation from one checkpoint to another.

import { cpSync } from "node:fs";
import { join } from "node:path";
import { type Context, repositoryGit, worktreeGit } from "../context.ts";
import { ABSENT, pathsOf, writeEntries } from "../git/entries.ts";
import { writeTag } from "../git/objects.ts";
import { installPacks, objectsOf, writePack } from "../git/packs.ts";
import { resetIndex } from "../git/read-tree.ts";
import {
  branchInTheWay,
  changeOwnReftable,
  deleteRef,
  HEADS,
  type Head,
  moveRef,
  readAllHeads,
  readBranchesAround,
} from "../git/refs.ts";
import { setHead } from "../git/registration.ts";
import type { Row } from "../registry/records.ts";
import { type BytePath, below } from "../system/byte-path.ts";
import { exists } from "../system/files.ts";
import { waitForAll } from "../system/tasks.ts";
import { deleteEntry } from "../system/trees.ts";
import { applyGitFiles } from "./apply-files.ts";
import { applyIndex } from "./apply-index.ts";
import { findLastingTips } from "./checkpoint-packs.ts";
import { checkpointObjectsOf } from "./checkpoints.ts";
import type { Point } from "./rewind-files.ts";

/** Without `from` the branch is made, and without `to` it is deleted, since it had no commit yet. */
interface BranchMove {
  name: string;
  from?: string;
  to?: string;
}

export interface RefPlan {
  moves: BranchMove[];
  /** Absent if HEAD is to stay as it is. */
  head?: Head;
}

/**
 * A branch is moved only if the new checkpoint has its tip, which makes that move one that can be undone, and if no
 * other checkout has it. Otherwise HEAD goes to the commit alone.
 */
export async function planRefs(ctx: Context, row: Row, from: Point, to: Point): Promise<RefPlan> {
  const [now, { head, branch: own }] = [from.manifest, to.manifest];
  // The worktree's own branch may have been renamed since.
  const onBranch = head.branch === own.name ? row.branch : head.branch;
  const wanted = new Map<string, string | undefined>();
  if (own.tip && (row.ownsBranch || !onBranch)) wanted.set(row.branch, own.tip);
  if (onBranch) wanted.set(onBranch, head.commit);

  const git = repositoryGit(ctx, row);
  const [tips, heads] = await waitForAll([
    readBranchesAround(git, [row.branch, onBranch ?? row.branch]),
    readAllHeads(git),
  ]);
  const isElsewhere = (name: string): boolean =>
    name !== now.head.branch && heads.some(({ branch }) => branch === name);
  const mayMove = (name: string): boolean =>
    tips.has(name) ? name === now.head.branch || name === now.branch.name : !branchInTheWay(tips, name);
  const all = [...wanted].map(([name, tip]) => ({ name, from: tips.get(name), to: tip }));
  const possible = all.filter(({ name, from, to }) => !isElsewhere(name) && (from === to || mayMove(name)));
  const moves = possible.filter(({ from, to }) => from !== to);
  if (!onBranch || possible.some(({ name }) => name === onBranch))
    return { moves, head: { ...head, branch: onBranch } };
  ctx.warnings.push(
    `The branch ${onBranch} has moved on or is in other use, so it was left as it is. ${head.commit ? "HEAD is detached." : "So was HEAD."}`,
  );
  return { moves, head: head.commit ? { commit: head.commit } : undefined };
}

/**
 * Gives the repository the target's commits and staged versions, which a `git gc` may have deleted since. They are
 * safe from the next one once `work` has made HEAD and the index name them.
 */
export async function withObjectsOf(
  ctx: Context,
  row: Row,
  [from, to]: [Point, Point],
  objectDir: string,
  work: () => Promise<void>,
): Promise<void> {
  const alternateDirs = [checkpointObjectsOf(row), objectsOf(row.commonDir)];
  const git = repositoryGit(ctx, row).with({ objectDir, alternateDirs });
  const present = [...(await findLastingTips(ctx, row)), ...[from.manifest.head.commit ?? []].flat()];
  // The parents of a checkpoint's commit reach all of that, and none of its uncommitted files.
  await writePack(git, objectDir, [`${to.manifest.commit}^@`], present);
  await installPacks([objectDir], row.commonDir, work);
}

export async function rewindRefs(
  ctx: Context,
  row: Row,
  now: Head,
  plan: RefPlan,
  reason: string,
): Promise<void> {
  const { moves, head } = plan;
  const git = worktreeGit(ctx, row);
  for (const { name, from, to } of moves)
    await (to ? moveRef(git, HEADS + name, from, to, reason) : deleteRef(git, HEADS + name, from));
  if (head && (head.branch !== now.branch || (!head.branch && head.commit !== now.commit)))
    await setHead(git, head);
}

/**
 * Writes the target's index to `indexFile`. It starts from the present one, so that git need not read the files that
 * have stayed the same. The `written` files must be in place.
 */
export async function writeRewoundIndex(
  ctx: Context,
  row: Row,
  [from, to]: [Point, Point],
  written: BytePath[],
  indexFile: string,
): Promise<void> {
  const git = worktreeGit(ctx, row, row.path).with({ indexFile });
  if (exists(join(row.gitDir, "index")))
    cpSync(join(row.gitDir, "index"), indexFile, { preserveTimestamps: true });
  const { assumeUnchanged, skipWorktree, intentToAdd, base } = from.manifest;
  // An entry that stays keeps its flags, and the size of its old file, from which alone git would call it modified.
  const outdated = [...assumeUnchanged, ...skipWorktree, ...pathsOf(intentToAdd), ...written];
  await writeEntries(
    git,
    outdated.map((path) => ({ path, mode: ABSENT, oid: base.commit })),
  );
  await resetIndex(git, to.manifest.base.commit);
  await applyIndex(ctx, git, to.manifest, { keepStaged: true, needsRefresh: true });
}

/** The git directory's own files hold an unfinished merge or rebase, and the patterns of a sparse checkout. */
export async function rewindGitFiles(ctx: Context, row: Row, [from, to]: [Point, Point]): Promise<void> {
  const list = ({ record }: Point): BytePath[] =>
    [...ctx.registry.saved.entries(record, "directory", "file", "link")]
      .filter(({ location }) => location === "git")
      .map(({ path }) => path);
  const wanted = new Set(list(to));
  for (const path of list(from)) if (!wanted.has(path)) await deleteEntry(below(row.gitDir, path));
  for (const tag of to.manifest.tags) await writeTag(worktreeGit(ctx, row), tag);
  await applyGitFiles(ctx, row, to.record);
  // With a reftable, CHERRY_PICK_HEAD and its like are not among those files.
  await changeOwnReftable(worktreeGit(ctx, row), from.manifest.reftable?.refs, to.manifest.reftable?.refs);
}
