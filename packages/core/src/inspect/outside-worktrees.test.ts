import { renameSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { commit, git, makeRepository, write } from "../../test/repository.ts";
import { addSubmodule, folder } from "../../test/round-trip.ts";
import { makeWorld } from "../../test/world.ts";
import { RETENTION_MS } from "../config/limits.ts";
import { requireNoOutsideWorktrees } from "./outside-worktrees.ts";

/** A worktree with a submodule at `deps/lib` and a nested repository at `data`. */
async function setUp() {
  const world = makeWorld({ files: { ".gitignore": "data/\n" } });
  const { worktrees, repoRoot, directory } = world;
  addSubmodule(world, folder(repoRoot), "deps/lib");
  const { id, path } = await worktrees.create({ repoRoot, name: "task", baseRef: "main" });
  git(path, "submodule", "update", "--init");
  makeRepository(join(path, "data"));
  const row = { name: "task", path, gitDir: git(path, "rev-parse", "--absolute-git-dir") };

  /** Checks as a removal does, while the checkout is away from its path. */
  async function check(setAside = ["data", "deps/lib"]) {
    const away = join(directory, "away", "tree");
    write(directory, { "away/file": "" });
    renameSync(path, away);
    await requireNoOutsideWorktrees(row, away, setAside).finally(() => renameSync(away, path));
  }
  return { worktrees, clock: world.clock, id, path, row, check, outside: join(directory, "mine") };
}

test.each(["data", "deps/lib"])("a git worktree of %s outside the checkout is an obstacle", async (name) => {
  const { worktrees, id, path, check, outside } = await setUp();
  git(join(path, name), "worktree", "add", "-q", "--detach", outside);
  await expect(check()).rejects.toMatchObject({
    code: "busy",
    message: expect.stringContaining(outside),
    hint: expect.stringContaining(`git -C "${outside}" worktree remove "${outside}"`),
  });
  expect((await worktrees.planRemoval({ id })).obstacle).toContain(outside);
  git(outside, "worktree", "remove", outside);
  await check();
});

test("it is found by relative links, and when only the .git is set aside", async () => {
  const { path, check, outside } = await setUp();
  git(join(path, "data"), "worktree", "add", "-q", "--detach", outside);
  const registration = join(path, "data/.git/worktrees/mine");
  write(registration, { gitdir: `${relative(registration, outside)}/.git\n` });
  write(outside, { ".git": `gitdir: ${relative(outside, registration)}\n` });
  await expect(check(["data/.git"])).rejects.toMatchObject({ code: "busy" });
});

test("that of a submodule is found when the checkout has been deleted", async () => {
  const { path, row, outside } = await setUp();
  git(join(path, "deps/lib"), "worktree", "add", "-q", "--detach", outside);
  rmSync(path, { recursive: true });
  await expect(requireNoOutsideWorktrees(row, undefined, [])).rejects.toMatchObject({ code: "busy" });
});

test("one inside the checkout is no obstacle, nor is one that is gone, unless it is locked", async () => {
  const { path, check, outside } = await setUp();
  const nested = join(path, "data");
  for (const place of [join(path, "inner"), outside]) git(nested, "worktree", "add", "-q", "--detach", place);
  rmSync(outside, { recursive: true });
  await check();
  git(nested, "worktree", "lock", outside);
  await expect(check()).rejects.toMatchObject({ code: "busy" });
});

test("one whose repository lies deep in an ignored directory keeps the snapshot from being deleted", async () => {
  const { worktrees, clock, id, path, outside } = await setUp();
  const deep = join(path, "data/clones/one");
  makeRepository(deep);
  git(deep, "worktree", "add", "-q", "--detach", outside);
  const head = commit(outside, { "only-here.txt": "work\n" });
  await worktrees.remove({ id });

  clock.now += RETENTION_MS + 1;
  const { snapshotsPruned, issues } = await worktrees.gc();
  expect([snapshotsPruned, JSON.stringify(issues)]).toEqual([0, expect.stringContaining("mine")]);
  await expect(worktrees.purge({ id })).rejects.toMatchObject({
    code: "busy",
    hint: expect.stringContaining("Restore task"),
  });
  await worktrees.restore({ id });
  expect(git(outside, "rev-parse", "HEAD")).toBe(head);
});
