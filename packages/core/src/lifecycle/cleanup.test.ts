import { existsSync, mkdirSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { leftovers, workDirsOf } from "../../test/leftovers.ts";
import { useProcesses } from "../../test/processes.ts";
import { git, manyFiles, script, write } from "../../test/repository.ts";
import { makePipe } from "../../test/suites.ts";
import { makeWorld, onVolumes, type WorldOptions } from "../../test/world.ts";
import { GiB, MiB } from "../protocol/index.ts";

const HOUR = 3_600_000;
const DAY = 24 * HOUR;

const start = useProcesses();

onVolumes("cleanup", ["plain", "btrfs"], (volume) => {
  function setUp(options: WorldOptions = {}) {
    const world = makeWorld({ volume, ...options });
    const { worktrees, repoRoot, clock } = world;
    /** Each is a millisecond younger than the last. */
    function add(name: string, kind: "manual" | "session" | "workboard" = "session") {
      clock.now++;
      return worktrees.create({ repoRoot, name, owner: kind === "manual" ? { kind } : { kind, id: name } });
    }
    const live = async () =>
      (await worktrees.list())
        .filter(({ status }) => status === "active")
        .map(({ name }) => name)
        .sort();
    return { ...world, add, live };
  }

  test("session and Workboard worktrees go after 7 idle days, dirty or not; manual and locked ones never", async () => {
    const { worktrees, clock, add, live } = setUp();
    await add("manual", "manual");
    const locked = await add("locked");
    git(locked.path, "worktree", "lock", locked.path);
    await worktrees.beginRun(await add("running"));
    const touched = await add("touched");
    await add("card", "workboard");
    const session = await add("session");
    write(session.path, { "notes.txt": "mine\n" });
    // The edit counts as activity, and is dated by the real clock.
    for (const name of ["notes.txt", "."]) utimesSync(join(session.path, name), 1, 1);
    clock.now += 7 * DAY;
    await worktrees.touch(touched);
    expect(await worktrees.gc()).toMatchObject({
      actions: [{ name: "card", reason: "idle" }],
      protectedCount: 2,
    });
    clock.now++;
    expect((await worktrees.gc({ dryRun: true })).removed).toEqual([session.id]);
    expect(await live()).toContain("session");
    expect((await worktrees.gc()).removed).toEqual([session.id]);
    expect(await live()).toEqual(["locked", "manual", "running", "touched"]);
    await worktrees.restore(session);
    expect(readFileSync(join(session.path, "notes.txt"), "utf8")).toBe("mine\n");
  });

  test("it names what it dropped, and a teardown that failed", async () => {
    const files = { ".openclaw/worktree-teardown.sh": script("exit 2") };
    const { worktrees, repoRoot, clock } = setUp({ files });
    const { path } = await worktrees.create({
      repoRoot,
      owner: { kind: "session", id: "s" },
      runSetup: true,
    });
    makePipe(join(path, "pipe"));
    clock.now += 8 * DAY;
    const actions = [{ discarded: ["pipe"], warnings: [expect.stringContaining("status 2")] }];
    expect(await worktrees.gc()).toMatchObject({ outcome: "completed", actions });
  });

  test("the host's word on a session counts, and a failed lookup keeps the checkout", async () => {
    const { worktrees, clock, add, live } = setUp({
      ownerActivity({ name }) {
        if (name === "unknown") throw new Error("store is down");
        return { chatting: { lastActiveAt: clock.now }, thinking: { running: true } }[name];
      },
    });
    for (const name of ["unknown", "chatting", "thinking", "idle"]) await add(name);
    clock.now += 8 * DAY;
    const issues = [{ outcome: "deferred", reason: expect.stringContaining("store is down") }];
    expect(await worktrees.gc()).toMatchObject({ outcome: "deferred", issues });
    expect(await live()).toEqual(["chatting", "thinking", "unknown"]);
  });

  test("the least recently active go until the count is met; all kinds count", async () => {
    const { worktrees, clock, add, live } = setUp();
    await add("manual", "manual");
    for (const name of ["a", "b", "c"]) await add(name);
    clock.now++;
    await worktrees.touch({ id: "a" });
    clock.now += 2 * HOUR;
    const withLimit = (count: number) =>
      worktrees.updateSettings({ "worktrees.cleanup.maxCount": count }).then(() => worktrees.gc());
    for (const limit of [0, 4]) expect((await withLimit(limit)).removed).toEqual([]);
    expect(await withLimit(3)).toMatchObject({
      actions: [{ name: "b", reason: "count" }],
      limitsSatisfied: true,
    });
    await add("manual-2", "manual");
    expect((await withLimit(1)).limitsSatisfied).toBe(false);
    expect(await live()).toEqual(["manual", "manual-2"]);
  });

  test("the same for total size, which counts what snapshots keep outside git", async () => {
    const { worktrees, clock, add, live } = setUp({
      files: { big: Buffer.alloc(MiB), ".gitignore": "kept\n" },
    });
    const first = await add("a");
    for (const name of ["b", "c", "d"]) await add(name);
    const { totalBytes } = await worktrees.usage();
    await worktrees.updateSettings({ "worktrees.cleanup.maxTotalSizeGb": totalBytes / GiB });
    expect((await worktrees.gc()).removed).toEqual([]);
    write(first.path, { kept: Buffer.alloc(1.5 * MiB) });
    for (const name of ["kept", "."]) utimesSync(join(first.path, name), 1, 1);
    clock.now += 2 * HOUR;
    expect((await worktrees.gc({ dryRun: true })).actions).toMatchObject([{ name: "a" }, { name: "b" }]);
    expect((await worktrees.gc()).actions).toMatchObject([{ name: "a", reason: "size" }, { name: "b" }]);
    expect(await live()).toEqual(["c", "d"]);
  });

  test.each([
    ["a snapshot that expires", "data/big", 31, ["old"]],
    ["caches that have had their time", "node_modules/big", 8, []],
  ])("a dry run does not count %s towards the size", async (_, file, days, names) => {
    const { worktrees, clock, add } = setUp({ files: { ".gitignore": "data/\nnode_modules/\n" } });
    const old = await add("old");
    write(old.path, { [file]: Buffer.alloc(3 * MiB, 1), "node_modules/a": "a" });
    await worktrees.remove(old);
    clock.now += days * DAY;
    const young = await add("young");
    write(young.path, { "node_modules/a": "a" });
    await worktrees.remove(young);
    await add("live");
    clock.now += DAY;
    await worktrees.updateSettings({ "worktrees.cleanup.maxTotalSizeGb": MiB / GiB });
    const [foreseen, done] = [await worktrees.gc({ dryRun: true }), await worktrees.gc()];
    expect(done.actions.map(({ name }) => name)).toEqual(names);
    expect(foreseen).toEqual({ ...done, orphansDeleted: 0 });
  });

  test("a dry run names the caches that its own removals push out of the latest three", async () => {
    const { worktrees, clock, add } = setUp({ files: { ".gitignore": "node_modules/\n" } });
    for (const name of ["old", "a", "b", "c", "d"]) {
      const { path } = await add(name);
      write(path, { "node_modules/a": "a" });
      for (const each of ["node_modules/a", "node_modules", "."]) utimesSync(join(path, each), 1, 1);
    }
    clock.now += 8 * DAY;
    await worktrees.remove({ id: "old" });
    await worktrees.settle();
    for (const dryRun of [true, false]) {
      const { cachesDropped } = await worktrees.gc({ dryRun });
      expect(cachesDropped).toMatchObject(["old", "a"].map((name) => ({ name, paths: ["node_modules/"] })));
    }
  });

  test("a snapshot stays for 30 days, then all of it goes", async () => {
    const world = setUp();
    const { worktrees, clock, add } = world;
    const { id, path } = await add("manual", "manual");
    git(path, "init", "-q", "nested");
    await worktrees.remove({ id });
    clock.now += 30 * DAY;
    expect((await worktrees.gc()).snapshotsPruned).toBe(0);
    expect(await worktrees.list()).toMatchObject([{ expiresAt: clock.now }]);
    clock.now++;
    expect((await worktrees.gc({ dryRun: true })).snapshotsPruned).toBe(1);
    expect(workDirsOf(world, "aside")).toHaveLength(1);
    expect((await worktrees.gc()).snapshotsPruned).toBe(1);
    expect(await leftovers(world)).toEqual([]);
  });

  test("what was prepared is retired after 7 unused days", async () => {
    const world = setUp({ files: manyFiles() });
    const { worktrees, repoRoot, clock, add } = world;
    await worktrees.warm({ repoRoot });
    clock.now += 5 * DAY;
    const { path } = await add("user", "manual");
    await worktrees.settle();
    clock.now += 7 * DAY;
    expect((await worktrees.gc()).templatesRetired).toBe(0);
    clock.now++;
    expect((await worktrees.gc()).templatesRetired).toBe(1);
    expect([workDirsOf(world, ""), git(path, "status", "--porcelain")]).toEqual([[], ""]);
  });

  test("it never forces, goes on past a failure, and deletes only what we made", async () => {
    const { worktrees, repoRoot, stateDir, clock, add, live } = setUp({
      files: { ".gitignore": ".env\n", ".worktreeinclude": ".env\n" },
    });
    write(repoRoot, { ".env": "secret\n" });
    const [broken, drifted, fine] = [await add("broken"), await add("drifted"), await add("fine")];
    write(git(broken.path, "rev-parse", "--absolute-git-dir"), { index: "junk" });
    rmSync(join(drifted.path, ".env"));
    mkdirSync(join(drifted.path, ".env"));
    const foreign = [".templates/theirs/file", `${fine.repoFingerprint}/theirs/file`];
    write(join(stateDir, "worktrees"), Object.fromEntries(foreign.map((path) => [path, "x"])));
    clock.now += 8 * DAY;
    const issues = [
      { id: broken.id, outcome: "failed" },
      { id: drifted.id, outcome: "deferred" },
    ];
    expect(await worktrees.gc()).toMatchObject({ removed: [fine.id], outcome: "partial", issues });
    expect(await live()).toEqual(["broken", "drifted"]);
    expect(foreign.filter((path) => existsSync(join(stateDir, "worktrees", path)))).toEqual(foreign);
  });
});

test("it passes on the warnings of an interrupted operation that it finishes", async () => {
  const world = makeWorld();
  const { id, branch } = await world.worktrees.create({ repoRoot: world.repoRoot });
  const dying = await start(world);
  await expect(dying.call("remove", { id }, { atStep: "remove:committed" })).rejects.toMatchObject({
    code: "died",
  });
  git(world.repoRoot, "checkout", "-q", "--ignore-other-worktrees", branch);
  expect((await world.worktrees.gc()).warnings).toEqual([expect.stringContaining(`${branch} stays`)]);
});

test("the scheduler cleans up at start and then hourly, until it is stopped", async () => {
  const { worktrees } = makeWorld();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const onResult = vi.fn();
  const stop = worktrees.startScheduler({ onResult });
  const passesAfter = (ms: number) => vi.advanceTimersByTimeAsync(ms).then(() => onResult.mock.calls.length);
  expect([await passesAfter(0), await passesAfter(HOUR - 1), await passesAfter(1)]).toEqual([1, 1, 2]);
  stop();
  expect(await passesAfter(2 * HOUR)).toBe(2);
});

test("watch hears of a change that another instance makes", async () => {
  const { worktrees, repoRoot, open } = makeWorld();
  const listener = vi.fn();
  worktrees.watch(listener);
  await open().create({ repoRoot });
  await expect.poll(() => listener.mock.calls.length, { timeout: 10_000 }).toBeGreaterThan(0);
});
