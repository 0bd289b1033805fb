import { hasCode, messageOf } from "../errors.ts";
import { waitForAll } from "../system/tasks.ts";
import { HEADS, resolveCommit } from "./refs.ts";
import type { Repository } from "./repository.ts";
import type { Git } from "./run.ts";

export type RemoteDefault = { branch: string; commit: string } | { unusable: string };

async function askDefault(git: Git): Promise<RemoteDefault> {
  try {
    const answer = await git.text(["ls-remote", "--symref", "origin", "HEAD"], {
      stallMs: git.options.limits.stallMs,
    });
    const branch = answer.match(/^ref: refs\/heads\/(\S+)\tHEAD$/m)?.[1];
    const commit = answer.match(/^([0-9a-f]+)\tHEAD$/m)?.[1];
    return branch && commit ? { branch, commit } : { unusable: "it has no default branch" };
  } catch (error) {
    if (!hasCode(error, "git-failed", "timeout")) throw error;
    return { unusable: messageOf(error).split("\n")[0] ?? "" };
  }
}

/**
 * Updates remote-tracking refs only, and deletes none. Left to its configuration, the fetch of a mirror
 * would overwrite local branches, and prune them along with our snapshots.
 */
async function fetch(git: Git, refspecs: string[]): Promise<void> {
  const tracking = refspecs.filter((refspec) => refspec.includes(":refs/remotes/"));
  if (tracking.length === 0) return;
  const exclusions = refspecs.filter((refspec) => refspec.startsWith("^"));
  const args = ["--no-prune", "--refmap=", "--", "origin", ...tracking, ...exclusions];
  const options = ["--progress", "--no-recurse-submodules", "--no-write-fetch-head", "--no-auto-maintenance"];
  // index-pack reports progress on a pipe, where unpack-objects would stay silent.
  await git.run(["fetch", ...options, ...args], {
    stallMs: git.options.limits.stallMs,
    config: ["fetch.unpackLimit=1"],
  });
}

/** Fetches `origin`, and gives the tip of its default branch. Only the remote's own failure makes it unusable. */
export async function fetchDefault({ git, originRefspecs }: Repository): Promise<RemoteDefault> {
  const [remote, failure] = await waitForAll([
    askDefault(git),
    fetch(git, originRefspecs).catch((error: unknown) => error),
  ]);
  if ("unusable" in remote) return remote;
  const tracking = `refs/remotes/origin/${remote.branch}`;
  if ((await resolveCommit(git, tracking)) === remote.commit) return remote;
  if (hasCode(failure, "timeout")) return { unusable: failure.message };
  // A held ref lock fails a fetch only after the objects have come.
  if (failure && (await resolveCommit(git, remote.commit))) return remote;
  try {
    // Bare and single-branch clones do not track the default branch by themselves.
    await fetch(git, [`+${HEADS}${remote.branch}:${tracking}`]);
  } catch (error) {
    if (hasCode(error, "timeout")) return { unusable: error.message };
    if (!(await resolveCommit(git, remote.commit))) throw error;
    return remote;
  }
  return { branch: remote.branch, commit: (await resolveCommit(git, tracking)) ?? remote.commit };
}
