// The branches that can clash with ours, and the names that ours then take.

import { branchOf } from "../protocol/names.ts";
import { HEADS, readBranchesAround } from "./refs.ts";
import type { Git } from "./run.ts";

export type Branches = ReadonlyMap<string, string>;

/** git's rules for a ref, and the two more that `git branch` has. */
export async function isValidBranchName(git: Git, name: string): Promise<boolean> {
  if (name === "HEAD" || /^-|\0/.test(name)) return false;
  return (await git.run(["check-ref-format", HEADS + name], { accept: [1] })).code === 0;
}

/** The numbered branch that a worktree's commits come back on when their own branch has been taken. */
export function standInBranch(name: string, number: number, prefix: string, existing: Branches): string {
  const branch = branchOf(`${name}-${number}`, prefix);
  // A ref cannot also be a folder of refs, so a branch that has the name of our folder blocks every name in it.
  const isBlocked = [...existing.keys()].some((other) => branchOf("", prefix).startsWith(`${other}/`));
  return isBlocked ? branch.replaceAll("/", "-") : branch;
}

/** The tips of all branches that could be in the way of one with this prefix, or of one of the `others`. */
export function readNearbyBranches(
  git: Git,
  prefix: string,
  others: string[] = [],
): Promise<Map<string, string>> {
  // With a prefix such as `wt-`, our branches have no folder of their own, and so all are read.
  const folder = branchOf("", prefix).match(/^(.*?)\//)?.[1] ?? "";
  return readBranchesAround(git, [folder, `${folder}-*`, ...others]);
}
