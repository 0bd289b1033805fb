import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { expectTidy } from "../../test/audit.ts";
import { SCENES, stage } from "../../test/crash-scenes.ts";
import { useProcesses } from "../../test/processes.ts";
import { git, makeRepository, manyFiles, write } from "../../test/repository.ts";
import { makeWorld, onVolumes } from "../../test/world.ts";
import { HOUR } from "../config/limits.ts";

// A longer run: WORKTREES_TEST_OPERATIONS=1000 WORKTREES_TEST_SEED=7 vitest run concurrency -t mixed
const OPERATIONS = Number(process.env.WORKTREES_TEST_OPERATIONS ?? 120);
const SEED = Number(process.env.WORKTREES_TEST_SEED ?? 1);

const start = useProcesses();
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, n) => make(n)));

/** A clone, so that each create without a base also fetches. */
function cloneOf({ directory, repoRoot }) {
  git(directory, "clone", "-q", repoRoot, "clone");
  return join(directory, "clone");
}

onVolumes("several processes", ["plain", "btrfs"], (volume) => {
  test("32 creates at once, on a new registry, give one worktree for each name", async () => {
    const world = makeWorld({ volume, files: manyFiles() });
    const [repoRoot, stateDir] = [cloneOf(world), join(world.directory, "new-state")];
    const processes = await times(4, () => start(world, { stateDir }));
    const nameOf = (n) => (n < 12 ? `shared-${n % 3}` : n < 22 ? `own-${n}` : undefined);
    const results = await times(32, (n) => processes[n % 4].call("create", { repoRoot, name: nameOf(n) }));

    expect(results.flatMap(({ warnings }) => warnings)).toEqual([]);
    for (const key of ["id", "name", "path"])
      expect(new Set(results.map((result) => result[key])).size).toBe(23);
    expect(results.filter(({ method }) => method === "existing")).toHaveLength(9);
    for (const { path } of results) expect(git(path, "status", "--porcelain")).toBe("");
    await Promise.all(processes.map((child) => child.call("close")));
    await expectTidy({ ...world, stateDir, worktrees: world.open({ stateDir }) }, [repoRoot]);
  });

  test("remove against restore against cleanup", async () => {
    const world = stage(volume);
    // The size target would take a cache, and the restore would say so.
    write(world.repoRoot, { ".openclaw/worktree-caches": "!node_modules/\n" });
    const { input, again } = await SCENES.restore(world);
    const settings = { worktrees: { cleanup: { maxTotalSizeGb: 1e-9 } } };
    const contend = async (method) => {
      const child = await start(world, {
        settings,
        ...(method === "gc" && { now: world.clock.now + 2 * HOUR }),
      });
      for (let round = 0; round < 4; round++) {
        const { issues = [], warnings = [], snapshotError } = await child.call(method, input);
        expect([issues, warnings, snapshotError]).toEqual([[], [], undefined]);
      }
      await child.call("close");
    };
    await Promise.all(["remove", "restore", "gc"].map(contend));
    await again();
    await expectTidy(world);
  });

  test(`8 of them share ${OPERATIONS} mixed operations on 2 repositories`, {
    timeout: 1000 * OPERATIONS,
  }, async () => {
    const world = makeWorld({ volume, files: manyFiles() });
    const repositories = [cloneOf(world), makeRepository(join(world.directory, "small"))];
    const operation = fc.record({
      method: fc.constantFrom(
        "create",
        "create",
        "remove",
        "remove",
        "restore",
        "removeIfLossless",
        "gc",
        "list",
      ),
      repoRoot: fc.constantFrom(...repositories),
      name: fc.constantFrom("a", "b", "c", "d", "e", "f"),
    });
    const queue = fc.sample(operation, { seed: SEED, numRuns: OPERATIONS, unbiased: true });
    const ids = new Map();
    const written = [];

    await times(8, async (n) => {
      // Cleanup takes only what has been idle for an hour, so the processes' clocks are hours apart.
      const now = world.clock.now + 2 * n * HOUR;
      const child = await start(world, { now, settings: { worktrees: { cleanup: { maxCount: 5 } } } });
      for (let next = queue.pop(); next; next = queue.pop()) {
        const { repoRoot, name } = next;
        const id = ids.get(repoRoot + name);
        const method = id ? next.method : "create";
        const result = await child.call(method, { id, repoRoot, name, owner: { kind: "session", id: name } });
        const trouble = [result.snapshotError ?? [], result.issues ?? [], result.warnings ?? []].flat();
        expect(trouble.filter((text) => !/has no remote/.test(text))).toEqual([]);
        if (method !== "create") continue;
        ids.set(repoRoot + name, result.id);
        const file = join(result.path, `work-${written.length}`);
        // Another process may have removed the worktree already.
        await writeFile(file, "work\n").then(
          () => written.push(file),
          (error) => expect(error.code).toBe("ENOENT"),
        );
      }
      await child.call("close");
    });

    await expectTidy(world, repositories);
    expect(await world.worktrees.list()).toHaveLength(ids.size);
    for (const id of ids.values()) await world.worktrees.restore({ id });
    expect(written.filter((file) => !existsSync(file))).toEqual([]);
  });
});
