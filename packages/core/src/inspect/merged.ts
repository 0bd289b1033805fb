// That the base branch has all of HEAD does not make a worktree merged: it has all of one that only pulled, and of
// one whose rebase stopped at the first commit. `remove --merged` acts on the answer, so any doubt gives no.

import type { Context } from "../context.ts";
import { countCommits } from "../git/commits.ts";
import { readHistory } from "../git/history.ts";
import { listMade, wasMergedByName } from "../git/reflog.ts";
import { HEADS, type Head } from "../git/refs.ts";
import type { Git } from "../git/run.ts";
import type { Row } from "../registry/records.ts";
import { readManifest } from "../snapshot/manifest.ts";
import { findFirstHead, readTrail } from "./trail.ts";

/** A worktree whose HEAD the base branch contains. */
export interface Contained {
  row: Row;
  head: Head;
  tip: string;
  /** The base branch has its changes by a squash or a rebase, and not the commits themselves. */
  wasReplayed: boolean;
}

export async function isMergedWork(ctx: Context, git: Git, contained: Contained): Promise<boolean> {
  const { row, head, tip, wasReplayed } = contained;
  if (tip === row.baseCommit) return false;
  const snapshot = row.state === "live" ? undefined : ctx.registry.snapshots.restorable(row.id);
  const { moves, operation } = await readTrail(ctx, row, snapshot);
  if (operation) return false;
  // HEAD may have left the worktree's branch, with unmerged commits on it.
  const branchTip = snapshot ? readManifest(ctx, row, snapshot).branch.tip : HEADS + row.branch;
  if (head.branch !== row.branch && branchTip && (await countCommits(git, [branchTip], [tip])) > 0)
    return false;

  // Its own commits are those that were made in it, and those that it was created with on top of its base.
  const [made, firstHead] = [listMade(moves), findFirstHead(row, moves)];
  const commits = await readHistory(git, [tip], [row.baseCommit]);
  if (commits.some(({ id, parents }) => id === firstHead || (made.has(id) && parents.length < 2)))
    return true;
  // The reflog may be turned off, or have expired.
  return commits.length > 0 && moves.length === 0 && (wasReplayed || wasMergedByName(git, row.branch));
}
