// How far each worktree's HEAD is ahead of and behind its base branch, and whether it is pushed or merged.
// Worktrees that share a repository and a base ref are read as one batch, by one walk of the history.

import { type Context, repositoryGit, worktreeGit } from "../context.ts";
import { hasCode, messageOf } from "../errors.ts";
import { compareEach, countEachUnpushed, type Divergence } from "../git/history.ts";
import { type Head, readAllHeads, readHead, type WorktreeHead } from "../git/refs.ts";
import type { Git } from "../git/run.ts";
import type { WorktreeDetails } from "../protocol/inspection.ts";
import type { Row } from "../registry/records.ts";
import { readManifest, requireSnapshot } from "../snapshot/manifest.ts";
import { withSnapshotObjects } from "../snapshot/objects.ts";
import { onAllCores, waitForAll } from "../system/tasks.ts";
import { findContained } from "./contained.ts";
import { isMergedWork } from "./merged.ts";
import { findTargets, ownBranchesOf, type Target } from "./targets.ts";

/** This keeps a command line short, and the counting for a batch quick. */
const BATCH_WORKTREES = 100;

export type BranchStatus = Pick<WorktreeDetails, "ahead" | "behind" | "merged" | "unpushedCommits" | "error">;

type Batch = [Row, ...Row[]];
type HeadsOf = (row: Row) => Promise<WorktreeHead[]>;

export function toFailure(error: unknown): { error: string } {
  if (hasCode(error, "aborted")) throw error;
  return { error: messageOf(error) };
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

/** Where a worktree's HEAD is, or was when it was removed. */
async function findHead(ctx: Context, row: Row, headsOf: HeadsOf): Promise<Head> {
  if (row.state !== "live") return readManifest(ctx, row, requireSnapshot(ctx, row)).head;
  const [listed, ...others] = (await headsOf(row)).filter(({ path }) => path === row.path);
  // The list is no help when git has the worktree at another path, or has two at this one.
  return listed && others.length === 0 ? listed : readHead(worktreeGit(ctx, row));
}

interface Comparison extends Target {
  /** These are in the order of the tips. */
  divergences: Divergence[];
  contained: Set<string>;
}

/** A target that the first one contains, as does a local branch that is only behind, needs no walk of its own. */
async function compareWithTargets(
  git: Git,
  tips: string[],
  [first, ...rest]: Target[],
): Promise<Comparison[]> {
  if (!first) return [];
  const all = await compareEach(git, [...tips, ...rest.map(({ commit }) => commit)], first.commit);
  const divergences = all.slice(0, tips.length);
  const ahead = rest.filter((_, index) => all[tips.length + index]?.ahead);
  const [contained, others] = await waitForAll([
    findContained(git, divergences, first.commit),
    compareWithTargets(git, tips, ahead),
  ]);
  return [{ ...first, divergences, contained }, ...others];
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
  const positions: { row: Row; head: Head; tip: string }[] = [];
  for (const row of batch) {
    const head = await findHead(ctx, row, headsOf);
    if (head.commit) positions.push({ row, head, tip: head.commit });
  }
  if (positions.length === 0) return [];
  const git = gitForBatch(ctx, batch);
  const tips = [...new Set(positions.map(({ tip }) => tip))];
  const [unpushed, comparisons] = await waitForAll([
    countEachUnpushed(git, tips),
    findTargets(git, batch[0]).then((targets) => compareWithTargets(git, tips, targets)),
  ]);
  return onAllCores(positions, async ({ row, head, tip }) => {
    const index = tips.indexOf(tip);
    const { ahead, behind } = comparisons[0]?.divergences[index] ?? {};
    const ownBranches = ownBranchesOf(row, head);
    const holder = comparisons.find(
      ({ branch = "", contained }) => contained.has(tip) && !ownBranches.includes(branch),
    );
    const wasReplayed = holder?.divergences[index]?.ahead !== 0;
    const merged = holder !== undefined && (await isMergedWork(ctx, git, { row, head, tip, wasReplayed }));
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
