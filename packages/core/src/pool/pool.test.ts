import { readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { expectTidy } from "../../test/audit.ts";
import { needsFullCopies } from "../../test/cloning.ts";
import { workDirsOf } from "../../test/leftovers.ts";
import { createLikeGit } from "../../test/like-git.ts";
import { git, makeRepository, manyFiles, write } from "../../test/repository.ts";
import { makeWorld, onVolumes, type World } from "../../test/world.ts";
import { POOL_LIMITS } from "../config/limits.ts";
import { GiB, MiB } from "../protocol/bytes.ts";
import { Registry } from "../registry/registry.ts";
import { lockOf } from "./prepared.ts";

function createAtOnce({ worktrees, repoRoot }: World, count: number) {
  return Promise.all(Array.from({ length: count }, () => worktrees.create({ repoRoot })));
}

async function countSpares(world: World): Promise<number> {
  await world.worktrees.settle();
  return workDirsOf(world, "spare").length;
}

onVolumes("a pool", ["plain", "btrfs", "xfs"], (volume) => {
  const deferred = () => makeWorld({ volume, files: manyFiles(), background: "deferred" });

  test("is ready for a burst that has come and gone, and shrinks when idle", async () => {
    const world = deferred();
    const { worktrees, clock } = world;
    const first = await createAtOnce(world, 4);
    expect(await countSpares(world)).toBe(1);
    for (const { id } of first) await worktrees.remove({ id });
    expect(await countSpares(world)).toBeGreaterThanOrEqual(4);
    const second = await createAtOnce(world, 4);
    // A spare on Btrfs is passed over while the volume has much to flush.
    for (const { method } of second) expect(method).toMatch(/prepared|clone/);

    for (const { id } of second) await worktrees.remove({ id });
    expect(await countSpares(world)).toBeGreaterThanOrEqual(4);
    clock.now += POOL_LIMITS.idleMs + 1;
    expect(await worktrees.isExpiryDue()).toBe(true);
    await expectTidy(world);
    expect(await countSpares(world)).toBe(1);
  });

  test("gives no files that are older than the build outputs that come with them", async () => {
    const files = { ...manyFiles(), ".gitignore": "made\n", ".worktreeinclude": "/made\n" };
    const world = makeWorld({ volume, files, background: "deferred" });
    const { worktrees, repoRoot } = world;
    await worktrees.warm({ repoRoot });
    write(repoRoot, { "d0/f0.txt": "unfinished\n", "made/out": "built from unfinished work\n" });
    const { id, path, method } = await worktrees.create({ repoRoot });
    const timeOf = (file: string) => statSync(join(path, file)).mtimeMs;
    expect(method).toMatch(/prepared|clone/);
    expect(timeOf("d0/f0.txt")).toBeGreaterThan(timeOf("made/out"));
    expect(git(path, "diff-files", "--name-only")).toBe("");

    const edit = readFileSync(join(path, "d1/f1.txt"), "utf8").replace(/^./, "!");
    writeFileSync(join(path, "d1/f1.txt"), edit);
    await worktrees.remove({ id });
    await worktrees.restore({ id });
    expect(git(path, "status", "--porcelain")).toBe(" M d1/f1.txt");
  });

  test("has as many spares as warm asks for, and doctor shows them", async () => {
    const world = deferred();
    const { worktrees, repoRoot } = world;
    await worktrees.create({ repoRoot });
    expect(await worktrees.warm({ repoRoot, baseRef: "main", count: 3 })).toMatchObject({
      ready: true,
      spares: 3,
      warnings: [],
    });
    expect(await countSpares(world)).toBe(3);
    expect(await worktrees.diagnose()).toMatchObject({
      pools: [{ repository: repoRoot, spares: 3, isSparse: false }],
      poolBudgetBytes: 10 * GiB,
    });
  });
});

onVolumes("the background", ["xfs"], (volume) => {
  test("clones a spare without the lock that a create would wait for", async () => {
    const world = makeWorld({ volume, files: manyFiles(), background: "deferred" });
    const { worktrees, repoRoot, stateDir } = world;
    await worktrees.warm({ repoRoot });
    await worktrees.create({ repoRoot });
    const registry = new Registry(join(stateDir, "state", "worktrees.sqlite"));
    onTestFinished(() => registry.close());
    for (const pool of registry.pools.all()) await registry.leases.tryLock(lockOf("template", pool));
    expect(await countSpares(world)).toBe(1);
  });
});

onVolumes("a refill that hardly gets to run", ["btrfs", "xfs"], (volume) => {
  test("does not hold up a create with the template's lock", async () => {
    const world = makeWorld({ volume, files: manyFiles(), background: "deferred" });
    const { worktrees, repoRoot, stateDir } = world;
    await worktrees.warm({ repoRoot });
    const registry = new Registry(join(stateDir, "state", "worktrees.sqlite"));
    onTestFinished(() => registry.close());
    for (const pool of registry.pools.all()) {
      for (const lock of ["prepare", "template"] as const) await registry.leases.tryLock(lockOf(lock, pool));
      for (const role of ["template", "spare"] as const)
        for (const prepared of registry.pools.prepared(pool, role)) registry.pools.deletePrepared(prepared);
    }
    expect((await createLikeGit(world)).method).toBe("git");
  });
});

onVolumes("a restore onto a clone", ["xfs"], (volume) => {
  test("lets git see an edit that has the size of the template's file, and the same second", async () => {
    const { worktrees, repoRoot } = makeWorld({ volume, files: manyFiles(), background: "deferred" });
    await worktrees.warm({ repoRoot });
    const { id, path } = await worktrees.create({ repoRoot });
    const file = join(path, "d1/f1.txt");
    const { mtime } = statSync(file);
    // git reads a file anyway if the index is from the same second.
    await sleep(1000);
    writeFileSync(file, "FILE 1\n");
    utimesSync(file, mtime, mtime);
    await worktrees.remove({ id });
    await worktrees.restore({ id });
    expect(git(path, "status", "--porcelain")).toBe(" M d1/f1.txt");
  });
});

test("a tree of few but large files has a spare", async () => {
  const { worktrees, repoRoot } = makeWorld({ files: { video: Buffer.alloc(16 * MiB) } });
  expect(await worktrees.warm({ repoRoot })).toMatchObject({ ready: true, spares: 1 });
});

test.each([0, 1.5, Number.NaN, POOL_LIMITS.spares + 1])("warm refuses a count of %s", async (count) => {
  const { worktrees, repoRoot } = makeWorld();
  await expect(worktrees.warm({ repoRoot, count })).rejects.toMatchObject({ code: "invalid-argument" });
});

test("all pools share one disk budget, in which a repository's only spare comes before another's second", async () => {
  needsFullCopies();
  const world = makeWorld({ files: manyFiles(), background: "deferred" });
  const { worktrees, repoRoot, clock } = world;
  const allow = (spares: number) =>
    worktrees.updateSettings({ "worktrees.pool.maxSizeGb": (spares * 220 * 4096) / GiB });
  await allow(2.5);
  expect(await worktrees.warm({ repoRoot, baseRef: "main", count: 4 })).toMatchObject({
    spares: 2,
    warnings: ["Only 2 of 4 spares fit in worktrees.pool.maxSizeGb."],
  });
  clock.now++;
  await worktrees.warm({ repoRoot: makeRepository(`${repoRoot}-2`, manyFiles()), count: 2 });
  expect((await worktrees.diagnose()).pools.map(({ spares }) => spares)).toEqual([1, 1]);

  await allow(0);
  expect(await worktrees.warm({ repoRoot })).toMatchObject({
    ready: false,
    reason: expect.stringContaining("maxSizeGb"),
  });
  expect(await countSpares(world)).toBe(0);
});
