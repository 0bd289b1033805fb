import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { doWork, WORK_FILES, workIn } from "../../test/audit.ts";
import { useProcesses } from "../../test/processes.ts";
import { commit, git, makeRepository, setIdentity, write } from "../../test/repository.ts";
import { addStockWorktree } from "../../test/stock.ts";
import { needsLinks } from "../../test/suites.ts";
import { makeWorld, onVolumes } from "../../test/world.ts";
import { IDLE_MS } from "../config/limits.ts";
import { deleteTree } from "../system/trees.ts";

const start = useProcesses();

function add({ repoRoot }, path, ...options) {
  git(repoRoot, "worktree", "add", "-q", ...options, path);
  return path;
}

async function expectRoundTrip({ worktrees }, path) {
  const work = workIn(path);
  const [{ id }] = (await worktrees.adopt({ paths: [path] })).adopted;
  expect(workIn(path)).toEqual(work);
  for (let round = 0; round < 2; round++) {
    expect(await worktrees.remove({ id })).toMatchObject({ removed: true, discarded: [], warnings: [] });
    await worktrees.gc();
    expect([existsSync(path), existsSync(dirname(path))]).toEqual([false, true]);
    expect(await worktrees.restore({ id, index: true })).toMatchObject({ path, warnings: [] });
    expect(workIn(path)).toEqual(work);
  }
  return id;
}

test("an adopted worktree is manual, keeps its branch, and works with the other verbs", async () => {
  const world = makeWorld({ files: WORK_FILES });
  const { worktrees, repoRoot, directory, clock } = world;
  setIdentity(repoRoot);
  const path = add(world, join(directory, "trees", "Fix Login"), "-b", "feat/login");
  commit(path, { "login.txt": "login\n" }, "login");
  commit(repoRoot, { "theirs.txt": "theirs\n" }, "theirs");
  expect(await worktrees.adoptable({ path })).toEqual([path]);
  const id = await expectRoundTrip(world, path);

  expect(await worktrees.adoptable({ path: repoRoot })).toEqual([]);
  clock.now += 2 * IDLE_MS;
  expect((await worktrees.gc()).removed).toEqual([]);
  const record = { id, name: "fix-login", branch: "feat/login", baseRef: "main", ownerKind: "manual" };
  expect(await worktrees.list()).toMatchObject([record]);
  expect((await worktrees.diff({ id })).files).toMatchObject([{ path: "login.txt" }]);
  expect(await worktrees.details()).toMatchObject([{ ahead: 1, behind: 1 }]);
  expect(await worktrees.land({ id })).toMatchObject({ into: "main", commits: 1, removed: true });
  await worktrees.purge({ id });
  expect(git(repoRoot, "log", "--format=%s", "feat/login")).toBe("login\ntheirs\nstart");
});

test("whatever the remote is called, its default branch is the base and the target", async () => {
  const world = makeWorld();
  const { worktrees, repoRoot, directory } = world;
  setIdentity(repoRoot);
  git(directory, "clone", "-q", "--bare", repoRoot, "remote.git");
  git(repoRoot, "remote", "add", "-f", "github", join(directory, "remote.git"));
  git(repoRoot, "checkout", "-q", "-b", "side");
  const [adopted] = (await worktrees.adopt({ paths: [add(world, join(directory, "task"))] })).adopted;
  const pinned = await worktrees.create({ repoRoot, baseRef: git(repoRoot, "rev-parse", "HEAD") });
  for (const { id, path } of [adopted, pinned]) {
    commit(path, { [id]: "work\n" });
    expect(await worktrees.land({ id })).toMatchObject({ into: "main", commits: 1 });
  }
});

test.each([
  ["inside the main checkout", (world) => add(world, join(world.repoRoot, ".claude/worktrees/task"))],
  ["with a detached HEAD", (world) => add(world, join(world.directory, "task"), "--detach")],
  [
    "that is sparse",
    (world) => {
      commit(world.repoRoot, { "far/file": "far\n" });
      const path = add(world, join(world.directory, "task"));
      git(path, "sparse-checkout", "set", "new");
      return path;
    },
  ],
  [
    "with a submodule",
    (world) => {
      git(
        world.repoRoot,
        "submodule",
        "add",
        "-q",
        makeRepository(join(world.directory, "library")),
        "library",
      );
      commit(world.repoRoot, {});
      const path = add(world, join(world.directory, "task"));
      git(path, "submodule", "update", "--init", "-q");
      commit(join(path, "library"), { "own.txt": "own\n" });
      return path;
    },
  ],
])("a worktree %s comes back whole", async (name, make) => {
  const world = makeWorld({ files: WORK_FILES });
  const path = make(world);
  if (name.includes("detached")) commit(path, { "only-here.txt": "x\n" });
  else doWork(path);
  await expectRoundTrip(world, path);
});

