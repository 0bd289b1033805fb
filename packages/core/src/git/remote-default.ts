// Fetching a remote and learning its default branch, over one connection:
// 1. Fetch the remote's HEAD along with its branches. The remote then says which branch HEAD is on. `git fetch` does
//    not print that, so it is read from git's trace of the exchange.
// 2. If the trace does not have it, ask the remote. That is so with some remote helpers, with a HEAD that leads
//    nowhere, and with a name outside ASCII, which the trace escapes.
// 3. Make sure that the commit is here, and that the branch's remote-tracking ref points at it.

import { createReadStream } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { hasCode } from "../errors.ts";
import { exists } from "../system/files.ts";
import { HEADS, resolveCommit, setRef } from "./refs.ts";
import { askRemote, fetchRefs, toUnusable, trackingRefspecsOf, type Unusable } from "./remote.ts";
import { type RemoteBranch, trackingRefOf } from "./remote-names.ts";
import type { Repository } from "./repository.ts";

/** What counts as the default branch of a remote that does not name one. */
export const USUAL_DEFAULTS = ["main", "master"];
/** HEAD is the first ref that a remote lists, so the start of the trace is enough. */
const TRACE_BYTES = 64 * 1024;
/** HEAD's line in versions 2 and 0 of the protocol, as gitprotocol-v2(5) and gitprotocol-capabilities(5) give it. */
const HEAD_LINE = /< ([0-9a-f]{40,64}) HEAD(?: symref-target:|\\0.*\bsymref=HEAD:)refs\/heads\/([^\s\\]+)\s/;

export interface RemoteDefault extends RemoteBranch {
  commit: string;
}

async function askDefault(repo: Repository, remote: string): Promise<RemoteDefault | Unusable> {
  const answer = await askRemote(repo, remote, ["HEAD", ...USUAL_DEFAULTS.map((name) => HEADS + name)]);
  if ("unusable" in answer) return answer;
  const { tips, defaultBranch } = answer;
  const branch = defaultBranch ?? USUAL_DEFAULTS.find((name) => tips.has(HEADS + name));
  const commit = tips.get(defaultBranch ? "HEAD" : HEADS + branch);
  return branch && commit ? { remote, branch, commit } : { unusable: "it has no default branch" };
}

/** Step 3. `hasFailed` says that the fetch of step 1 did. */
async function requireFetched(
  repo: Repository,
  found: RemoteDefault,
  hasFailed: boolean,
): Promise<RemoteDefault | Unusable> {
  const tracking = trackingRefOf(found);
  if ((await resolveCommit(repo.git, tracking)) === found.commit) return found;
  if (!(await resolveCommit(repo.git, found.commit))) {
    try {
      await fetchRefs(repo, found.remote, [`+${HEADS}${found.branch}:${tracking}`]);
    } catch (error) {
      if (hasCode(error, "timeout")) return toUnusable(error);
      if (!(await resolveCommit(repo.git, found.commit))) throw error;
      return found;
    }
    return { ...found, commit: (await resolveCommit(repo.git, tracking)) ?? found.commit };
  }
  // Bare and single-branch clones do not track the default branch by themselves. A fetch that failed after the
  // objects had come has met a lock on the ref, which need not be waited for again.
  if (!hasFailed || !(await resolveCommit(repo.git, tracking)))
    await setRef(repo.git, tracking, found.commit).catch(toUnusable);
  return found;
}

/** `temporary` is an empty directory, which the caller deletes. */
export async function fetchDefault(
  repo: Repository,
  remote: string,
  temporary: string,
): Promise<RemoteDefault | Unusable> {
  const traceFile = join(temporary, "packets");
  const refspecs = trackingRefspecsOf(repo, remote);
  let failure: Unusable | undefined;
  try {
    await fetchRefs(repo, remote, ["HEAD", ...refspecs], traceFile);
  } catch (error) {
    failure = toUnusable(error);
    if (hasCode(error, "timeout")) return failure;
  }
  const trace = exists(traceFile) ? await text(createReadStream(traceFile, { end: TRACE_BYTES })) : "";
  // The remote was never reached, and asking it again would only double the wait.
  if (failure && trace === "") return failure;
  const [, commit, branch] = trace.match(HEAD_LINE) ?? [];
  // With the refspec that a clone gets, a fetch that succeeds has done step 3 itself.
  const tracksAll = refspecs.join() === `+${HEADS}*:${trackingRefOf({ remote, branch: "*" })}`;
  if (commit && branch && tracksAll && !failure) return { remote, branch, commit };
  const found = commit && branch ? { remote, branch, commit } : await askDefault(repo, remote);
  return "unusable" in found ? found : requireFetched(repo, found, failure !== undefined);
}
