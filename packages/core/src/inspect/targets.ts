import { readBranchRef } from "../git/branch-ref.ts";
import { HEADS, type Head, resolveCommit } from "../git/refs.ts";
import type { Git } from "../git/run.ts";
import type { Row } from "../registry/records.ts";
import { waitForAll } from "../system/tasks.ts";

/** A branch that a worktree's work is meant to be merged into. */
export interface Target {
  /** Its name without a remote's. It is absent when there is only the commit that the worktree began at. */
  branch?: string;
  commit: string;
}

const DEFAULT_BRANCHES = ["refs/remotes/origin/HEAD", "HEAD"];

/**
 * The base branch comes first. Then comes its upstream if it is local, or the local branch of its name if it is
 * remote, since work is merged in either place. For a base that is no branch, the default branch takes its place.
 */
export async function findTargets(
  git: Git,
  { baseRef, baseCommit }: Pick<Row, "baseRef" | "baseCommit">,
): Promise<Target[]> {
  const base = await readBranchRef(git, baseRef);
  const found = base ? [base] : await waitForAll(DEFAULT_BRANCHES.map((ref) => readBranchRef(git, ref)));
  const candidates = found.flatMap((each) => {
    if (!each) return [];
    const { ref, name: branch } = each;
    return [ref, ref.startsWith(HEADS) ? `${branch}@{upstream}` : HEADS + branch].map((name) => ({
      name,
      branch,
    }));
  });
  const commits = await waitForAll(candidates.map(({ name }) => resolveCommit(git, name)));
  const targets = candidates.flatMap(({ branch }, at) => {
    const commit = commits[at];
    return commit && commits.indexOf(commit) === at ? { branch, commit } : [];
  });
  return targets.length > 0 ? targets : [{ commit: baseCommit }];
}

/** The branch on record, and the one that is checked out. A commit is not merged by being on one of these. */
export function ownBranchesOf(row: Row, head: Head): string[] {
  return [row.branch, head.branch ?? row.branch];
}
