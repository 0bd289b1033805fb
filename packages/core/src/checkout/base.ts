import type { Context } from "../context.ts";
import { WorktreeError } from "../errors.ts";
import { resolveCommit } from "../git/refs.ts";
import { fetchDefault, type RemoteDefault } from "../git/remote.ts";
import type { Repository } from "../git/repository.ts";

export interface Base {
  baseRef: string;
  baseCommit: string;
}

/** Fails if the caller's base is no commit. Unlike the default base, it never falls back to local HEAD. */
export function requireGivenBase(repo: Repository, baseRef: string, commit: string | undefined): Base {
  if (commit) return { baseRef, baseCommit: commit };
  throw new WorktreeError(
    "invalid-base",
    `The base ${JSON.stringify(baseRef)} is not a commit in ${repo.sourceRoot}.`,
    "See the branches with `git branch --all`. A branch that only the remote has is written origin/<name>, after `git fetch`.",
  );
}

/** Callers that arrive while a fetch is under way take its result, whichever process runs it. */
function sharedFetch(ctx: Context, repo: Repository): Promise<RemoteDefault> {
  const { commonDir } = repo;
  const { pools, leases } = ctx.registry;
  const seen = pools.lastFetch(commonDir)?.serial;
  ctx.report({ step: "fetch", message: "Fetching origin" });
  return leases.withLock(`fetch ${commonDir}`, ctx.signal, async () => {
    const last = pools.lastFetch(commonDir);
    if (last && last.serial !== seen) return JSON.parse(last.result) as RemoteDefault;
    const result = await fetchDefault(repo);
    pools.recordFetch(commonDir, JSON.stringify(result));
    return result;
  });
}

/** The default branch of `origin`, freshly fetched; failing that, local HEAD with a warning. */
export async function fetchDefaultBase(ctx: Context, repo: Repository): Promise<Base> {
  const remote = repo.config.has("remote.origin.url") ? await sharedFetch(ctx, repo) : undefined;
  if (remote && "commit" in remote) return { baseRef: `origin/${remote.branch}`, baseCommit: remote.commit };
  const head = await resolveCommit(repo.git, "HEAD");
  if (!head) throw noCommits(repo);
  const cause = remote ? `origin could not be used (${remote.unusable})` : "the repository has no origin";
  ctx.warnings.push(`The base is local HEAD, because ${cause}.`);
  return { baseRef: "HEAD", baseCommit: head };
}

export function noCommits(repo: Repository): WorktreeError {
  const hint = 'Make a first commit there: git commit --allow-empty -m "Start"';
  return new WorktreeError("no-commits", `${repo.sourceRoot} has no commits.`, hint);
}
