import { WorktreeError } from "../errors.ts";
import { findProgram } from "../system/programs.ts";
import { POLICY_CONFIG } from "./policy.ts";
import type { Repository } from "./repository.ts";

export interface ListedRef {
  ref: string;
  /** The checkout that was named is on this branch. */
  isHead: boolean;
}

/** The branches, remote-tracking branches and tags that are here, without symbolic refs. It never fetches. */
export async function listRefs(repo: Repository): Promise<ListedRef[]> {
  const { env, limits } = repo.git.options;
  // It is loaded only here, because no other call should pay for it at start-up.
  const { simpleGit } = await import("simple-git");
  const git = simpleGit({
    binary: findProgram("git", env),
    baseDir: repo.sourceRoot,
    config: POLICY_CONFIG,
    allowConfig: POLICY_CONFIG.map((setting) => setting.slice(0, setting.indexOf("="))),
    allowEnvironment: Object.keys(env),
    unsafe: { allowUnsafeConfigEnvCount: true, allowUnsafeCustomBinary: true },
    abort: AbortSignal.timeout(limits.gitMs),
    // By itself, simple-git takes a silent failure and a killed git for success.
    errors: (error, { exitCode }) =>
      error ??
      (exitCode === 0
        ? undefined
        : new WorktreeError("git-failed", "git could not list the branches.", "Run: git fsck")),
  }).env(env);

  const format = "--format=%(refname) %(symref) %(HEAD)";
  const listing = await git.raw(["for-each-ref", format, "refs/heads", "refs/remotes", "refs/tags"]);
  return listing.split("\n").flatMap((line) => {
    const [ref, target, head] = line.split(" ");
    return ref && !target ? { ref, isHead: head === "*" } : [];
  });
}
