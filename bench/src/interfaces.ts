import { join } from "node:path";
import { type CheckoutResult, openWorktrees, type Worktrees } from "@openclaw/worktrees-core";
import { cli, ENV } from "./shell.ts";
import { BASE, type Tree } from "./trees.ts";

/** The three timed verbs, through one of the ways that users call them. */
export interface Interface {
  name: string;
  create(repoRoot: string): Promise<CheckoutResult>;
  remove(id: string): Promise<{ removed: boolean }>;
  restore(id: string): Promise<CheckoutResult>;
}

export function library(worktrees: Worktrees): Interface {
  return {
    name: "library",
    create: (repoRoot) => worktrees.create({ repoRoot, baseRef: BASE }),
    remove: (id) => worktrees.remove({ id }),
    restore: (id) => worktrees.restore({ id }),
  };
}

export function commandLine({ stateDir }: Worktrees): Interface {
  const json = async <T>(...args: string[]): Promise<T> => JSON.parse(await cli(stateDir, ...args, "--json"));
  return {
    name: "CLI",
    create: (repoRoot) => json("create", repoRoot, "--base-ref", BASE),
    remove: (id) => json("remove", id),
    restore: (id) => json("restore", id),
  };
}

export function rowName(through: Interface, name: string): string {
  return through.name === "library" ? name : `${through.name}: ${name}`;
}

/** Opens the library on a new state directory under `directory`, and deletes that afterwards. */
export async function withState(
  tree: Tree,
  directory: string,
  work: (worktrees: Worktrees) => Promise<void>,
): Promise<void> {
  const stateDir = join(directory, "state");
  const worktrees = openWorktrees({ stateDir, env: ENV });
  await work(worktrees).finally(() => worktrees.close());
  await tree.discard(stateDir);
}
