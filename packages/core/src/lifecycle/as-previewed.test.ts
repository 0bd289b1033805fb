import { existsSync, rmSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { breakSnapshots, commit, git, write } from "../../test/repository.ts";
import { DAY } from "../../test/scene.ts";
import { makeWorld } from "../../test/world.ts";
import { GiB, MiB } from "../protocol/index.ts";

function setUp(files = {}) {
  const world = makeWorld({ files: { ".gitignore": "node_modules/\ndata/\n", ...files } });
  const { worktrees, repoRoot, clock } = world;
  function add(name: string) {
    clock.now++;
    return worktrees.create({ repoRoot, name, owner: { kind: "session", id: name } });
  }
  return { ...world, add };
}

test("a cleanup leaves alone every worktree, snapshot and cache that it was not given", async () => {
  const { worktrees, clock, add } = setUp();
  const [shown, idle, old, cached] = [await add("a"), await add("b"), await add("c"), await add("d")];
  await worktrees.remove(old);
  clock.now += 23 * DAY;
  write(cached.path, { "node_modules/a": "a" });
  await worktrees.remove(cached);
  await worktrees.settle();
  clock.now += 8 * DAY;
  const due = {
    actions: [{ id: old.id }, { id: shown.id }, { id: idle.id }],
    cachesDropped: [{ name: "d" }],
  };
  expect(await worktrees.gc({ dryRun: true })).toMatchObject(due);
  const only = { remove: [shown.id, old.id], expire: [idle.id], dropCaches: [] };
  expect(await worktrees.gc({ only })).toMatchObject({ actions: [{ id: shown.id }], cachesDropped: [] });
});

test("a size preview takes what the run takes, and says what holds the limit up", async () => {
  const { worktrees, clock, add } = setUp({ big: Buffer.alloc(MiB) });
  for (const name of ["a", "b"]) {
    const { path } = await add(name);
    write(path, { "data/model": Buffer.alloc(3 * MiB, 1), "node_modules/a": Buffer.alloc(MiB) });
  }
  clock.now += DAY;
  const limits = { maxTotalSizeGb: (4 * MiB) / GiB };
  const foreseen = await worktrees.gc({ dryRun: true, limits });
  const about = (bytes: number) => expect.closeTo(bytes, -5);
  expect(foreseen).toMatchObject({
    actions: ["a", "b"].map((name) => ({ name, freedBytes: about(2 * MiB) })),
    cachesDropped: [{ name: "a" }, { name: "b" }],
    unmetLimits: [{ limit: "size", manual: 0, automatic: 0, snapshots: about(6 * MiB) }],
  });
  expect({ ...(await worktrees.gc({ limits })), orphansDeleted: 0 }).toEqual(foreseen);
  expect((await worktrees.settings())["worktrees.cleanup.maxTotalSizeGb"]).toBe(0);
});

test.each([
  ["a new file", (path) => write(path, { late: "late\n" })],
  ["ignored data", (path) => write(path, { "data/late": "late\n" })],
  ["a commit", (path) => git(path, "commit", "-q", "--allow-empty", "-m", "Late")],
])("a removal is refused after %s that its plan did not show", async (_, change) => {
  const { worktrees, add } = setUp();
  const { id, path } = await add("task");
  const plans = [await worktrees.planRemoval({ id }), await worktrees.planRemoval({ id, force: true })];
  change(path);
  for (const [index, { planId }] of plans.entries())
    await expect(worktrees.remove({ id, planId, force: index === 1 })).rejects.toMatchObject({
      code: "changed",
    });
  const { planId } = await worktrees.planRemoval({ id });
  expect(await worktrees.remove({ id, planId })).toMatchObject({ removed: true });
});

test.each([
  ["refs that cannot be written", (_, repoRoot) => breakSnapshots(repoRoot)],
  ["a broken index", (path) => write(git(path, "rev-parse", "--absolute-git-dir"), { index: "junk" })],
])("with %s, a forced plan names what is then lost, and the branch that has the work", async (_, damage) => {
  const { worktrees, repoRoot, add } = setUp();
  const { id, path } = await add("task");
  git(path, "switch", "-qc", "feature");
  commit(path, { done: "done\n" });
  write(path, { draft: "draft\n", "data/a": "a" });
  damage(path, repoRoot);
  const { discarded, headBranch, planId } = await worktrees.planRemoval({ id, force: true });
  expect([discarded, headBranch]).toEqual([expect.arrayContaining(["data/", "draft"]), "feature"]);
  const result = await worktrees.remove({ id, force: true, planId });
  expect(result).toMatchObject({ discarded, keptRefs: ["refs/heads/feature"] });
});

test("a worktree whose repository was deleted says how to remove it, and that works", async () => {
  const { worktrees, repoRoot, add } = setUp();
  const { id, path } = await add("task");
  await worktrees.settle();
  rmSync(repoRoot, { recursive: true });
  await expect(worktrees.remove({ id })).rejects.toMatchObject({ hint: expect.stringContaining("--force") });
  const { discarded, planId } = await worktrees.planRemoval({ id, force: true });
  expect(discarded).toContain(".gitignore");
  expect(await worktrees.remove({ id, force: true, planId })).toMatchObject({ removed: true, discarded });
  expect([await worktrees.list(), existsSync(path), existsSync(repoRoot)]).toEqual([[], false, false]);
});

test("watch hears of a checkout that is deleted by hand", async () => {
  const { worktrees, add } = setUp();
  const { path } = await add("task");
  await worktrees.settle();
  const listener = vi.fn();
  worktrees.watch(listener);
  rmSync(path, { recursive: true });
  await expect.poll(() => listener.mock.calls.length, { timeout: 20_000 }).toBeGreaterThan(0);
});

test("a purge takes only the snapshot that was listed", async () => {
  const { worktrees, clock, add } = setUp();
  const { id } = await add("task");
  await worktrees.remove({ id });
  const [{ removedAt }] = await worktrees.list();
  await worktrees.restore({ id });
  await expect(worktrees.purge({ id, removedAt })).rejects.toMatchObject({ code: "changed" });
  clock.now++;
  await worktrees.remove({ id });
  await expect(worktrees.purge({ id, removedAt })).rejects.toMatchObject({ code: "changed" });
  await worktrees.purge({ id, removedAt: (await worktrees.list())[0].removedAt });
  expect(await worktrees.list()).toEqual([]);
});

test("a landing takes only the commits that were listed", async () => {
  const { worktrees, repoRoot, add } = setUp();
  const { id, path } = await add("task");
  commit(path, { "seen.txt": "1" });
  const seen = await worktrees.diff({ id });
  const late = commit(path, { "late.txt": "1" });
  const before = git(repoRoot, "rev-parse", "main");
  await expect(worktrees.land({ id, head: seen.head })).rejects.toMatchObject({ code: "changed" });
  expect(git(repoRoot, "rev-parse", "main")).toBe(before);
  expect(await worktrees.land({ id, head: late })).toMatchObject({ landed: true, commits: 2 });
});

test("a preview that is refused leaves the worktree unlocked", async () => {
  const { worktrees, add } = setUp();
  const { id } = await add("task");
  await worktrees.remove({ id });
  await expect(worktrees.planRemoval({ id })).rejects.toMatchObject({ code: "not-live" });
  expect(await worktrees.restore({ id })).toMatchObject({ outcome: "restored" });
});
