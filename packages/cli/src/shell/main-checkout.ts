import type { Context } from "../context.ts";

export interface MainCheckout {
  path: string;
  branch?: string;
}

/** The user's own checkout of the repository that they are in, if they are in one. */
export async function findMainCheckout(context: Context): Promise<MainCheckout | undefined> {
  const worktrees = context.worktrees();
  const here = await worktrees.locate({ path: context.path(".") }).catch(() => undefined);
  if (!here) return undefined;
  const { headBranch } = await worktrees.branches({ repoRoot: here.repoRoot, includeRepositoryStatus: true });
  return { path: here.repoRoot, branch: headBranch };
}
