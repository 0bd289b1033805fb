// The git commands that reach a remote. None of them moves a local branch or deletes a ref.

import { hasCode, messageOf } from "../errors.ts";
import { HEADS } from "./refs.ts";
import type { Repository } from "./repository.ts";
import type { Git } from "./run.ts";

/** Why a remote gave no answer, in a few words. */
export interface Unusable {
  unusable: string;
}

export interface RemoteRefs {
  /** Object ids by the refs' full names. */
  tips: Map<string, string>;
  defaultBranch?: string;
}

/** A relative URL starts from the primary checkout, so git must run there. */
function remoteGit({ git, repoRoot }: Repository): Git {
  return git.with({ workTree: repoRoot });
}

/** Only a failure of git itself makes a remote unusable. Any other is thrown. */
export function toUnusable(error: unknown): Unusable {
  if (!hasCode(error, "git-failed", "timeout")) throw error;
  return { unusable: messageOf(error).split("\n")[0] ?? "" };
}

/** Asks a remote which of these refs it has. */
export async function askRemote(
  repo: Repository,
  remote: string,
  refs: string[],
): Promise<RemoteRefs | Unusable> {
  // Without these options, the remote sends every ref that it has, and git picks from them here.
  const narrowing = refs.every((ref) => /^refs\/(heads|tags)\//.test(ref)) ? ["--heads", "--tags"] : [];
  const args = ["ls-remote", "--symref", ...narrowing, "--", remote, ...refs];
  try {
    const answer = await remoteGit(repo).text(args, { stallMs: repo.git.options.limits.stallMs });
    const tips = [...answer.matchAll(/^([0-9a-f]+)\t(.+)$/gm)].map(
      ([, oid = "", ref = ""]) => [ref, oid] as const,
    );
    return {
      tips: new Map(tips),
      defaultBranch: answer.match(/^ref: (\S+)\tHEAD$/m)?.[1]?.slice(HEADS.length),
    };
  } catch (error) {
    return toUnusable(error);
  }
}

/**
 * The configured refspecs that update remote-tracking refs. With the others, the fetch of a mirror would overwrite
 * local branches.
 */
export function trackingRefspecsOf({ configEntries }: Repository, remote: string): string[] {
  return configEntries
    .flatMap(([key, value]) => (key === `remote.${remote}.fetch` ? value : []))
    .filter((refspec) => refspec.includes(":refs/remotes/") || refspec.startsWith("^"));
}

/** With `traceFile`, git writes there what it and the remote say to each other, apart from the pack. */
export async function fetchRefs(
  repo: Repository,
  remote: string,
  refspecs: string[],
  traceFile?: string,
): Promise<void> {
  const options = ["--progress", "--no-recurse-submodules", "--no-write-fetch-head", "--no-auto-maintenance"];
  await remoteGit(repo).run(["fetch", ...options, "--no-prune", "--refmap=", "--", remote, ...refspecs], {
    stallMs: repo.git.options.limits.stallMs,
    // index-pack reports progress on a pipe, where unpack-objects would stay silent.
    config: ["fetch.unpackLimit=1"],
    env: traceFile ? { GIT_TRACE_PACKET: traceFile } : undefined,
  });
}
