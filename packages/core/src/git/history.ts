import type { ListedCommit } from "../protocol/diff.ts";
import { REMOTE_BRANCHES } from "./commits.ts";
import type { Git } from "./run.ts";

// Counts for many tips from one walk of the history, as a git for each tip would cost more than the walk.
// A set of tips is a number with one bit for each.

/** Visits each commit that the tips reach and `excluded` does not, children first, with the tips that reach it. */
async function walk(
  git: Git,
  tips: string[],
  excluded: string[],
  visit: (commit: string, reachedBy: bigint) => void,
): Promise<void> {
  // This holds only the commits that are yet to be visited and have a child that has been.
  const frontier = new Map<string, bigint>();
  const mark = (commit: string, set: bigint): unknown =>
    frontier.set(commit, (frontier.get(commit) ?? 0n) | set);
  for (const [index, tip] of tips.entries()) mark(tip, 1n << BigInt(index));
  const onLine = (line: string): void => {
    const [commit = "", ...parents] = line.split(" ");
    const reachedBy = frontier.get(commit) ?? 0n;
    frontier.delete(commit);
    for (const parent of parents) mark(parent, reachedBy);
    visit(commit, reachedBy);
  };
  const args = ["rev-list", "--date-order", "--parents", ...tips, "--not", ...excluded, "--"];
  await git.eachField(args, onLine, { separator: "\n", env: { GIT_FLUSH: "0" } });
}

/** How many commits each set of tips reaches, that no other tip does. */
class Tally {
  readonly #counts = new Map<bigint, number>();

  add(set: bigint): void {
    this.#counts.set(set, (this.#counts.get(set) ?? 0) + 1);
  }

  /** Counts the commits that `tip` reaches and the tip `without`, if given, does not. */
  count(tip: number, without?: number): number {
    const wanted = 1n << BigInt(tip);
    const looked = without === undefined ? wanted : wanted | (1n << BigInt(without));
    let sum = 0;
    for (const [set, count] of this.#counts) if ((set & looked) === wanted) sum += count;
    return sum;
  }
}

/** For each tip, its commits that no remote-tracking branch has. */
export async function countEachUnpushed(git: Git, tips: string[]): Promise<number[]> {
  const tally = new Tally();
  await walk(git, tips, [REMOTE_BRANCHES], (_, reachedBy) => tally.add(reachedBy));
  return tips.map((_, index) => tally.count(index));
}

export interface Divergence {
  tip: string;
  ahead: number;
  behind: number;
  /** A merge base. Undefined when the two have no history in common. */
  fork?: string;
}

/** How far each tip is ahead of and behind the target, and where it forked from it. */
export async function compareEach(git: Git, tips: string[], target: string): Promise<Divergence[]> {
  const all = [...tips, target];
  // A commit that all of them have changes no count, so the walk stops at their common ancestors.
  const commonAncestors = await git.lines(["merge-base", "--octopus", target, ...tips], { accept: [1] });
  const tally = new Tally();
  const forks = new Map<number, string>();
  let joined = 0n;
  await walk(git, all, commonAncestors, (commit, reachedBy) => {
    tally.add(reachedBy);
    const joining = reachedBy >> BigInt(tips.length) ? reachedBy & ~joined : 0n;
    if (joining === 0n) return;
    joined |= joining;
    for (const index of tips.keys()) if ((joining >> BigInt(index)) & 1n) forks.set(index, commit);
  });
  return tips.map((tip, index) => ({
    tip,
    ahead: tally.count(index, tips.length),
    behind: tally.count(tips.length, index),
    fork: forks.get(index) ?? commonAncestors[0],
  }));
}

export interface Commit extends ListedCommit {
  parents: string[];
}

async function describe(git: Git, revisions: string[], options: string[]): Promise<Commit[]> {
  const format = ["--no-commit-header", "--encoding=UTF-8", "--format=%H%x00%P%x00%at%x00%an%x00%s"];
  const args = ["rev-list", "--ignore-missing", ...format, "--stdin", ...options, "--"];
  return (await git.lines(args, { input: `${revisions.join("\n")}\n` })).map((line) => {
    const [id = "", parents = "", at, author = "", subject = ""] = line.split("\0");
    return { id, subject, author, at: Number(at) * 1000, parents: parents.split(" ").filter(Boolean) };
  });
}

/** The commits that `tips` reach and `excluded` do not, children first. A name that does not exist is passed over. */
export function readHistory(git: Git, tips: string[], excluded: string[]): Promise<Commit[]> {
  return describe(git, tips, ["--date-order", "--not", ...excluded]);
}

/** Those of these very commits that still exist, in the order given. */
export function readCommits(git: Git, ids: string[]): Promise<Commit[]> {
  return describe(git, ids, ["--no-walk=unsorted"]);
}

/** Leaves out each commit that another of them reaches. */
export async function keepIndependent(git: Git, commits: string[]): Promise<string[]> {
  return commits.length > 1 ? git.lines(["merge-base", "--independent", ...commits]) : commits;
}
