// What a removal decides about a worktree's branch.

import type { RemoveInput } from "../api.ts";
import { type Context, repositoryGit } from "../context.ts";
import { countCommits, localBranchesExcept } from "../git/commits.ts";
import type { Row } from "../registry/records.ts";
import type { Manifest } from "../snapshot/manifest.ts";

/**
 * A commit that is only pushed counts as unmerged, since whoever merges the branch here needs it by name. So does
 * one that only other worktrees' own branches have, such as a fork's, since those go with their worktrees.
 */
async function hasUnmergedCommits(ctx: Context, row: Row, tip: string): Promise<boolean> {
  const passing = ctx.registry.records
    .inRepository(row.commonDir)
    .filter(({ ownsBranch, state }) => ownsBranch && state !== "removed");
  const merged = [row.baseCommit, ...localBranchesExcept(passing.map(({ branch }) => branch))];
  return (await countCommits(repositoryGit(ctx, row), [tip], merged)) > 0;
}

/** Notes in the manifest that the branch is to stay, so that a removal which is finished after a crash keeps it too. */
export async function noteKeptBranch(
  ctx: Context,
  row: Row,
  manifest: Manifest,
  keepBranch: RemoveInput["keepBranch"],
): Promise<Manifest> {
  const { tip } = manifest.branch;
  if (!tip) return manifest;
  const kept =
    !row.ownsBranch ||
    (keepBranch === "if-unmerged" ? await hasUnmergedCommits(ctx, row, tip) : keepBranch === true);
  return kept ? { ...manifest, branch: { ...manifest.branch, kept } } : manifest;
}

/** A branch that someone has renamed is theirs from then on, and the removed worktree is listed under its new name. */
export function followRename({ branch, head }: Manifest): Partial<Row> {
  const isRenamed = !branch.tip && head.branch && head.branch !== branch.name;
  return isRenamed ? { branch: head.branch, ownsBranch: false } : {};
}

/** The branch that still has the work after the removal: the worktree's own if that stays, or another that it was on. */
export function nameKeptBranch({ branch, head }: Manifest): string | undefined {
  if (branch.kept) return branch.name;
  return head.commit && head.branch !== branch.name ? head.branch : undefined;
}
