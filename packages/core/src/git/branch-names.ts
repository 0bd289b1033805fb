// The one place that knows what our branches are called.

import { readBranches } from "./refs.ts";
import type { Git } from "./run.ts";

const PREFIX = "openclaw";

export type Branches = ReadonlyMap<string, string>;

/** The branch of a new worktree. */
export function branchOf(name: string): string {
  return `${PREFIX}/${name}`;
}

/** A branch of this name keeps git from making any of ours, since a ref cannot also be a folder of refs. */
export function blocksEveryBranch(branch: string): boolean {
  return branch === PREFIX;
}

/** The numbered branch that a worktree's commits come back on when their own branch has been taken. */
export function standInBranch(name: string, number: number, existing: Branches): string {
  return existing.has(PREFIX) ? `${PREFIX}-${name}-${number}` : branchOf(`${name}-${number}`);
}

/** The tips of all branches that could be in the way of one of ours, or of one of the `others`. */
export function readNearbyBranches(git: Git, others: string[] = []): Promise<Map<string, string>> {
  return readBranches(git, [PREFIX, `${PREFIX}-*`, ...others.map((name) => name.replace(/\/.*/, ""))]);
}
