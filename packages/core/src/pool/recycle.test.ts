import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { canMoveUntouched } from "@openclaw/worktrees-native-clone";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { expectTidy } from "../../test/audit.ts";
import { workDirsOf } from "../../test/leftovers.ts";
import { createLikeGit } from "../../test/like-git.ts";
import { applyOperation, operation } from "../../test/operations.ts";
import { pictureOf } from "../../test/picture.ts";
import { breakSnapshots, commit, git, manyFiles, write } from "../../test/repository.ts";
import { BASE_FILES } from "../../test/round-trip.ts";
import { skipIf, suiteIf } from "../../test/suites.ts";
import { makeWorld, onVolumes, VOLUMES, type World } from "../../test/world.ts";
import { repositoryLock } from "../registry/leases.ts";
import { Registry } from "../registry/registry.ts";

const RUNS = Number(process.env.WORKTREES_TEST_RUNS ?? 8);
const SEED = Number(process.env.WORKTREES_TEST_SEED ?? 1);
const FILE = "left/deep/g";

const canMount = spawnSync("unshare", ["--mount", "true"]).status === 0;
const needsRecycling = () => skipIf(!canMoveUntouched(), "only Linux reuses a removed checkout's files");
const inodeOf = (tree: string, file = FILE) => fs.statSync(join(tree, file)).ino;

onVolumes("what a removal leaves", ["plain", "xfs"], (volume) => {
  /** The files are older than the hand-over, as a spare's are, and the pool has no other spare. */
  async function checkOutSpare(config?: [key: string, value: string]) {
    needsRecycling();
    const world = makeWorld({ volume, files: { ...BASE_FILES, ...manyFiles() }, background: "deferred" });
    if (config) git(world.repoRoot, "config", ...config);
    await world.worktrees.warm({ repoRoot: world.repoRoot });
    return { world, ...(await createLikeGit(world)) };
  }

  test("becomes the next checkout, at a later commit too, and the removed one still restores", async () => {
    const { world, id, path } = await checkOutSpare();
    write(path, { "a.txt": "mine\n", "left/new": "mine\n" });
    const [inode, before] = [inodeOf(path), pictureOf(path)];
    await world.worktrees.remove({ id });
    commit(world.repoRoot, { "b.txt": "later\n" });
    const next = await createLikeGit(world);
    expect([next.method, inodeOf(next.path)]).toEqual(["recycled", inode]);
    await world.worktrees.restore({ id });
    expect(pictureOf(path)).toEqual(before);
    await expectTidy(world);
  });

  test("becomes a spare in the background, so that tasks in a row write no tree anew", async () => {
    const { world, id, path } = await checkOutSpare();
    await world.worktrees.settle();
    const inode = inodeOf(path);
    await world.worktrees.remove({ id });
    await world.worktrees.settle();
    const next = await createLikeGit(world);
    expect([next.method, inodeOf(next.path)]).toEqual(["prepared", inode]);
  });

  test("is waited for by the background, which writes no tree while a removal is under way", async () => {
    needsRecycling();
    const world = makeWorld({ volume, files: manyFiles(), background: "deferred" });
    const { worktrees, repoRoot } = world;
    const { id } = await worktrees.create({ repoRoot });
    const registry = new Registry(join(world.stateDir, "state", "worktrees.sqlite"));
    onTestFinished(() => registry.close());
    // A removal takes the repository's lock last, so it stays under way for as long as we hold that.
    const token = await registry.leases.tryLock(repositoryLock(registry.records.get(id)?.commonDir ?? ""));
    const removal = worktrees.remove({ id });
    await expect.poll(() => registry.journal.get(id), { timeout: 30_000 }).toBeDefined();
    await worktrees.settle();
    expect([...workDirsOf(world, "template"), ...workDirsOf(world, "spare")]).toEqual([]);

    registry.leases.release(token ?? "");
    await removal;
    await worktrees.settle();
    expect(workDirsOf(world, "template")).toEqual([]);
    expect((await createLikeGit(world)).method).toBe("prepared");
    await worktrees.settle();
    expect(workDirsOf(world, "template")).toHaveLength(volume === VOLUMES.xfs ? 1 : 0);
    expect(workDirsOf(world, "spare")).toHaveLength(1);
  });

  test.each([false, true])("is not waited for once the snapshot has failed (force: %s)", async (force) => {
    const world = makeWorld({ volume, files: manyFiles(), background: "deferred" });
    const { worktrees, repoRoot } = world;
    const { id } = await worktrees.create({ repoRoot });
    const registry = new Registry(join(world.stateDir, "state", "worktrees.sqlite"));
    onTestFinished(() => registry.close());
    // This is what a pass leaves that has met the removal under way: no spare, and no request.
    for (const pool of registry.pools.all()) registry.pools.update(pool, { isDue: 0 });
    breakSnapshots(repoRoot);
    expect(await worktrees.remove({ id, force })).toMatchObject({ removed: force });
    await worktrees.settle();
    expect(workDirsOf(world, "spare")).toHaveLength(1);
  });

  /** Each does something to a file that leaves its bytes as they are, and returns a way to reach it later. */
  test.each<[string, (file: string, world: World) => string | number]>([
    ["is open for reading", (file) => fs.openSync(file, "r")],
    [
      "has another link",
      (file, { directory }) => {
        fs.linkSync(file, join(directory, "other"));
        return join(directory, "other");
      },
    ],
    [
      "lies behind a link, in a directory that was moved out",
      (file, { directory }) => {
        fs.renameSync(join(file, ".."), join(directory, "out"));
        fs.symlinkSync(join(directory, "out"), join(file, ".."));
        return join(directory, "out", "g");
      },
    ],
  ])("is not reused in a file that %s", async (_, reach) => {
    const { world, id, path } = await checkOutSpare();
    const handle = reach(join(path, FILE), world);
    if (typeof handle === "number") onTestFinished(() => fs.closeSync(handle));
    await world.worktrees.remove({ id });
    const next = await createLikeGit(world);
    expect(next.method).toBe("recycled");
    fs.writeFileSync(join(next.path, FILE), "2\n", { flag: "r+" });
    expect(fs.readFileSync(handle, "utf8")).toBe("1\n");
  });

  suiteIf(canMount, "it needs unshare and the right to mount", "with a container", () => {
    test("is not reused while one of its files is mounted there", async () => {
      const { world, id, path } = await checkOutSpare();
      write(world.directory, { mounted: "" });
      const work = 'mount --bind "$0" mounted && echo ready && read line && echo old task > mounted';
      const container = spawn("unshare", ["--mount", "sh", "-c", work, join(path, FILE)], {
        cwd: world.directory,
      });
      onTestFinished(() => void container.kill());
      await once(container.stdout, "data");
      await world.worktrees.remove({ id });
      const next = await createLikeGit(world);
      container.stdin.end("go\n");
      expect(await once(container, "exit")).toEqual([0, null]);
      expect(fs.readFileSync(join(next.path, FILE), "utf8")).toBe("1\n");
    });
  });

  test("gets the directories of a shared repository", async () => {
    const { world, id } = await checkOutSpare(["core.sharedRepository", "group"]);
    await world.worktrees.remove({ id });
    expect((await createLikeGit(world)).method).toBe("recycled");
  });

  test("keeps a write that came after the removal", async () => {
    const { world, id, path } = await checkOutSpare();
    const handle = fs.openSync(join(path, FILE), "r");
    await world.worktrees.remove({ id });
    await sleep(20);
    fs.writeFileSync(`/proc/self/fd/${handle}`, "late\n");
    fs.closeSync(handle);
    expect((await createLikeGit(world)).method).toBe("recycled");
    await world.worktrees.restore({ id });
    expect(fs.readFileSync(join(path, FILE), "utf8")).toBe("late\n");
  });

  test("is not reused once the settings have changed", async () => {
    const { world, id } = await checkOutSpare();
    await world.worktrees.remove({ id });
    git(world.repoRoot, "config", "core.autocrlf", "true");
    expect((await createLikeGit(world)).method).toBe("git");
  });
});

