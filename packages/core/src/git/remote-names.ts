// Which remotes a repository has, and the names that lead to their branches. Only its configuration is read.

import type { Repository } from "./repository.ts";

export const REMOTES = "refs/remotes/";

export interface RemoteBranch {
  remote: string;
  branch: string;
}

export function listRemotes({ config }: Repository): string[] {
  return [...config.keys()].flatMap((key) => key.match(/^remote\.(.+)\.url$/)?.[1] ?? []);
}

/**
 * The remote that new work starts from. That is `origin` if there is one, and otherwise the one that the user has
 * named as a default, the one that the earliest branch tracks, or the first.
 */
export function mainRemoteOf(repo: Repository): string | undefined {
  const { config } = repo;
  const remotes = listRemotes(repo);
  const tracked = [...config].flatMap(([key, value]) => (/^branch\..+\.remote$/.test(key) ? value : []));
  const defaults = [config.get("checkout.defaultremote"), config.get("clone.defaultremotename")];
  return ["origin", ...defaults, ...tracked, ...remotes].find((name) => name && remotes.includes(name));
}

/** The remote that `origin/x` begins with. A remote's own name may hold a slash, so the longest one that fits is meant. */
export function findRemoteIn(short: string, remotes: string[]): string | undefined {
  return remotes.toSorted((a, b) => b.length - a.length).find((name) => `${short}/`.startsWith(`${name}/`));
}

/** Reads `origin/x` in each way that git allows. As in git, a remote's name alone means its `HEAD`. */
export function parseRemoteBranch(repo: Repository, ref: string): RemoteBranch | undefined {
  const short = ref.replace(/^(refs\/)?remotes\//, "");
  const remote = findRemoteIn(short, listRemotes(repo));
  return remote ? { remote, branch: short.slice(remote.length + 1) || "HEAD" } : undefined;
}

export function shortNameOf({ remote, branch }: RemoteBranch): string {
  return `${remote}/${branch}`;
}

export function trackingRefOf(remoteBranch: RemoteBranch): string {
  return REMOTES + shortNameOf(remoteBranch);
}
