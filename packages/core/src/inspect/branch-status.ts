// How far each worktree's HEAD is ahead of and behind its base branch, and whether it is pushed or merged.
// Worktrees that share a repository and a base ref are read as one batch, by one walk of the history.

import { type Context, repositoryGit, worktreeGit } from "../context.ts";
import { hasCode, messageOf } from "../errors.ts";
import { countCommits } from "../git/commits.ts";
import { compareEach, countEachUnpushed, type Divergence } from "../git/history.ts";
import {
  HEADS,
  readAllHeads,
  readFullName,
  readHead,
  resolveCommit,
  type WorktreeHead,
} from "../git/refs.ts";
import type { Git } from "../git/run.ts";
import type { WorktreeDetails } from "../protocol/inspection.ts";
import type { Row } from "../registry/records.ts";
import { readManifest, requireSnapshot } from "../snapshot/manifest.ts";
import { withSnapshotObjects } from "../snapshot/objects.ts";
import { onAllCores, waitForAll } from "../system/tasks.ts";
import { findContained } from "./merged.ts";

/** This keeps a command line short, and the counting for a batch quick. */
const BATCH_WORKTREES = 100;

export type BranchStatus = Pick<WorktreeDetails, "ahead" | "behind" | "merged" | "unpushedCommits" | "error">;

type Batch = [Row, ...Row[]];
type HeadsOf = (row: Row) => Promise<WorktreeHead[]>;

export function toFailure(error: unknown): { error: string } {
  if (hasCode(error, "aborted")) throw error;
  return { error: messageOf(error) };
}

/**
 * The commits to compare a worktree with: the tip of its base branch, then that of the branch's upstream. For a
 * base that is no branch, they are the tips of the default branch.
 */
export async function findTargets(git: Git, { baseRef, baseCommit }: Row): Promise<string[]> {
  const ref = await readFullName(git, baseRef);
  const isBranch = /^refs\/(heads|remotes)\//.test(ref);
  const names = isBranch ? [ref] : ["refs/remotes/origin/HEAD", "HEAD"];
  if (ref.startsWith(HEADS)) names.push(`${ref.slice(HEADS.length)}@{upstream}`);
  const commits = await waitForAll(names.map((name) => resolveCommit(git, name)));
  const targets = [...new Set(commits.filter((commit) => commit !== undefined))];
  return targets.length > 0 ? targets : [baseCommit];
}

/** Lists each repository's worktrees once, however many batches it has. */
function shareHeadLists(ctx: Context): HeadsOf {
  const lists = new Map<string, Promise<WorktreeHead[]>>();
  return (row) => {
    const list = lists.get(row.commonDir) ?? readAllHeads(repositoryGit(ctx, row)).catch(() => []);
    lists.set(row.commonDir, list);
    return list;
  };
}

/** The commit that a worktree's HEAD is at, or was at when it was removed. */
async function findTip(ctx: Context, row: Row, headsOf: HeadsOf): Promise<string | undefined> {
  if (row.state !== "live") return readManifest(ctx, row, requireSnapshot(ctx, row)).head.commit;
  const [listed, ...others] = (await headsOf(row)).filter(({ path }) => path === row.path);
  // The list is no help when git has the worktree at another path, or has two at this one.
  return (listed && others.length === 0 ? listed : await readHead(worktreeGit(ctx, row))).commit;
}

async function compareWithTarget(
  git: Git,
  tips: string[],
  target: string,
): Promise<{ divergences: Divergence[]; contained: Set<string> }> {
  const divergences = await compareEach(git, tips, target);
  return { divergences, contained: await findContained(git, divergences, target) };
}

/** A worktree that has not committed anything is contained in its base too, but has not been merged. */
async function hasOwnCommits(git: Git, row: Row, tip: string): Promise<boolean> {
  return tip !== row.baseCommit && (await countCommits(git, [tip], [row.baseCommit])) > 0;
}

/**
 * A removed worktree may have its commits only in its snapshot's pack. That fails its batch, so git is given the
 * pack once the worktree is in a batch of its own.
 */
function gitForBatch(ctx: Context, [row, ...others]: Batch): Git {
  const snapshot = others.length === 0 ? ctx.registry.snapshots.restorable(row.id) : undefined;
  return snapshot ? withSnapshotObjects(repositoryGit(ctx, row), row, snapshot) : repositoryGit(ctx, row);
}

async function readBatch(
  ctx: Context,
  batch: Batch,
  headsOf: HeadsOf,
): Promise<[id: string, BranchStatus][]> {
  const positions: { row: Row; tip: string }[] = [];
  for (const row of batch) {
    const tip = await findTip(ctx, row, headsOf);
    if (tip) positions.push({ row, tip });
  }
  if (positions.length === 0) return [];
  const git = gitForBatch(ctx, batch);
  const tips = [...new Set(positions.map(({ tip }) => tip))];
  const compareWithAll = (targets: string[]) =>
    waitForAll(targets.map((target) => compareWithTarget(git, tips, target)));
  const [unpushed, comparisons] = await waitForAll([
    countEachUnpushed(git, tips),
    findTargets(git, batch[0]).then(compareWithAll),
  ]);
  return onAllCores(positions, async ({ row, tip }) => {
    const index = tips.indexOf(tip);
    const { ahead, behind } = comparisons[0]?.divergences[index] ?? {};
    const merged =
      comparisons.some(({ contained }) => contained.has(tip)) && (await hasOwnCommits(git, row, tip));
    return [row.id, { unpushedCommits: unpushed[index], ahead, behind, merged }];
  });
}

/** One worktree that git cannot read fails its batch, so the batch is halved until that one stands alone. */
async function readOrHalve(
  ctx: Context,
  batch: Batch,
  headsOf: HeadsOf,
): Promise<[id: string, BranchStatus][]> {
  try {
    return await readBatch(ctx, batch, headsOf);
  } catch (error) {
    const failure = toFailure(error);
    if (batch.length === 1 || hasCode(error, "timeout")) return batch.map(({ id }) => [id, failure]);
    const half = batch.length >> 1;
    const [first, second] = [batch.slice(0, half), batch.slice(half)] as [Batch, Batch];
    return [...(await readOrHalve(ctx, first, headsOf)), ...(await readOrHalve(ctx, second, headsOf))];
  }
}

function groupIntoBatches(rows: Row[]): Batch[] {
  const latest = new Map<string, Batch>();
  const batches: Batch[] = [];
  for (const row of rows) {
    const key = `${row.commonDir}\0${row.baseRef}`;
    const batch = latest.get(key);
    if (batch && batch.length < BATCH_WORKTREES) batch.push(row);
    else {
      const started: Batch = [row];
      latest.set(key, started);
      batches.push(started);
    }
  }
  return batches;
}

/** Gives each status by its worktree's id. A worktree whose HEAD has no commit is left out. */
export async function readBranchStatuses(ctx: Context, rows: Row[]): Promise<Map<string, BranchStatus>> {
  const headsOf = shareHeadLists(ctx);
  return new Map(
    (await onAllCores(groupIntoBatches(rows), (batch) => readOrHalve(ctx, batch, headsOf))).flat(),
  );
}