onVolumes("nothing of one task reaches the next", ["plain", "btrfs", "xfs"], (volume, name) => {
  test(`${RUNS} tasks from seed ${SEED}`, { timeout: 900_000 }, async () => {
    const ignore = `${BASE_FILES[".gitignore"]}node_modules/\n`;
    const files = {
      ...BASE_FILES,
      ...manyFiles(),
      ".gitignore": ignore,
      ".worktreeinclude": ".env\nnode_modules/\n",
    };
    const world = makeWorld({ volume, files, background: "deferred" });
    const { repoRoot, worktrees } = world;
    const packages = Object.entries(manyFiles(600)).map(([path, text]) => [`node_modules/${path}`, text]);
    write(repoRoot, { ...Object.fromEntries(packages), "node_modules/m": "module\n", ".env": "secret\n" });
    const copyIncluded = (reference: string) => {
      for (const path of [".env", "node_modules"])
        fs.cpSync(join(repoRoot, path), join(reference, path), { recursive: true });
    };
    await worktrees.warm({ repoRoot });

    const task = fc.record({
      operations: fc.array(operation, { minLength: 3, maxLength: 15, size: "max" }),
      // What the source's dependencies and secrets are changed to, after the spares were made.
      sourceText: fc.option(fc.string(), { freq: 2 }),
      pauses: fc.boolean(),
    });
    const methods = new Set<string>();
    const leavesNoTrace = fc.asyncProperty(task, async ({ operations, sourceText, pauses }) => {
      if (sourceText !== null) write(repoRoot, { "node_modules/m": sourceText, ".env": sourceText });
      const { id, path, method } = await createLikeGit(world, {}, copyIncluded);
      methods.add(method);
      for (const each of operations) applyOperation(path, each);
      expect(await worktrees.remove({ id })).toMatchObject({ removed: true });
      if (pauses) await worktrees.settle();
    });
    await fc.assert(leavesNoTrace, { seed: SEED, numRuns: RUNS, endOnFailure: true });
    await createLikeGit(world, {}, copyIncluded);
    expect(methods.has("recycled")).toBe(canMoveUntouched() && name !== "btrfs");
  });
});
