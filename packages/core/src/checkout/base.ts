// Finding the commit that a worktree starts at. A base that a remote has is fetched first, so it is never stale
// without a warning.

import { settingsIn } from "../config/repository-settings.ts";
import type { Context } from "../context.ts";
import { WorktreeError } from "../errors.ts";
import { isValidBranchName } from "../git/branch-names.ts";
import { HEADS, readFullName, resolveCommit, TAGS } from "../git/refs.ts";
import { USUAL_DEFAULTS } from "../git/remote-default.ts";
import { mainRemoteOf, parseRemoteBranch, REMOTES, shortNameOf } from "../git/remote-names.ts";
import type { Repository } from "../git/repository.ts";
import { fetchFirst, fetchRemoteDefault, findOnRemotes, recallDefault, refreshBranch } from "./fetch.ts";

/** git's ways to name the branch that another tracks, or is pushed to. */
const UPSTREAM = /@\{(u|upstream|push)\}$/i;

export interface Base {
  baseRef: string;
  baseCommit: string;
}

/** Fetches what a ref stands for, if a remote has it. Gives the name that it has here, and its commit. */
async function fetchNamed(
  ctx: Context,
  repo: Repository,
  ref: string,
  isHere: boolean,
): Promise<Base | undefined> {
  const named = parseRemoteBranch(repo, ref);
  if (named?.branch === "HEAD") {
    const found = await fetchRemoteDefault(ctx, repo, named.remote);
    if ("commit" in found) return { baseRef: shortNameOf(found), baseCommit: found.commit };
    if (isHere)
      ctx.warnings.push(
        `${ref} is as it was last fetched, because ${named.remote} could not be used (${found.unusable}).`,
      );
    return undefined;
  }
  if (!(await isValidBranchName(repo.git, named?.branch ?? ref))) return undefined;
  if (named) {
    const baseCommit = await refreshBranch(ctx, repo, named);
    return baseCommit ? { baseRef: ref, baseCommit } : undefined;
  }
  const branch = await findOnRemotes(ctx, repo, ref);
  if (branch) return { baseRef: shortNameOf(branch), baseCommit: branch.commit };
  const remote = mainRemoteOf(repo);
  const tag = remote && (await fetchFirst(ctx, repo, remote, [{ theirs: TAGS + ref, ours: TAGS + ref }]));
  return tag && "commit" in tag ? { baseRef: ref, baseCommit: tag.commit } : undefined;
}

/** Undefined if the base is no commit, here or on a remote. `known` is its commit, if the caller has looked it up. */
async function findGivenBase(
  ctx: Context,
  repo: Repository,
  baseRef: string,
  known?: string,
): Promise<Base | undefined> {
  const commit = known ?? (await resolveCommit(repo.git, baseRef));
  const asItIs = commit ? { baseRef, baseCommit: commit } : undefined;
  // `origin/main~2` counts back from a ref that may be stale.
  const [, start = "", steps = ""] = baseRef.match(/^([^~^]*)(.*)$/s) ?? [];
  const ref = UPSTREAM.test(start) ? (await readFullName(repo.git, start)).replace(REMOTES, "") : start;
  if (asItIs && !parseRemoteBranch(repo, ref)) return asItIs;
  // A local branch or a tag may be called `origin/x` too, and git prefers that.
  if (asItIs && !(await readFullName(repo.git, ref)).startsWith(REMOTES)) return asItIs;
  if (!asItIs && steps && !parseRemoteBranch(repo, ref) && (await resolveCommit(repo.git, ref)))
    return undefined;

  const fetched = await fetchNamed(ctx, repo, ref, asItIs !== undefined);
  if (!fetched) return asItIs;
  const baseCommit = steps ? await resolveCommit(repo.git, fetched.baseCommit + steps) : fetched.baseCommit;
  return baseCommit ? { baseRef: fetched.baseRef + steps, baseCommit } : undefined;
}

/** The default branch of the main remote, freshly fetched. Failing that it is local HEAD, with a warning. */
async function fetchDefaultBase(ctx: Context, repo: Repository): Promise<Base> {
  const remote = mainRemoteOf(repo);
  const found = remote === undefined ? undefined : await fetchRemoteDefault(ctx, repo, remote);
  if (found && "commit" in found) return { baseRef: shortNameOf(found), baseCommit: found.commit };
  const head = await resolveCommit(repo.git, "HEAD");
  if (!head) throw noCommits(repo);
  const cause = found ? `${remote} could not be used (${found.unusable})` : "the repository has no remote";
  ctx.warnings.push(`The base is local HEAD, because ${cause}.`);
  return { baseRef: "HEAD", baseCommit: head };
}

/**
 * The base that the caller gave, or else the one in the settings, or else the default one. The first two never fall
 * back to local HEAD. `known` is the given base's commit here, if the caller has looked it up.
 */
export async function resolveBase(
  ctx: Context,
  repo: Repository,
  given?: string,
  known?: string,
): Promise<Base> {
  const baseRef = given ?? (settingsIn(ctx.settings, repo)["worktrees.baseRef"] || undefined);
  if (baseRef === undefined) return fetchDefaultBase(ctx, repo);
  const base = await findGivenBase(ctx, repo, baseRef, known);
  if (base) return base;
  const [origin, hint] =
    given === undefined
      ? [
          ", from the setting worktrees.baseRef,",
          "Give a base, or change the setting for this repository: openclaw-worktrees config set worktrees.baseRef <ref> --repo",
        ]
      : [
          "",
          "See the branches with `git branch --all`. For a commit that only a remote has, run `git fetch` first.",
        ];
  throw new WorktreeError(
    "invalid-base",
    `The base ${JSON.stringify(baseRef)}${origin} is not a commit in ${repo.sourceRoot}.`,
    hint,
  );
}

/** The name of the base that a create without one gets, as far as that is known without the network. */
export async function nameDefaultBase(ctx: Context, repo: Repository): Promise<string | undefined> {
  const setting = settingsIn(ctx.settings, repo)["worktrees.baseRef"];
  const remote = mainRemoteOf(repo);
  if (!remote) return setting || (await readFullName(repo.git, "HEAD")).replace(HEADS, "") || undefined;
  const last = recallDefault(ctx, repo, remote);
  const candidates = setting
    ? [setting, `${remote}/${setting}`]
    : [
        last && "branch" in last ? shortNameOf(last) : "",
        (await readFullName(repo.git, `${REMOTES}${remote}/HEAD`)).replace(REMOTES, ""),
        ...USUAL_DEFAULTS.map((branch) => shortNameOf({ remote, branch })),
      ];
  for (const name of candidates) if (name && (await resolveCommit(repo.git, name))) return name;
  return setting || undefined;
}

export function noCommits(repo: Repository): WorktreeError {
  const hint = 'Make a first commit there: git commit --allow-empty -m "Start"';
  return new WorktreeError("no-commits", `${repo.sourceRoot} has no commits.`, hint);
}
