import { existsSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { leftovers, workDirsOf } from "../../test/leftovers.ts";
import { commit, manyFiles, script, write } from "../../test/repository.ts";
import { needsPosix } from "../../test/suites.ts";
import { makeWorld, onVolumes, type WorldOptions } from "../../test/world.ts";
import { GiB, KiB, MiB } from "../protocol/index.ts";

/** One file takes a block twice over, and twice its index entry. */
const ONE_FILE = 2 * 4 * KiB + 2 * 160;
const RESERVE = 10 * GiB;
const SETUP = ".openclaw/worktree-setup.sh";
const noSpace = { code: "no-space" };

function worldWithSpace(options: WorldOptions = {}) {
  const space = { volume: "one", totalBytes: 100 * GiB, freeBytes: 50 * GiB };
  const world = makeWorld({ background: "deferred", readSpace: () => ({ ...space }), ...options });
  /** Shows that a create needs exactly this much. */
  async function expectNeed(bytes: number, input = {}) {
    space.freeBytes = bytes - 1;
    await expect(world.worktrees.create({ repoRoot: world.repoRoot, ...input })).rejects.toMatchObject(
      noSpace,
    );
    expect(await leftovers(world)).toEqual([]);
    space.freeBytes = bytes;
    return world.worktrees.create({ repoRoot: world.repoRoot, ...input });
  }
  return { ...world, space, expectNeed };
}

test.each([
  [10 * GiB, 4 * GiB],
  [100 * GiB, 10 * GiB],
  [1000 * GiB, 16 * GiB],
])("a volume of %d keeps a reserve of %d", async (totalBytes, reserve) => {
  const { space, expectNeed } = worldWithSpace();
  space.totalBytes = totalBytes;
  await expectNeed(reserve + ONE_FILE);
});

test("a refusal names the volume, what is free, what is needed, and what to do", async () => {
  const { space, worktrees, repoRoot, stateDir } = worldWithSpace();
  space.freeBytes = 3 * GiB;
  await expect(worktrees.create({ repoRoot })).rejects.toMatchObject({
    message: expect.stringContaining(
      `volume of ${join(stateDir, "worktrees")}: 3.0 GiB is free, and 10.0 GiB is needed`,
    ),
    hint: expect.stringContaining("Free some space"),
  });
});

test.each(["repo/.git", "repo", "state/state/worktrees.sqlite", "state/worktrees"])(
  "the volume of %s is checked",
  async (short) => {
    const { worktrees, repoRoot } = makeWorld({
      readSpace: (path) => ({
        volume: path,
        totalBytes: 100 * GiB,
        freeBytes: path.endsWith(short) ? RESERVE - 1 : 50 * GiB,
      }),
    });
    await expect(worktrees.create({ repoRoot })).rejects.toThrow(`${short}: `);
  },
);

test("provisioned files count twice", async () => {
  const { repoRoot, expectNeed } = worldWithSpace();
  write(repoRoot, { ".git/info/exclude": "data\n", ".worktreeinclude": "data\n", data: Buffer.alloc(MiB) });
  await expectNeed(RESERVE + ONE_FILE + 2 * MiB);
});

test("a setup script that will run needs 4 GiB, or the size of the source without .git", async () => {
  needsPosix("sparse files unless they are asked for");
  const small = worldWithSpace();
  write(small.repoRoot, { [SETUP]: script("true") });
  await small.expectNeed(RESERVE + ONE_FILE + 4 * GiB, { runSetup: true });
  small.space.freeBytes = RESERVE + ONE_FILE;
  await small.worktrees.create({ repoRoot: small.repoRoot });

  const large = worldWithSpace();
  write(large.repoRoot, { [SETUP]: script("true"), big: "" });
  truncateSync(join(large.repoRoot, "big"), 5 * GiB);
  await large.expectNeed(RESERVE + ONE_FILE + 5 * GiB + script("true").content.length + "a\n".length, {
    runSetup: true,
  });
});

test("the source's size is remembered for setup, and measured again when room is short", async () => {
  needsPosix("sparse files unless they are asked for");
  const { repoRoot, space, worktrees, clock } = worldWithSpace();
  const create = () => worktrees.create({ repoRoot, runSetup: true });
  write(repoRoot, { [SETUP]: script("true"), big: "" });
  await create();
  truncateSync(join(repoRoot, "big"), 60 * GiB);
  await create();
  clock.now += 2 * 86_400_000;
  await expect(create()).rejects.toMatchObject(noSpace);

  truncateSync(join(repoRoot, "big"), 0);
  await create();
  truncateSync(join(repoRoot, "big"), 6 * GiB);
  space.freeBytes = RESERVE + 5 * GiB;
  await expect(create()).rejects.toMatchObject(noSpace);
});

test.each(["checkout", "setup"])(
  "space that goes during the %s is noticed, and the create undone",
  async (step) => {
    const world = worldWithSpace({ files: { [SETUP]: script("true") } });
    const onProgress = (progress: { step: string }) => {
      if (progress.step === step) world.space.freeBytes = RESERVE - 1;
    };
    await expect(
      world.worktrees.create({ repoRoot: world.repoRoot, runSetup: true, onProgress }),
    ).rejects.toMatchObject(noSpace);
    expect(await leftovers(world)).toEqual([]);
  },
);

test("what another create has claimed is not free, until it ends", async () => {
  const { worktrees, repoRoot, space, directory, open } = worldWithSpace();
  write(repoRoot, {
    [SETUP]: script(`touch "${directory}/started"; while [ ! -e "${directory}/go" ]; do sleep 0.05; done`),
  });
  space.freeBytes = RESERVE + 7 * GiB;
  const first = worktrees.create({ repoRoot, runSetup: true });
  await expect.poll(() => existsSync(join(directory, "started")), { timeout: 30_000 }).toBe(true);
  await expect(open().create({ repoRoot, runSetup: true })).rejects.toMatchObject(noSpace);
  write(directory, { go: "" });
  await first;
  await open().create({ repoRoot, runSetup: true });
});

test("a removal needs 128 MiB and its own writes; a restore needs the reserve", async () => {
  const { worktrees, repoRoot, space } = worldWithSpace();
  const { id, path } = await worktrees.create({ repoRoot });
  write(path, { "new.bin": Buffer.alloc(MiB) });
  // The file is written three times: as a loose object, in the snapshot's pack, and in the repository's copy.
  space.freeBytes = 131 * MiB - 1;
  expect(await worktrees.remove({ id })).toMatchObject({
    removed: false,
    snapshotError: expect.stringContaining("Not enough space"),
  });
  space.freeBytes = 131 * MiB + 4 * KiB;
  expect((await worktrees.remove({ id })).removed).toBe(true);
  space.freeBytes = RESERVE + ONE_FILE + 2 * MiB - 1;
  await expect(worktrees.restore({ id })).rejects.toMatchObject(noSpace);
  space.freeBytes++;
  expect((await worktrees.restore({ id })).status).toBe("active");
});

test("the count never blocks a create or a restore, and neither evicts", async () => {
  const { worktrees, repoRoot } = makeWorld({ settings: { worktrees: { cleanup: { maxCount: 1 } } } });
  for (const name of ["a", "b", "c"])
    await worktrees.create({ repoRoot, name, owner: { kind: "session", id: name } });
  await worktrees.remove({ id: "a" });
  await worktrees.restore({ id: "a" });
  expect((await worktrees.list()).map(({ status }) => status)).toEqual(["active", "active", "active"]);
});

test("a spare is made only when the reserve allows, and is the first to go", async () => {
  const world = worldWithSpace({ files: manyFiles() });
  const { worktrees, repoRoot, space } = world;
  const { id } = await worktrees.create({ repoRoot });
  space.freeBytes = RESERVE + MiB;
  await worktrees.settle();
  expect(workDirsOf(world, "spare")).toEqual([]);
  space.freeBytes = 50 * GiB;
  await worktrees.warm({ repoRoot });
  expect(workDirsOf(world, "spare")).toHaveLength(1);
  space.freeBytes = MiB;
  await worktrees.remove({ id });
  expect(workDirsOf(world, "spare")).toEqual([]);
});

onVolumes("a template", ["btrfs", "xfs"], (volume) => {
  test("lowers the need to metadata, and a fall back to git needs the full amount again", async () => {
    const { worktrees, repoRoot, space, expectNeed } = worldWithSpace({
      volume,
      files: { big: Buffer.alloc(4 * MiB) },
    });
    await worktrees.warm({ repoRoot });
    await expectNeed(RESERVE + 2 * KiB + 2 * 160);
    commit(repoRoot, { ".gitattributes": "* -text\n" });
    space.freeBytes = RESERVE + 8 * MiB;
    await expect(worktrees.create({ repoRoot })).rejects.toMatchObject(noSpace);
  });
});
