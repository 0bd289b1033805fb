// What a new worktree starts on: a new branch at a base, a branch that the caller names, or a pull request.

import type { CreateInput } from "../api.ts";
import type { Budget } from "../capacity/budget.ts";
import { type Base, nameDefaultBase, resolveBase } from "../checkout/base.ts";
import { fetchFirst, findOnRemotes, refreshBranch } from "../checkout/fetch.ts";
import { type BasePlan, planBase } from "../checkout/source-profiles.ts";
import { settingsIn } from "../config/repository-settings.ts";
import type { Context } from "../context.ts";
import { hasCode, WorktreeError } from "../errors.ts";
import { trackingConfig } from "../git/branch-config.ts";
import { isValidBranchName } from "../git/branch-names.ts";
import { countCommits, findMergeBases } from "../git/commits.ts";
import { HEADS, resolveCommit } from "../git/refs.ts";
import { listRemotes, mainRemoteOf, parseRemoteBranch, REMOTES, shortNameOf } from "../git/remote-names.ts";
import type { Repository } from "../git/repository.ts";
import { findTargets } from "../inspect/targets.ts";
import { count } from "../protocol/words.ts";
import { type Selection, selectProvisioned } from "../provision/select.ts";
import { provisionSubmodules } from "../provision/submodule-files.ts";
import type { FilledSubmodule } from "../provision/submodules.ts";
import type { Row } from "../registry/records.ts";
import type { StartingBranch } from "./starting-branch.ts";

interface Origin {
  /** The default base is fetched only when this is called, so that the spare can be taken meanwhile. */
  resolveBase(): Base | Promise<Base>;
  branch?: StartingBranch;
  /** What the first commit was taken from, if that is not the base. */
  startedFrom?: string;
}

export interface Start extends Omit<Origin, "resolveBase"> {
  base: BasePlan;
  donor: Donor;
}

/** The checkout that gives a new worktree what its commit lacks. That is the source, or a fork's original. */
interface Donor {
  root: string;
  selectIncluded(ctx: Context): Selection | Promise<Selection>;
  /** `addWork` comes before the submodules are filled, and `finish` after the included files are copied. */
  beginCopy(
    ctx: Context,
    operation: { readonly row: Row },
    tree: string,
    budget: Budget,
  ): { addWork?(): Promise<void>; finish(submodules: FilledSubmodule[]): Promise<void> };
}

/** The source gives only what `.worktreeinclude` names, in itself and in its submodules. */
function sourceAsDonor(repo: Repository): Donor {
  return {
    root: repo.sourceRoot,
    selectIncluded: (ctx) => selectProvisioned(ctx, repo),
    beginCopy: (ctx, operation, tree, budget) => ({
      finish: (submodules) => provisionSubmodules(ctx, operation.row, repo, { tree, submodules, budget }),
    }),
  };
}

/** Where GitHub, Gitea and Forgejo keep a pull request, and where GitLab keeps a merge request. */
export function pullRequestRefs(number: number): string[] {
  return [`refs/pull/${number}/head`, `refs/merge-requests/${number}/head`];
}

export async function checkStart(repo: Repository, { branch, pr, baseRef }: CreateInput): Promise<void> {
  if (pr !== undefined && (!Number.isSafeInteger(pr) || pr < 1))
    throw new WorktreeError(
      "invalid-argument",
      `${pr} is not the number of a pull request.`,
      "Give a whole number above 0.",
    );
  if (pr !== undefined && baseRef !== undefined)
    throw new WorktreeError(
      "invalid-argument",
      "A worktree cannot start both from a base and from a pull request.",
      "Leave one of them out.",
    );
  if (branch === undefined) return;
  const quoted = JSON.stringify(branch.slice(0, 200));
  if (!(await isValidBranchName(repo.git, branch)))
    throw new WorktreeError(
      "invalid-name",
      `${quoted} is not a valid name for a branch.`,
      "For the rules, see: git help check-ref-format",
    );
  // git would make such a branch, and then take its name for the wrong ref.
  const onRemote = listRemotes(repo).includes(branch) ? undefined : parseRemoteBranch(repo, branch);
  if (!(onRemote || branch.startsWith("refs/")) || (await resolveCommit(repo.git, HEADS + branch))) return;
  const meant = branch.startsWith(HEADS) ? branch.slice(HEADS.length) : onRemote?.branch;
  throw new WorktreeError(
    "invalid-name",
    `${quoted} is the name of a ref, and not of a local branch.`,
    meant && meant !== "HEAD"
      ? `Give the branch as ${meant}.`
      : "To start from it, give it as the base. For a pull request, give its number.",
  );
}

/** The branch is the user's, so it is not moved. */
export async function warnIfBehind(ctx: Context, repo: Repository, branch: string): Promise<void> {
  const [remote = "", merge = ""] = ["remote", "merge"].map((key) =>
    repo.config.get(`branch.${branch}.${key}`),
  );
  if (!listRemotes(repo).includes(remote) || !merge.startsWith(HEADS)) return;
  const upstream = { remote, branch: merge.slice(HEADS.length) };
  const tip = await refreshBranch(ctx, repo, upstream);
  const behind = tip ? await countCommits(repo.git, [tip], [HEADS + branch]) : 0;
  if (behind === 0) return;
  ctx.warnings.push(
    `${branch} is ${count(behind, "commit")} behind ${shortNameOf(upstream)}. To catch up, run git pull in the worktree.`,
  );
}

/**
 * The base of work that exists already is the default one, since that is where it is to be merged. So its commits
 * count as the worktree's own, back to where they left that branch.
 */
