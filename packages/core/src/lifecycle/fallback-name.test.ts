import { dirname } from "node:path";
import { expect, test } from "vitest";
import { git, write } from "../../test/repository.ts";
import { makeWorld } from "../../test/world.ts";

const REQUEST = { name: "task", fallbackName: "task-2", owner: { kind: "session", id: "s" } } as const;

test.each([
  ["a worktree", ({ worktrees, repoRoot }) => worktrees.create({ repoRoot, name: "task" })],
  ["a branch", ({ repoRoot }) => git(repoRoot, "branch", "openclaw/task")],
  [
    "a folder",
    async ({ worktrees, repoRoot }) =>
      write(dirname((await worktrees.create({ repoRoot })).path), { "task/theirs": "" }),
  ],
])("the fallback name is used when %s of someone else has the first", async (_, take) => {
  const world = makeWorld();
  await take(world);
  const created = await world.worktrees.create({ ...REQUEST, repoRoot: world.repoRoot });
  expect(created).toMatchObject({ name: "task-2", branch: "openclaw/task-2", ownerId: "s" });
});

test("an owner gets its worktree again, even when the first name has come free", async () => {
  const { worktrees, repoRoot } = makeWorld();
  git(repoRoot, "branch", "openclaw/task");
  const { id } = await worktrees.create({ ...REQUEST, repoRoot });
  git(repoRoot, "branch", "-D", "openclaw/task");
  expect(await worktrees.create({ ...REQUEST, repoRoot })).toMatchObject({ id, method: "existing" });
  const owner = { kind: "session", id: "other" } as const;
  expect(await worktrees.create({ ...REQUEST, repoRoot, owner })).toMatchObject({ name: "task" });
});

test("a create fails when both names are taken, and a bad name does not fall back", async () => {
  const { worktrees, repoRoot } = makeWorld();
  await expect(worktrees.create({ ...REQUEST, repoRoot, name: "../bad" })).rejects.toMatchObject({
    code: "invalid-name",
  });
  for (const name of ["task", "task-2"]) git(repoRoot, "branch", `openclaw/${name}`);
  await expect(worktrees.create({ ...REQUEST, repoRoot })).rejects.toMatchObject({ code: "branch-exists" });
  expect(await worktrees.list()).toEqual([]);
});
