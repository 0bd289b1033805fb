// Questions about a few commits. Those about many tips at once are in history.ts.

import type { BytePath } from "../system/byte-path.ts";
import { narrowTo } from "./ignore.ts";
import type { Git } from "./run.ts";

/** Stands for every remote-tracking branch, in a list of revisions. */
export const REMOTE_BRANCHES = "--remotes";
/** Stands for every local branch, in a list of revisions. */
export const LOCAL_BRANCHES = "--branches";
/** The refs that people keep, as opposed to ours and to those of a worktree. */
export const LASTING_REFS = [LOCAL_BRANCHES, "--tags", REMOTE_BRANCHES];

/** Stands for every local branch but these, in a list of revisions. */
export function localBranchesExcept(names: string[]): string[] {
  return [...names.map((name) => `--exclude=${name}`), LOCAL_BRANCHES];
}

/** The same, and every remote-tracking branch too. */
export function branchesExcept(names: string[]): string[] {
  return [...localBranchesExcept(names), REMOTE_BRANCHES];
}

/** Stands for every remote-tracking branch but the copies of these branches, in a list of revisions. */
export function remoteBranchesExcept(names: string[]): string[] {
  return [...names.map((name) => `--exclude=*/${name}`), REMOTE_BRANCHES];
}

/** A part of history. */
export interface Stretch {
  commits: string[];
  /** The commits just outside it, whose history is all the rest. */
  boundary: string[];
}

/** What the commits `tips` reach and `excluded` do not. Like a pack, it takes no notice of `git replace`. */
export async function divideHistory(git: Git, tips: string[], excluded: string[]): Promise<Stretch> {
  const args = ["rev-list", "--boundary", "--ignore-missing", "--stdin", "--not", ...excluded, "--"];
  const lines = await git.lines(["--no-replace-objects", ...args], { input: `${tips.join("\n")}\n` });
  const commits = new Set(lines.filter((line) => !line.startsWith("-")));
  const reached = [...tips, ...lines.map((line) => line.replace("-", ""))];
  return { commits: [...commits], boundary: [...new Set(reached.filter((commit) => !commits.has(commit)))] };
}

/** How many commits `tips` reach that `excluded` do not. A name that does not exist is passed over. */
export async function countCommits(git: Git, tips: string[], excluded: string[]): Promise<number> {
  return Number(
    await git.text(["rev-list", "--count", "--ignore-missing", ...tips, "--not", ...excluded, "--"]),
  );
}

/** The fewest commits that reach everything which `commits` reach and `excluded` do not. */
export async function findLooseTips(git: Git, commits: string[], excluded: string[]): Promise<string[]> {
  const options = { input: commits.map((commit) => `${commit}\n`).join("") };
  const args = ["rev-list", "--parents", "--ignore-missing", "--stdin", "--not", ...excluded, "--"];
  const lines = (await git.lines(args, options)).map((line) => line.split(" "));
  const parents = new Set(lines.flatMap((line) => line.slice(1)));
  return lines.flatMap(([commit]) => (commit && !parents.has(commit) ? commit : []));
}

/** The commits that HEAD and the refs point at, the newest first. */
export function listAllTips(git: Git): Promise<string[]> {
  return git.lines(["rev-list", "--no-walk", "--all"]);
}

/** The commits after `from` up to `to`, without merges. With `touching`, only the latest that change those paths. */
export function listCommits(
  git: Git,
  from: string,
  to: string,
  touching?: { paths: BytePath[]; most: number },
): Promise<string[]> {
  const limits = touching
    ? ["--full-history", `--max-count=${touching.most}`, ...narrowTo(touching.paths)]
    : [];
  return git.lines(["rev-list", "--no-merges", `${from}..${to}`, ...limits]);
}

/** The best common ancestors of a commit and the others taken together. There are none if git cannot read one. */
export function findMergeBases(git: Git, commit: string, others: string[]): Promise<string[]> {
  return git.lines(["merge-base", "--all", commit, ...others], { accept: [1, 128] });
}
