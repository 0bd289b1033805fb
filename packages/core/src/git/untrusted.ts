import { join } from "node:path";
import { exists } from "../system/files.ts";
import { readConfigEntries } from "./repository.ts";
import type { Git } from "./run.ts";

/** The same git, but unable to fetch, even what a partial clone lacks. */
export function offline(git: Git): Git {
  return git.with({ env: { ...git.options.env, GIT_ALLOW_PROTOCOL: "", GIT_NO_LAZY_FETCH: "1" } });
}

/**
 * The same git, but with no filter, hook or transport. It is for a repository whose configuration anyone in
 * the checkout can write, such as a submodule. Undefined when one of them cannot be switched off.
 */
export async function withoutCommands(git: Git): Promise<Git | undefined> {
  const keys = (await readConfigEntries(offline(git)))
    .map(([key]) => key)
    .filter((key) => /^(filter\.|hook\..*\.event$)/.test(key));
  // A name with one of these characters cannot be passed back to git.
  if (keys.some((key) => /[=\ufffd]/.test(key))) return undefined;
  return offline(git).with({ config: keys.map((key) => `${key}=`) });
}

/** Undefined if the submodule is not filled, or git cannot be kept from running its commands. */
export async function openSubmodule(git: Git, workTree: string): Promise<Git | undefined> {
  const gitDir = join(workTree, ".git");
  return exists(gitDir) ? withoutCommands(git.with({ gitDir, workTree })) : undefined;
}
