// What the property tests share: a repository for their random operations, and how long they run.

import { type Operation, OTHER_BRANCHES } from "./operations.ts";
import { BASE_FILES, type Checkout, folder } from "./round-trip.ts";
import { makeWorld, type World } from "./world.ts";

/** Sequences for each volume. */
export const RUNS = Number(process.env.WORKTREES_TEST_RUNS ?? 15);
export const SEED = Number(process.env.WORKTREES_TEST_SEED ?? 1);

/** Leaves no branch or stash for the next sequence, so that each can be replayed alone. */
export async function reset({ id, world, source }: Checkout, operations: Operation[]): Promise<void> {
  await world.worktrees.remove({ id, force: true });
  const words = operations.flat(2);
  for (const name of ["side", "orphan", "renamed"].filter((branch) => words.includes(branch)))
    source.git("update-ref", "-d", `refs/heads/${name}`);
  if (words.includes("stash")) source.git("stash", "clear");
}

export function makeBranchedWorld(volume: string): World {
  const world = makeWorld({
    volume,
    files: { ...BASE_FILES, ".gitignore": `${BASE_FILES[".gitignore"]}node_modules/\n` },
  });
  const source = folder(world.repoRoot);
  for (const [branch, commits] of Object.entries(OTHER_BRANCHES)) {
    source.git("checkout", "-qb", branch);
    for (const files of commits) source.commit(files);
    source.git("checkout", "-q", "main");
  }
  return world;
}
