import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { git } from "./repository.ts";
import type { World } from "./world.ts";

function namesIn(directory: string): string[] {
  return existsSync(directory) ? readdirSync(directory) : [];
}

/** The directories under `.templates` whose names start with the label. */
export function workDirsOf({ stateDir }: World, label: string): string[] {
  const directory = join(stateDir, "worktrees", ".templates");
  return namesIn(directory)
    .filter((name) => name.startsWith(label))
    .map((name) => join(directory, name));
}

/** Every record, ref, registration and directory that a worktree leaves. Templates and spares are not among them. */
export async function leftovers(world: World): Promise<string[]> {
  const { stateDir, repoRoot, worktrees } = world;
  return [
    ...(await worktrees.list()).map(({ name }) => name),
    ...git(repoRoot, "for-each-ref", "refs/heads/openclaw/", "refs/openclaw/").split("\n").filter(Boolean),
    ...namesIn(join(repoRoot, ".git", "worktrees")),
    ...namesIn(join(stateDir, "worktrees")).filter((name) => name !== ".templates"),
    ...workDirsOf(world, "").filter((path) => !/^(template|spare)-/.test(basename(path))),
  ];
}
