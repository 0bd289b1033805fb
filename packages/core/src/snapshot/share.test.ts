import { randomBytes } from "node:crypto";
import { lstatSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectTidy, queryRegistry } from "../../test/audit.ts";
import { pictureOf } from "../../test/picture.ts";
import { write } from "../../test/repository.ts";
import { DAY } from "../../test/scene.ts";
import { makePipe } from "../../test/suites.ts";
import { makeWorld, onVolumes } from "../../test/world.ts";
import { MiB } from "../protocol/bytes.ts";

const SIZE_MIB = 10;

onVolumes("an included directory", ["plain", "btrfs", "xfs"], (volume) => {
  async function afterRuns(count) {
    const world = makeWorld({
      volume,
      files: { ".gitignore": "node_modules/\n", ".worktreeinclude": "/node_modules/\n" },
    });
    const { worktrees, repoRoot, clock } = world;
    for (let n = 0; n < SIZE_MIB; n++) write(repoRoot, { [`node_modules/${n}/large`]: randomBytes(MiB) });
    write(repoRoot, { "node_modules/version": "0", "node_modules/.bin/link": { link: "../version" } });
    const runs = [];
    for (let n = 1; n <= count; n++) {
      const { id, path } = await worktrees.create({ repoRoot });
      // Only its bytes tell this file from the source's.
      const version = join(path, "node_modules/version");
      writeFileSync(version, String(n));
      utimesSync(version, 499162500, 499162500);
      rmSync(join(path, `node_modules/${n}`), { recursive: true });
      runs.push({ id, path, files: pictureOf(path) });
      expect(await worktrees.remove({ id })).toMatchObject({ setAside: ["node_modules/"], caches: [] });
      await worktrees.settle();
      clock.now += DAY;
    }
    function usedMiB() {
      // Hard links count once.
      const entries = readdirSync(world.stateDir, { recursive: true }).map((name) =>
        lstatSync(join(world.stateDir, name)),
      );
      const sizes = new Map(entries.map(({ dev, ino, size }) => [`${dev} ${ino}`, size]));
      return [...sizes.values()].reduce((sum, size) => sum + size, 0) / MiB;
    }
    return { ...world, world, runs, usedMiB };
  }

  test("is stored once, on record as one path, and comes back with its edits when the source has gone", async () => {
    const { world, worktrees, repoRoot, clock, runs, usedMiB } = await afterRuns(6);
    clock.now += 8 * DAY;
    await expectTidy(world);
    expect(usedMiB()).toBeLessThan(3 * SIZE_MIB);
    expect((await worktrees.usage()).totalBytes).toBeLessThan(3 * SIZE_MIB * MiB);
    expect(queryRegistry(world, "SELECT count(*) FROM mwt_provisioned")).toEqual([6]);
    rmSync(join(repoRoot, "node_modules"), { recursive: true });
    for (const { id, path, files } of runs) {
      expect((await worktrees.restore({ id })).warnings).toEqual([]);
      expect(pictureOf(path)).toEqual(files);
      // A write in place must not reach the snapshots that are restored after this one.
      expect(statSync(join(path, "node_modules/0/large")).nlink).toBe(1);
      writeFileSync(join(path, "node_modules/0/large"), "patched", { flag: "r+" });
    }
    await expectTidy(world);
  });

  test("is stored once without waiting for the caches' time", async () => {
    const { usedMiB } = await afterRuns(6);
    expect(usedMiB()).toBeLessThan(3 * SIZE_MIB);
  });

  test("outlasts the snapshot that stored it first, and then counts for the next", async () => {
    const { world, worktrees, runs } = await afterRuns(3);
    const [first, second] = runs;
    await worktrees.purge(first);
    const [{ sizeBytes }] = await worktrees.details({ ids: [second.id] });
    expect(sizeBytes).toBeGreaterThan((SIZE_MIB - 1) * MiB);
    await worktrees.restore(second);
    expect(pictureOf(second.path)).toEqual(second.files);
    await expectTidy(world);
  });

  test("is stored once when a tracked file in it makes it many loose files", async () => {
    const files = {
      ".gitignore": "assets/*\n!.gitkeep\n",
      "assets/.gitkeep": "",
      ".worktreeinclude": "/assets/\n",
    };
    const world = makeWorld({ volume, files });
    const { worktrees, repoRoot, clock } = world;
    for (let n = 0; n < 2 * SIZE_MIB; n++) write(repoRoot, { [`assets/${n}`]: randomBytes(MiB / 2) });
    const all = [];
    for (let n = 0; n < 5; n++) {
      all.push(await worktrees.create({ repoRoot }));
      await worktrees.remove(all[n]);
    }
    clock.now += 8 * DAY;
    await expectTidy(world);
    expect((await worktrees.usage()).totalBytes).toBeLessThan(2.5 * SIZE_MIB * MiB);
    await worktrees.restore(all[2]);
    expect(readFileSync(join(all[2].path, "assets/7")).equals(readFileSync(join(repoRoot, "assets/7")))).toBe(
      true,
    );
  });

  test("is not copied when a copy would lose a pipe in it", async () => {
    const { world, worktrees, repoRoot, clock } = await afterRuns(2);
    const { id, path } = await worktrees.create({ repoRoot });
    makePipe(join(path, "node_modules/pipe"));
    await worktrees.remove({ id });
    await worktrees.remove(await worktrees.create({ repoRoot }));
    clock.now += 8 * DAY;
    await expectTidy(world);
    await worktrees.restore({ id });
    expect(statSync(join(path, "node_modules/pipe")).isFIFO()).toBe(true);
  });
});
