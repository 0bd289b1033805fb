import { existsSync, mkdirSync, renameSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { git, makeRepository } from "../../test/repository.ts";
import { addSubmodule, checkOut, folder } from "../../test/round-trip.ts";
import { makeWorld } from "../../test/world.ts";
import { withForwardSlashes } from "../system/platform.ts";

test("a git worktree inside a removed checkout survives a prune, and is unlocked afterwards", async () => {
  const w = await checkOut(makeWorld());
  w.git("worktree", "add", "-q", "--detach", "agents/one");
  const inner = folder(w.at("agents/one"));
  const commit = inner.commit({ work: "detached\n" });
  await w.world.worktrees.remove(w);
  w.source.git("worktree", "prune");
  await w.world.worktrees.restore(w);
  expect(inner.git("rev-parse", "HEAD")).toBe(commit);
  expect(w.source.git("worktree", "list", "--porcelain")).not.toContain("locked");
});

test("a submodule works when git has given our registration's name to another worktree", async () => {
  const world = makeWorld();
  addSubmodule(world, folder(world.repoRoot), "lib");
  const w = await checkOut(world);
  w.git("submodule", "update", "-q", "--init");
  const commit = folder(w.at("lib")).commit({ work: "unpushed\n" });
  await world.worktrees.remove(w);
  w.source.git("worktree", "add", "-q", "--detach", join(world.directory, "other", basename(w.gitDir)));
  await world.worktrees.restore(w);
  expect(git(w.at("lib"), "rev-parse", "HEAD")).toBe(commit);
});

test.each([false, true])(
  "a nested repository's worktree elsewhere is an obstacle, with force %s",
  async (force) => {
    const w = await checkOut(makeWorld());
    const outside = join(w.world.directory, "outside");
    git(makeRepository(w.at("nested")), "worktree", "add", "-q", outside);
    await expect(w.world.worktrees.remove({ id: w.id, force })).rejects.toMatchObject({ code: "busy" });
    expect(existsSync(w.at("nested/.git"))).toBe(true);
    expect(git(outside, "status", "-s")).toBe("");
  },
);

test("a submodule works when the checkout comes back beside a repository that has moved deeper", async () => {
  const world = makeWorld();
  addSubmodule(world, folder(world.repoRoot), "lib");
  const w = await checkOut(world);
  w.git("submodule", "update", "-q", "--init");
  await world.worktrees.remove(w);
  const deeper = join(world.directory, "one", "two", "repository");
  mkdirSync(dirname(deeper), { recursive: true });
  renameSync(world.repoRoot, deeper);
  await world.worktrees.create({ repoRoot: deeper, name: "task" });
  expect([w.git("status", "-s"), git(w.at("lib"), "rev-parse", "--show-toplevel")]).toEqual([
    "",
    withForwardSlashes(w.at("lib")),
  ]);
});
