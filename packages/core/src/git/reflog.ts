// The history cannot tell a commit that was made in a worktree from one that was pulled into it. HEAD's reflog can.

import type { Git } from "./run.ts";

/** One entry of HEAD's reflog. */
export interface Move {
  from: string;
  to: string;
  message: string;
}

/** Parses the file `logs/HEAD`, which has the oldest entry first. */
export function parseReflog(text: string): Move[] {
  return [...text.matchAll(/^([0-9a-f]+) ([0-9a-f]+) [^\t\n]*\t?([^\n]*)/gm)].map(
    ([, from = "", to = "", message = ""]) => ({ from, to, message }),
  );
}

/** Asks git, for a repository that keeps its reflogs in a reftable. */
export async function readReflog(git: Git): Promise<Move[]> {
  const args = ["log", "--walk-reflogs", "--no-show-signature", "--format=%H %gs", "HEAD", "--"];
  const entries = (await git.lines(args, { accept: [128] })).reverse().map((line) => line.split(" "));
  return entries.map(([to = "", ...words], at) => ({
    from: entries[at - 1]?.[0] ?? to,
    to,
    message: words.join(" "),
  }));
}

const COMMITS = /^(commit|cherry-pick|revert|am)\b(?!: fast-forward$)/;
const REPLAYS = /^(pull|rebase)\b(?:(?!: ).)*\((pick|reword|edit|squash|fixup|merge|continue)\): /;
const MERGES = /^(pull|merge)\b.*: Merge made by /;

/** The commits that these moves made, merges included. */
export function listMade(moves: Move[]): Set<string> {
  const made = moves.filter(({ message }) => [COMMITS, REPLAYS, MERGES].some((form) => form.test(message)));
  return new Set(made.map(({ to }) => to));
}

/** Whether the move was part of a pull, a merge or a rebase. */
export function takesInCommits({ message }: Move): boolean {
  return /^(pull|merge|rebase)\b|^commit \(merge\)/.test(message);
}

/** A pull that names a URL or a path leaves no remote-tracking branch to show where its commits came from. */
export function pullsFromAddress({ message }: Move): boolean {
  return /^pull( -\S+)* \S*[/:]\S/.test(message);
}

/** Whether the reflog of any local branch says that `git merge` was given this branch. */
export async function wasMergedByName(git: Git, branch: string): Promise<boolean> {
  const search = ["--fixed-strings", `--grep-reflog=merge ${branch}: `, "--max-count=1"];
  const args = ["log", "--walk-reflogs", "--no-show-signature", "--format=%H", ...search, "--branches", "--"];
  return (await git.text(args, { accept: [128] })) !== "";
}