export async function findBaseOfTip(
  ctx: Context,
  repo: Repository,
  tip: string,
  workedOn?: string,
): Promise<Base> {
  const usual = (await nameDefaultBase(ctx, repo)) ?? "HEAD";
  // A branch that was its own base would always seem merged.
  const baseRef = usual === workedOn ? tip : usual;
  // What the user has on the local base branch, and has not pushed, is not this worktree's work either.
  const targets = usual === "HEAD" ? [] : await findTargets(repo.git, { baseRef, baseCommit: baseRef });
  const others = targets.filter(({ branch }) => branch !== workedOn).map(({ commit }) => commit);
  const [baseCommit = tip] = await findMergeBases(repo.git, tip, [baseRef, ...others]);
  return { baseRef, baseCommit };
}

async function startAtTip(
  ctx: Context,
  repo: Repository,
  startedFrom: string,
  branch: StartingBranch & { tip: string },
): Promise<Origin> {
  // Work that has just been fetched may have left the default branch at a commit that our copy of it lacks.
  // The warnings of this fetch would speak of a base that the checkout does not start from.
  if (branch.isNew) await resolveBase({ ...ctx, warnings: [] }, repo).catch(unlessNoBase);
  const base = await findBaseOfTip(ctx, repo, branch.tip, branch.isNew ? undefined : startedFrom);
  return { branch, startedFrom, resolveBase: () => base };
}

function unlessNoBase(error: unknown): void {
  if (!hasCode(error, "invalid-base", "no-commits")) throw error;
}

async function startFromPullRequest(ctx: Context, repo: Repository, number: number): Promise<Origin> {
  // In a fork, the pull requests are on the remote that the work is for.
  const target = parseRemoteBranch(repo, settingsIn(ctx.settings, repo)["worktrees.baseRef"]);
  const remote = target?.remote ?? mainRemoteOf(repo);
  if (!remote)
    throw new WorktreeError(
      "invalid-base",
      `${repo.repoRoot} has no remote to fetch a pull request from.`,
      "Add one: git remote add origin <url>",
    );
  // Under refs/remotes its commits count as pushed. Outside the remote's own folder, no fetch prunes it.
  const ours = `${REMOTES}${remote}-pr/${number}`;
  const fetched = await fetchFirst(
    ctx,
    repo,
    remote,
    pullRequestRefs(number).map((theirs) => ({ theirs, ours })),
  );
  if (!fetched)
    throw new WorktreeError(
      "invalid-base",
      `${remote} has no pull request or merge request ${number}.`,
      "Check the number. If it is on another remote, set worktrees.baseRef to a branch of that one, such as upstream/main.",
    );
  if ("unusable" in fetched)
    throw new WorktreeError(
      "git-failed",
      `Pull request ${number} could not be fetched from ${remote}: ${fetched.unusable}`,
      "Fix what git reports, then try again.",
    );
  const config = trackingConfig(remote, fetched.theirs);
  return startAtTip(ctx, repo, fetched.theirs, { isNew: true, tip: fetched.commit, config });
}

/** Undefined if the branch is neither here nor on a remote. */
async function startFromBranch(ctx: Context, repo: Repository, name: string): Promise<Origin | undefined> {
  const commit = await resolveCommit(repo.git, HEADS + name);
  if (commit) {
    await warnIfBehind(ctx, repo, name);
    return startAtTip(ctx, repo, name, { isNew: false, tip: commit });
  }
  const found = await findOnRemotes(ctx, repo, name);
  if (!found) return undefined;
  const config = trackingConfig(found.remote, HEADS + name);
  return startAtTip(ctx, repo, shortNameOf(found), { isNew: true, tip: found.commit, config });
}

async function findOrigin(
  ctx: Context,
  repo: Repository,
  { branch, pr, baseRef }: CreateInput,
  givenCommit: string | undefined,
): Promise<Origin> {
  if (pr !== undefined) return startFromPullRequest(ctx, repo, pr);
  const existing = branch === undefined ? undefined : await startFromBranch(ctx, repo, branch);
  if (branch !== undefined && !existing && baseRef === undefined && (await resolveCommit(repo.git, branch)))
    ctx.warnings.push(
      `${branch} also names a tag or a commit. To start from that, give it as the base instead.`,
    );
  if (baseRef === undefined && (existing || !settingsIn(ctx.settings, repo)["worktrees.baseRef"]))
    return existing ?? { resolveBase: () => resolveBase(ctx, repo) };

  // A base that is named may be wrong, so it is looked up before anything is made.
  const base = await resolveBase(ctx, repo, baseRef, givenCommit);
  if (existing && existing.branch?.tip !== base.baseCommit)
    throw new WorktreeError(
      "branch-exists",
      `The branch ${existing.startedFrom} already exists, so it cannot start from ${baseRef}.`,
      "Leave out the base to work on that branch, or choose another branch.",
    );
  return existing ?? { resolveBase: () => base };
}

/** `givenCommit` is the commit of `input.baseRef` here, if it has one. */
export async function planStart(
  ctx: Context,
  repo: Repository,
  input: CreateInput,
  givenCommit: string | undefined,
): Promise<Start> {
  const { resolveBase: resolve, branch, startedFrom } = await findOrigin(ctx, repo, input, givenCommit);
  const donor = sourceAsDonor(repo);
  if (!branch?.tip || !startedFrom)
    return { base: await planBase(ctx, repo, input.sourceProfiles, resolve), donor };
  // Source profiles are read from the commit that is checked out, which here is not the base.
  const tip = { baseRef: startedFrom, baseCommit: branch.tip };
  const { sparse } = await planBase(ctx, repo, input.sourceProfiles, () => tip);
  return { base: { sparse, resolve }, branch, startedFrom, donor };
}
