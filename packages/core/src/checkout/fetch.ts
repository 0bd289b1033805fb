// Fetching for a create. A repository has one fetch at a time, since two would fail on each other's ref locks.

import type { Context } from "../context.ts";
import { withTemporary } from "../directories.ts";
import { hasCode } from "../errors.ts";
import { HEADS, resolveCommit } from "../git/refs.ts";
import { askRemote, fetchRefs, toUnusable, type Unusable } from "../git/remote.ts";
import { fetchDefault, type RemoteDefault } from "../git/remote-default.ts";
import {
  listRemotes,
  mainRemoteOf,
  type RemoteBranch,
  shortNameOf,
  trackingRefOf,
} from "../git/remote-names.ts";
import type { Repository } from "../git/repository.ts";
import { fetchLock } from "../registry/leases.ts";

/** A ref as the remote names it, and the ref here that it is fetched into. */
export interface RefPair {
  theirs: string;
  ours: string;
}

export type Fetched = RefPair & { commit: string };

function withFetchLock<T>(ctx: Context, { commonDir }: Repository, work: () => Promise<T>): Promise<T> {
  return ctx.registry.leases.withLock(fetchLock(commonDir), ctx.signal, work);
}

/** What the latest fetch of this remote's default branch found, in any process. */
export function recallDefault(
  ctx: Context,
  repo: Repository,
  remote: string,
): RemoteDefault | Unusable | undefined {
  const last = JSON.parse(ctx.registry.fetches.latest(repo.commonDir)?.result ?? "null");
  return last?.remote === remote ? last : undefined;
}

/** Callers that arrive while a fetch is under way take its result, whichever process runs it. */
export function fetchRemoteDefault(
  ctx: Context,
  repo: Repository,
  remote: string,
): Promise<RemoteDefault | Unusable> {
  const { fetches } = ctx.registry;
  const seen = fetches.latest(repo.commonDir)?.serial;
  ctx.report({ step: "fetch", message: `Fetching ${remote}` });
  return withFetchLock(ctx, repo, async () => {
    const shared = fetches.latest(repo.commonDir)?.serial !== seen && recallDefault(ctx, repo, remote);
    if (shared) return shared;
    const result = await withTemporary(ctx, (temporary) => fetchDefault(repo, remote, temporary));
    fetches.add(repo.commonDir, JSON.stringify({ ...result, remote }));
    return result;
  });
}

/** Fetches the first of these refs that the remote has. Undefined if it has none. */
export async function fetchFirst(
  ctx: Context,
  repo: Repository,
  remote: string,
  pairs: RefPair[],
): Promise<Fetched | Unusable | undefined> {
  ctx.report({ step: "fetch", message: `Fetching from ${remote}` });
  const answer = await askRemote(
    repo,
    remote,
    pairs.map(({ theirs }) => theirs),
  );
  if ("unusable" in answer) return answer;
  const pair = pairs.find(({ theirs }) => answer.tips.has(theirs));
  const tip = pair && answer.tips.get(pair.theirs);
  if (!pair || !tip) return undefined;
  return withFetchLock(ctx, repo, async () => {
    if ((await resolveCommit(repo.git, pair.ours)) === tip) return { ...pair, commit: tip };
    try {
      await fetchRefs(repo, remote, [`+${pair.theirs}:${pair.ours}`]);
    } catch (error) {
      // A held ref lock fails a fetch only after the objects have come.
      const commit = hasCode(error, "git-failed") && (await resolveCommit(repo.git, tip));
      return commit ? { ...pair, commit } : toUnusable(error);
    }
    const commit = await resolveCommit(repo.git, pair.ours);
    return commit ? { ...pair, commit } : undefined;
  });
}

function pairOf(remoteBranch: RemoteBranch): RefPair {
  return { theirs: HEADS + remoteBranch.branch, ours: trackingRefOf(remoteBranch) };
}

/** The tip of a remote's branch as it was last fetched, with a warning that gives `failure` as the reason. */
async function useLastFetched(
  ctx: Context,
  repo: Repository,
  wanted: RemoteBranch,
  failure: Unusable | undefined,
): Promise<string | undefined> {
  const commit = await resolveCommit(repo.git, trackingRefOf(wanted));
  const why = failure ? `could not be used (${failure.unusable})` : `has no branch ${wanted.branch} now`;
  if (commit)
    ctx.warnings.push(`${shortNameOf(wanted)} is as it was last fetched, because ${wanted.remote} ${why}.`);
  return commit;
}

/** The tip of a remote's branch: as it is now, or else as it was last fetched. */
export async function refreshBranch(
  ctx: Context,
  repo: Repository,
  wanted: RemoteBranch,
): Promise<string | undefined> {
  const fetched = await fetchFirst(ctx, repo, wanted.remote, [pairOf(wanted)]);
  return fetched && "commit" in fetched ? fetched.commit : useLastFetched(ctx, repo, wanted, fetched);
}

/**
 * Finds a branch that only a remote has, and fetches it. The main remote is always asked. Another one is asked only
 * if the branch has been fetched from it before, so that a new name does not wait for every remote.
 */
export async function findOnRemotes(
  ctx: Context,
  repo: Repository,
  branch: string,
): Promise<(RemoteBranch & { commit: string }) | undefined> {
  const main = mainRemoteOf(repo);
  for (const remote of new Set([...(main ? [main] : []), ...listRemotes(repo)])) {
    const wanted = { remote, branch };
    if (remote !== main && !(await resolveCommit(repo.git, trackingRefOf(wanted)))) continue;
    const fetched = await fetchFirst(ctx, repo, remote, [pairOf(wanted)]);
    // A branch that the remote has deleted is over, whatever is left of it here.
    if (!fetched) continue;
    const commit = "commit" in fetched ? fetched.commit : await useLastFetched(ctx, repo, wanted, fetched);
    if (commit) return { ...wanted, commit };
    if ("unusable" in fetched)
      ctx.warnings.push(`${remote} could not be asked for ${branch} (${fetched.unusable}).`);
  }
  return undefined;
}
