import { WorktreeError } from "../errors.ts";
import type { BranchesResult } from "../protocol/results.ts";
import { POLICY_CONFIG } from "./policy.ts";
import { HEADS } from "./refs.ts";
import type { Repository } from "./repository.ts";

/** Reads the refs that are here; never fetches. Each name works as a base ref. */
export async function listBranches(repo: Repository): Promise<BranchesResult> {
  const { env, limits } = repo.git.options;
  // It is loaded only here, because no other call should pay for it at start-up.
  const { simpleGit } = await import("simple-git");
  const git = simpleGit({
    baseDir: repo.sourceRoot,
    config: POLICY_CONFIG,
    allowConfig: POLICY_CONFIG.map((setting) => setting.slice(0, setting.indexOf("="))),
    allowEnvironment: Object.keys(env),
    unsafe: { allowUnsafeConfigEnvCount: true },
    abort: AbortSignal.timeout(limits.gitMs),
    // By itself, simple-git takes a silent failure and a killed git for success.
    errors: (error, { exitCode }) =>
      error ??
      (exitCode === 0
        ? undefined
        : new WorktreeError("git-failed", "git could not list the branches.", "Run: git fsck")),
  }).env(env);

  const format = "--format=%(refname) %(symref) %(HEAD)";
  const refs = (await git.raw(["for-each-ref", format, "refs/heads", "refs/remotes"]))
    .split("\n")
    .filter(Boolean)
    .map((line) => {
      const [ref = "", target = "", head] = line.split(" ");
      return { ref, target, isHead: head === "*", name: shorten(ref) };
    });
  const local = new Set(refs.filter(({ ref }) => ref.startsWith(HEADS)).map(({ name }) => name));
  const twinOf = (remoteName: string): string | undefined =>
    [remoteName.replace(/^origin\//, "")].find((name) => local.has(name));
  const remoteDefault = shorten(refs.find(({ ref }) => ref === "refs/remotes/origin/HEAD")?.target ?? "");
  return {
    branches: refs
      .filter(({ ref, target, name }) => !target && (ref.startsWith(HEADS) || !twinOf(name)))
      .map(({ ref, name }) => ({ name, kind: ref.startsWith(HEADS) ? "local" : "remote" })),
    defaultBranch: twinOf(remoteDefault) ?? (remoteDefault || undefined),
    headBranch: refs.find(({ isHead }) => isHead)?.name,
  };
}

function shorten(ref: string): string {
  return ref.replace(/^refs\/(heads|remotes)\//, "");
}