onVolumes("away from the root", ["btrfs", "xfs"], (volume) => {
  function elsewhere() {
    const folder = mkdtempSync(join(volume, "worktrees-test-"));
    onTestFinished(() => deleteTree(folder));
    return folder;
  }

  test("a worktree that is alone on its volume comes back whole, after a killed removal too", async () => {
    const folder = elsewhere();
    const world = makeWorld({ files: WORK_FILES });
    const path = add(world, join(folder, "task"));
    doWork(path);
    const [id, work] = [await expectRoundTrip(world, path), workIn(path)];
    const killed = (await start(world)).call("remove", { id }, { atStep: "remove:committed" });
    await expect(killed).rejects.toMatchObject({ code: "died" });
    await world.worktrees.restore({ id, index: true });
    expect(workIn(path)).toEqual(work);
  });

  test("one in its main checkout survives `git clean` while it is removed", async () => {
    const repoRoot = makeRepository(join(elsewhere(), "repo"), WORK_FILES);
    const { worktrees } = makeWorld();
    const path = add({ repoRoot }, join(repoRoot, "trees/task"));
    doWork(path);
    const work = workIn(path);
    const [{ id }] = (await worktrees.adopt({ repoRoot })).adopted;
    await worktrees.remove({ id });
    git(repoRoot, "clean", "-ffdx");
    await worktrees.restore({ id, index: true });
    expect(workIn(path)).toEqual(work);
  });
});

test("all means neither the main checkout, nor ours, nor stock OpenClaw's, and each is adopted once", async () => {
  const world = makeWorld();
  const { worktrees, repoRoot, directory } = world;
  await worktrees.create({ repoRoot, name: "task" });
  addStockWorktree(world, join(directory, "stock"), "stock");
  add(world, join(directory, "task"));
  add(world, join(directory, "c0de", "repo"), "--detach");
  rmSync(add(world, join(directory, "gone")), { recursive: true });
  const others = await Promise.all([start(world), start(world)]);
  const results = await Promise.all(others.map((other) => other.call("adopt", { repoRoot })));
  expect(results.flatMap(({ adopted }) => adopted.map(({ name }) => name)).sort()).toEqual([
    "c0de",
    "task-2",
  ]);
  expect(results[0].warnings).toContainEqual(expect.stringContaining("gone was not adopted"));
});

test("one path that cannot be adopted stops them all", async () => {
  needsLinks();
  const world = makeWorld();
  const { worktrees, repoRoot, directory } = world;
  const good = add(world, join(directory, "good"));
  addStockWorktree(world, join(directory, "stock"), "stock");
  renameSync(add(world, join(directory, "before")), join(directory, "moved"));
  mkdirSync(join(directory, "plain"));
  const codes = {
    repo: "invalid-argument",
    stock: "invalid-argument",
    moved: "invalid-argument",
    plain: "not-a-repository",
    none: "no-such-folder",
  };
  for (const [name, code] of Object.entries(codes))
    await expect(worktrees.adopt({ paths: [good, join(directory, name)] }), name).rejects.toMatchObject({
      code,
    });
  for (const input of [{}, { paths: [] }, { paths: [good], repoRoot }])
    await expect(worktrees.adopt(input)).rejects.toMatchObject({ code: "invalid-argument" });
  expect(await worktrees.list()).toEqual([]);
  symlinkSync(good, join(directory, "link"));
  expect((await worktrees.adopt({ paths: [good, join(directory, "link")] })).adopted).toHaveLength(1);
});

test("its path and its git directory may be used again while it is removed", async () => {
  const world = makeWorld();
  const { worktrees, repoRoot, directory } = world;
  const path = add(world, join(directory, "task"), "-b", "first");
  write(path, { "first.txt": "first\n" });
  const [first] = (await worktrees.adopt({ repoRoot })).adopted;
  await worktrees.remove(first);
  add(world, path, "-b", "second");
  await expect(worktrees.restore(first)).rejects.toMatchObject({ code: "path-exists" });
  const [second] = (await worktrees.adopt({ repoRoot })).adopted;
  expect((await worktrees.diff(first)).files).toMatchObject([{ path: "first.txt" }]);
  await worktrees.remove({ id: path });
  expect(await worktrees.get(second)).toMatchObject({ status: "removed" });
  await worktrees.restore(first);
  expect(git(path, "status", "-sb")).toBe("## first\n?? first.txt");
});

test("one that git has moved is followed when it is adopted again", async () => {
  const world = makeWorld();
  const { worktrees, repoRoot, directory } = world;
  const [path, moved] = [add(world, join(directory, "task")), join(directory, "moved")];
  const [{ id }] = (await worktrees.adopt({ repoRoot })).adopted;
  git(repoRoot, "worktree", "move", path, moved);
  expect(await expectRoundTrip(world, moved)).toBe(id);
});
