// Giving a create the worktree that already has its name, if that is the one it asks for. A create that names a
// branch or a pull request must never be handed other work.

import type { CreateInput } from "../api.ts";
import { planBase } from "../checkout/source-profiles.ts";
import type { Context } from "../context.ts";
import { hasCode, WorktreeError } from "../errors.ts";
import { HEADS, resolveCommit } from "../git/refs.ts";
import { mainRemoteOf } from "../git/remote-names.ts";
import { openGitDirectory, type Repository } from "../git/repository.ts";
import { toWorktree } from "../inspect/record.ts";
import { nameOfPullRequest, toName } from "../protocol/names.ts";
import type { CheckoutResult } from "../protocol/results.ts";
import type { Row } from "../registry/records.ts";
import { readManifest, requireSnapshot } from "../snapshot/manifest.ts";
import { firstFreeName, nameInUse, stemOf } from "./names.ts";
import { isOwnedBy, requireOwner } from "./owner.ts";
import { resumeSetup } from "./rebuild.ts";
import { withWorktreeLock } from "./recovery.ts";
import { restoreLocked } from "./restore.ts";
import { settleSetup } from "./setup.ts";
import { pullRequestRefs, warnIfBehind } from "./start.ts";
import { requireUnusedBranch } from "./starting-branch.ts";

/** Whether a restore would put the worktree on this branch. If the branch has moved on, it would get another. */
async function returnsTo(ctx: Context, repo: Repository, row: Row, branch: string): Promise<boolean> {
  const { head, branch: own } = readManifest(ctx, row, requireSnapshot(ctx, row));
  // Its own branch comes back under the name on record, which `--fresh` may have changed.
  const isOnOwn = head.branch === undefined || head.branch === own.name;
  if ((isOnOwn ? row.branch : head.branch) !== branch) return false;
  const tip = await resolveCommit(repo.git, HEADS + branch);
  return tip === undefined || tip === (isOnOwn ? own.tip : head.commit);
}

async function isOnBranch(ctx: Context, repo: Repository, row: Row, branch: string): Promise<boolean> {
  return row.state === "removed" ? returnsTo(ctx, repo, row, branch) : toWorktree(row).branch === branch;
}

function isOfPullRequest(ctx: Context, repo: Repository, row: Row, number: number): boolean {
  const upstream =
    row.state === "removed"
      ? new Map(readManifest(ctx, row, requireSnapshot(ctx, row)).branch.config).get("merge")
      : repo.config.get(`branch.${toWorktree(row).branch}.merge`);
  return pullRequestRefs(number).includes(upstream ?? "");
}

async function hasProfiles(ctx: Context, repo: Repository, row: Row, names: string[]): Promise<boolean> {
  if (!row.pristine?.sparse) return false;
  const base = { baseRef: row.baseRef, baseCommit: row.pristine.commit };
  try {
    const { sparse } = await planBase({ ...ctx, warnings: [] }, repo, names, () => base);
    return sparse?.patterns === row.pristine.sparse.patterns;
  } catch (error) {
    if (hasCode(error, "aborted")) throw error;
    return false;
  }
}

/** The name for a create that gives a branch or a pull request instead: that of its worktree, or else a free one. */
export async function deriveName(
  ctx: Context,
  repo: Repository,
  { branch, pr, owner, ifExists }: CreateInput,
): Promise<string | undefined> {
  if (branch === undefined) return pr === undefined ? undefined : nameOfPullRequest(pr);
  const rows = ctx.registry.records.inRepository(repo.commonDir);
  const own = rows.filter((row) => isOwnedBy(row, owner));
  const present = own.filter(({ state }) => state === "live" || state === "creating");
  const removed = own.filter((row) => row.state === "removed" && row.branch === branch);
  for (const row of ifExists === "fresh" ? present : [...present, ...removed])
    if (await isOnBranch(ctx, repo, row, branch)) return row.name;
  const stem = stemOf(toName(branch)) || "branch";
  return firstFreeName(stem, (name) => rows.some((row) => row.name === name));
}

/** Only the same owner gets a worktree again, so that two tasks never share one by accident. */
async function requireReusable(ctx: Context, repo: Repository, row: Row, input: CreateInput): Promise<void> {
  const { branch, pr, baseRef } = input;
  if (input.ifExists === "refuse") throw nameInUse(row);
  requireOwner(row, input.owner);
  const refuse = (what: string): never => {
    const hint = "Choose another name, or start anew under this one with --fresh.";
    throw new WorktreeError(
      "name-in-use",
      `The name ${row.name} is in use by a worktree that ${what}.`,
      hint,
    );
  };
  if (branch !== undefined) {
    if (!(await isOnBranch(ctx, repo, row, branch)))
      refuse(row.state === "removed" ? `was not removed at the tip of ${branch}` : `is not on ${branch}`);
    if (row.state === "removed") await requireUnusedBranch(repo, branch);
    await warnIfBehind(ctx, repo, branch);
  }
  if (pr !== undefined) {
    // The configuration was read before we waited for the worktree's lock, so it is read again.
    if (!isOfPullRequest(ctx, await openGitDirectory(ctx.git, repo.commonDir), row, pr))
      refuse(`is not of pull request ${pr}`);
    ctx.warnings.push(
      `${row.name} already exists, so pull request ${pr} was not fetched again. To do that, run git pull in it.`,
    );
  }
  // A base that only the remote had is on record with the remote's name before it.
  if (baseRef && ![baseRef, `${mainRemoteOf(repo)}/${baseRef}`].includes(row.baseRef))
    ctx.warnings.push(`${row.name} already exists, from ${row.baseRef}, so ${baseRef} was not used.`);
  if (input.sourceProfiles?.length && !(await hasProfiles(ctx, repo, row, input.sourceProfiles)))
    ctx.warnings.push(`${row.name} already exists with other directories, so no source profile was used.`);
}

/** Gives the worktree, restored if need be. Undefined if it has given up its name while we waited for its lock. */
export function reuseWorktree(
  ctx: Context,
  repo: Repository,
  { id, name }: Row,
  input: CreateInput,
): Promise<CheckoutResult | undefined> {
  const choices = { runSetup: input.runSetup === true };
  async function reuse(row: Row | undefined): Promise<CheckoutResult | undefined> {
    if (row?.name !== name) return undefined;
    await requireReusable(ctx, repo, row, input);
    return settleSetup(ctx, row, await restoreLocked(ctx, row, choices), { mayResume: input.runSetup });
  }
  // If a restore died while its setup ran, that setup is run first.
  return withWorktreeLock(ctx, id, reuse, resumeSetup(ctx, choices));
}
