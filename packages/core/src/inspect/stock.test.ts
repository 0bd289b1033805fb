import { existsSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { git, makeRepository } from "../../test/repository.ts";
import { addStockWorktree } from "../../test/stock.ts";
import { makeWorld } from "../../test/world.ts";

test("a create keeps off the path and branch of stock OpenClaw's worktrees, and says whose they are", async () => {
  const world = makeWorld();
  const { worktrees, repoRoot, directory } = world;
  const folder = dirname((await worktrees.create({ repoRoot, name: "ours" })).path);
  for (const [name, path, removed] of [
    ["live", join(folder, "live"), false],
    ["gone", join(folder, "gone"), true],
    ["elsewhere", join(directory, "other-root/elsewhere"), true],
  ]) {
    const id = addStockWorktree(world, path, name, { removed });
    const refusal = await worktrees.create({ repoRoot, name }).catch((error) => error);
    expect(refusal.code).toBe("branch-exists");
    expect(refusal.message).toContain(`OpenClaw's own (${id})`);
    expect(refusal.hint).not.toMatch(/rename/i);
    expect(existsSync(path)).toBe(!removed);
    expect(git(repoRoot, "branch", "--list", `openclaw/${name}`) !== "").toBe(!removed);
  }
  const owner = { kind: "workboard", id: "card" };
  expect((await worktrees.create({ repoRoot, name: "gone", fallbackName: "next", owner })).name).toBe("next");
  const other = makeRepository(join(directory, "other"));
  expect((await worktrees.create({ repoRoot: other, name: "gone" })).name).toBe("gone");
  expect((await worktrees.diagnose()).stockWorktrees).toEqual({ live: 1, removed: 2 });
});

test("a database of stock OpenClaw's that cannot be read stops nothing", async () => {
  const { worktrees, repoRoot, stateDir } = makeWorld();
  writeFileSync(join(stateDir, "state/openclaw.sqlite"), "not a database, and long enough to tell");
  expect((await worktrees.create({ repoRoot, name: "fix" })).name).toBe("fix");
});
