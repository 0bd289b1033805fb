// Which commits are a worktree's own, and so what its files are compared with:
// 1. Take what HEAD has and the base branch lacks, as `git log base..HEAD` does.
// 2. Leave out what a pull, a merge or a rebase brought in from some other remote branch.
// 3. If the base branch has everything, the work may have been merged. Then take the commits that were made
//    here, or that the worktree began with.

import { remoteBranchesExcept } from "../../git/commits.ts";
import { emptyObject } from "../../git/entries.ts";
import { type Commit, keepIndependent, readCommits, readHistory } from "../../git/history.ts";
import { writeMerge } from "../../git/patch.ts";
import { listMade, type Move, pullsFromAddress, takesInCommits } from "../../git/reflog.ts";
import { type Head, resolveCommit } from "../../git/refs.ts";
import type { Git } from "../../git/run.ts";
import type { Row } from "../../registry/records.ts";
import { waitForAll } from "../../system/tasks.ts";
import { findTargets, ownBranchesOf } from "../targets.ts";
import { findFirstHead, type Trail } from "../trail.ts";

export interface Start {
  /** The commit where the worktree's own commits begin. It is the empty tree when there is none. */
  base: string;
  /** What to compare with: `base`, or a merge of ours when the work builds on several lines of history. */
  commit: string;
}

export interface OwnCommits {
  commits: Commit[];
  start: Start;
  /** The same, but with what an unfinished merge has already put in the files. */
  startOfFiles: Start;
}

/** Calls `visit` for each of the commits that `tip` reaches, and stops at those for which it returns false. */
function walk(commits: ReadonlyMap<string, Commit>, tip: string, visit: (id: string) => boolean): void {
  const waiting = [tip];
  for (const id of waiting) {
    const commit = commits.get(id);
    if (commit && visit(id)) waiting.push(...commit.parents);
  }
}

function byId(commits: Commit[]): Map<string, Commit> {
  return new Map(commits.map((commit) => [commit.id, commit]));
}

/** The commits that first became part of HEAD in a pull, a merge or a rebase, each with that move. */
function findArrivals(commits: Commit[], moves: Move[]): Map<string, Move> {
  const [graph, made] = [byId(commits), listMade(moves)];
  const [seen, arrivals] = [new Set<string>(), new Map<string, Move>()];
  for (const move of moves) {
    walk(graph, move.from, (id) => !seen.has(id) && Boolean(seen.add(id)));
    walk(graph, move.to, (id) => {
      if (seen.has(id)) return false;
      seen.add(id);
      if (takesInCommits(move) && !made.has(id)) arrivals.set(id, move);
      return true;
    });
  }
  return arrivals;
}

/** Step 2. A commit on top of one of ours stays, since no comparison could show ours without it. */
async function withoutPulled(git: Git, search: Search, commits: Commit[]): Promise<Commit[]> {
  const arrivals = findArrivals(commits, search.moves);
  if (arrivals.size === 0) return commits;
  const unshared = byId(await readHistory(git, search.tips, [...search.excluded, ...search.otherRemotes]));
  const own = new Set<string>();
  for (const { id, parents } of commits.toReversed()) {
    const arrival = arrivals.get(id);
    const wasPulled = arrival && (!unshared.has(id) || pullsFromAddress(arrival));
    if (!wasPulled || parents.some((parent) => own.has(parent))) own.add(id);
  }
  return commits.filter(({ id }) => own.has(id));
}

/** Step 3. */
async function findMadeHere(git: Git, { tips: [tip = ""], moves, beganWith }: Search): Promise<Commit[]> {
  const made = listMade(moves);
  if (!made.has(tip) && (tip !== beganWith.head || tip === beganWith.base)) return [];
  const [later, inherited] = await waitForAll([
    readCommits(git, [...made].reverse()),
    beganWith.head === beganWith.base ? [] : readHistory(git, [beganWith.head], [beganWith.base]),
  ]);
  const [commits, reached] = [byId([...later, ...inherited]), new Set<string>()];
  walk(commits, tip, (id) => !reached.has(id) && Boolean(reached.add(id)));
  return [...commits.values()].filter(({ id }) => reached.has(id));
}

interface Search {
  tips: string[];
  /** The base branch, and the commit that the worktree began at. */
  excluded: string[];
  otherRemotes: string[];
  moves: Move[];
  /** The commits between these two came with the worktree. */
  beganWith: { base: string; head: string };
}

async function findCommits(git: Git, search: Search): Promise<Commit[]> {
  const commits = await readHistory(git, search.tips, search.excluded);
  return commits.length > 0 ? withoutPulled(git, search, commits) : findMadeHere(git, search);
}

/** The latest commits that lie just outside `commits`. */
export function findEdges(git: Git, tips: string[], commits: Commit[]): Promise<string[]> {
  const inside = byId(commits);
  const reached = new Set([...tips, ...commits.flatMap(({ parents }) => parents)]);
  return keepIndependent(
    git,
    [...reached].filter((id) => !inside.has(id)),
  );
}

async function findStart(git: Git, row: Row, tips: string[], commits: Commit[]): Promise<Start> {
  const [edge, ...others] = await findEdges(git, tips, commits);
  // A rebase and a prune can take away the commit that the worktree began at.
  const base = edge ?? (await resolveCommit(git, row.baseCommit)) ?? emptyObject(row.baseCommit, "tree");
  let commit = base;
  for (const other of others) commit = await writeMerge(git, commit, other);
  return { base, commit };
}

async function planSearch(git: Git, row: Row, head: Head, trail: Trail): Promise<Search> {
  const [targets, ownBranches] = [await findTargets(git, row), ownBranchesOf(row, head)];
  const others = targets.filter(({ branch = "" }) => !ownBranches.includes(branch));
  return {
    tips: head.commit ? [head.commit] : [],
    excluded: [row.baseCommit, ...others.map(({ commit }) => commit)],
    // The remote copy of its own branch may have its commits, rewritten there. That of its base has other people's.
    otherRemotes: remoteBranchesExcept(others.length < targets.length ? [] : ownBranches),
    moves: trail.moves,
    beganWith: { base: row.baseCommit, head: findFirstHead(row, trail.moves) },
  };
}

/** The commit where a worktree's own commits begin, which is HEAD if it has none. */
export async function findOwnBase(git: Git, row: Row, head: Head, trail: Trail): Promise<string> {
  const search = await planSearch(git, row, head, trail);
  const [edge] = await findEdges(git, search.tips, await findCommits(git, search));
  return edge ?? row.baseCommit;
}

/** `git` must be set to an object directory of ours. */
export async function findOwnCommits(git: Git, row: Row, head: Head, trail: Trail): Promise<OwnCommits> {
  const search = await planSearch(git, row, head, trail);
  const commits = await findCommits(git, search);
  const start = await findStart(git, row, search.tips, commits);
  if (trail.merging.length === 0) return { commits, start, startOfFiles: start };

  const tips = [...search.tips, ...trail.merging];
  const moves = [
    ...trail.moves,
    ...trail.merging.map((to) => ({ from: head.commit ?? "", to, message: "merge" })),
  ];
  const withMerge = await findCommits(git, { ...search, tips, moves });
  return { commits, start, startOfFiles: await findStart(git, row, tips, withMerge) };
}
