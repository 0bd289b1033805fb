// The branches that can clash with ours, and the names that ours then take.

import { BRANCH_PREFIX, branchOf } from "../protocol/record.ts";
import { readBranches } from "./refs.ts";
import type { Git } from "./run.ts";

export type Branches = ReadonlyMap<string, string>;

/** A branch of this name keeps git from making any of ours, since a ref cannot also be a folder of refs. */
export function blocksEveryBranch(branch: string): boolean {
  return branch === BRANCH_PREFIX;
}

/** The numbered branch that a worktree's commits come back on when their own branch has been taken. */
export function standInBranch(name: string, number: number, existing: Branches): string {
  return existing.has(BRANCH_PREFIX) ? `${BRANCH_PREFIX}-${name}-${number}` : branchOf(`${name}-${number}`);
}

/** The tips of all branches that could be in the way of one of ours, or of one of the `others`. */
export function readNearbyBranches(git: Git, others: string[] = []): Promise<Map<string, string>> {
  return readBranches(git, [
    BRANCH_PREFIX,
    `${BRANCH_PREFIX}-*`,
    ...others.map((name) => name.replace(/\/.*/, "")),
  ]);
}
