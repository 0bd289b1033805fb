import { join } from "node:path";
import { branchPrefixIn } from "../config/repository-settings.ts";
import { type Context, repositoryGit, worktreeGit } from "../context.ts";
import { hasCode } from "../errors.ts";
import { replaceBranchConfig } from "../git/branch-config.ts";
import { readNearbyBranches, standInBranch } from "../git/branch-names.ts";
import { writeTag } from "../git/objects.ts";
import { branchInTheWay, checkedOutBranches, createRef, HEADS } from "../git/refs.ts";
import { setHead } from "../git/registration.ts";
import type { Repository } from "../git/repository.ts";
import { RETURN_NOTES } from "../git/working-branch.ts";
import type { Row } from "../registry/records.ts";
import { readIfPresent, replaceFile } from "../system/files.ts";
import { waitForAll } from "../system/tasks.ts";
import type { Manifest } from "./manifest.ts";

/** A saved branch, the name that it comes back under, and the commit to make it at, if we must. */
export interface BranchPlan {
  saved: string;
  name: string;
  create?: string;
}

/** A branch that has been taken or has moved on is never touched: its saved tip gets a suffixed name. */
export async function planBranches(
  ctx: Context,
  repo: Repository,
  row: Row,
  { branch, head }: Manifest,
): Promise<BranchPlan[]> {
  const prefix = branchPrefixIn(ctx.settings, repo);
  // The record has another name for its own branch once `--fresh` has given the old one to a new worktree.
  const nameOf = (saved: string): string => (saved === branch.name ? row.branch : saved);
  const wanted = [
    {
      saved: branch.tip || head.branch === branch.name ? branch.name : undefined,
      tip: branch.tip,
      mayExist: branch.kept,
    },
    { saved: head.branch === branch.name ? undefined : head.branch, tip: head.commit, mayExist: true },
  ];
  const names = wanted.flatMap(({ saved }) => (saved ? nameOf(saved) : []));
  const [existing, inUse] = await waitForAll([
    readNearbyBranches(repo.git, prefix, names),
    checkedOutBranches(repo.git),
  ]);

  return wanted.flatMap(({ saved, tip, mayExist }): BranchPlan[] => {
    if (!saved) return [];
    const first = nameOf(saved);
    if (tip && mayExist && existing.get(first) === tip && !inUse.has(first)) return [{ saved, name: first }];
    let name = first;
    const isTaken = (suffix: number): unknown =>
      branchInTheWay(existing, name) ??
      (name !== first && ctx.registry.records.named(row.commonDir, `${row.name}-${suffix}`));
    for (let suffix = 1; isTaken(suffix); ) name = standInBranch(row.name, ++suffix, prefix, existing);
    existing.set(name, tip ?? "");
    const why =
      existing.has(first) && !inUse.has(first) && mayExist
        ? "has moved since the removal"
        : "is now in other use";
    if (name !== first) ctx.warnings.push(`The branch ${first} ${why}, so the work is on ${name}.`);
    return [{ saved, name, create: tip }];
  });
}

/**
 * Makes the planned branches. This runs once the git directory's files are back, since those that name a renamed
 * branch must be corrected.
 */
export async function applyBranches(
  ctx: Context,
  row: Row,
  manifest: Manifest,
  plans: BranchPlan[],
  mark: string,
): Promise<void> {
  const git = worktreeGit(ctx, row);
  for (const tag of manifest.tags) await writeTag(git, tag);
  for (const { saved, name, create } of plans) {
    // The ref is made from the common directory, or git would add a line to the restored reflog of HEAD.
    if (create) await createRef(repositoryGit(ctx, row), HEADS + name, create, mark);
    if (create && saved === manifest.branch.name && manifest.branch.config.length > 0) {
      await replaceBranchConfig(git, name, manifest.branch.config).catch((error) => {
        if (!hasCode(error, "git-failed")) throw error;
        ctx.warnings.push(`The upstream of ${name} could not be set again: ${error.message}`);
      });
    }
    if (name === saved) continue;
    if (manifest.head.branch === saved) await setHead(git, { branch: name });
    for (const [note, prefix] of RETURN_NOTES) {
      const file = join(row.gitDir, note);
      if (readIfPresent(file)?.trim() === prefix + saved) replaceFile(file, `${prefix}${name}\n`);
    }
  }
}
