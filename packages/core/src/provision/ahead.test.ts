import * as fs from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { expectTidy } from "../../test/audit.ts";
import { workDirsOf } from "../../test/leftovers.ts";
import { createLikeGit } from "../../test/like-git.ts";
import { pictureOf } from "../../test/picture.ts";
import { commit, type Files, git, manyFiles, write } from "../../test/repository.ts";
import { makeWorld, onVolumes, type World } from "../../test/world.ts";
import { GiB } from "../protocol/bytes.ts";

const RUNS = Number(process.env.WORKTREES_TEST_RUNS ?? 5);
const SEED = Number(process.env.WORKTREES_TEST_SEED ?? 1);
const MODULES = "apps/web/node_modules";

function spareOf(world: World): string {
  const [spare, ...others] = workDirsOf(world, "spare");
  expect(others).toEqual([]);
  return join(spare ?? "", "tree");
}

/** A repository whose spare has a copy of its one large included directory. */
async function withSpare(volume?: string, tracked: Files = {}) {
  const files = {
    ".gitignore": "node_modules\n.env\n",
    ".worktreeinclude": "node_modules\n.env\n",
    ...tracked,
  };
  const world = makeWorld({ volume, files, background: "deferred" });
  const modules = join(world.repoRoot, MODULES);
  write(modules, manyFiles());
  write(world.repoRoot, { ".env": "secret\n", "small/node_modules/m": "m\n" });
  await world.worktrees.warm({ repoRoot: world.repoRoot, baseRef: "main" });
  const createLikeSource = () =>
    createLikeGit(world, {}, (reference) => {
      for (const path of [".env", "small", MODULES].filter((path) =>
        fs.existsSync(join(world.repoRoot, path)),
      ))
        fs.cpSync(join(world.repoRoot, path), join(reference, path), {
          recursive: true,
          verbatimSymlinks: true,
        });
    });
  return { world, ...world, modules, createLikeSource };
}

/** Btrfs gives the files of each subvolume the same numbers, so the time of birth counts too. */
function identityOf(tree: string): string {
  const { ino, birthtimeNs } = fs.statSync(join(tree, MODULES, "d0/f0.txt"), { bigint: true });
  return `${ino} ${birthtimeNs}`;
}

onVolumes("directories that are copied ahead", ["plain", "btrfs", "xfs"], (volume) => {
  test("are handed over with the spare, even of a small tree, and secrets wait for the create", async () => {
    const { world, worktrees, createLikeSource } = await withSpare(volume);
    expect(fs.readdirSync(spareOf(world)).sort()).toEqual([".gitignore", ".worktreeinclude", "apps"]);
    const copy = identityOf(spareOf(world));
    expect(identityOf((await createLikeSource()).path)).toBe(copy);

    await worktrees.settle();
    const next = identityOf(spareOf(world));
    expect(identityOf((await createLikeSource()).path)).toBe(next);
    await expectTidy(world);
  });

  test("are not served once someone has written in them", async () => {
    const { world, createLikeSource } = await withSpare(volume);
    write(join(spareOf(world), MODULES), { "d1/f1.txt": "evil 1\n" });
    expect((await createLikeSource()).method).not.toBe("prepared");
  });

  test("do not reach a restored checkout", async () => {
    const { world, worktrees, createLikeSource } = await withSpare(volume, manyFiles(1000));
    const { id, path } = await createLikeSource();
    fs.rmSync(join(path, "apps"), { recursive: true });
    const before = pictureOf(path);
    await worktrees.remove({ id });
    await worktrees.settle();
    await worktrees.restore({ id });
    expect(pictureOf(path)).toEqual(before);
    await expectTidy(world);
  });
});

test(`copies follow ${RUNS} series of changes to the source, from seed ${SEED}`, async () => {
  const { worktrees, modules, createLikeSource } = await withSpare();
  const change = fc.record({
    path: fc.constantFrom("d1", "d2/f2.txt", "d3/f3.txt", "d3/new/deep", "new"),
    becomes: fc.constantFrom<Files[string] | undefined>(
      undefined,
      "file 9\n",
      { content: "run\n", mode: 0o755 },
      { link: "f0.txt" },
    ),
  });
  const follows = fc.asyncProperty(fc.array(change, { minLength: 1 }), async (changes) => {
    for (const { path, becomes } of changes) {
      fs.rmSync(join(modules, path), { recursive: true, force: true });
      if (becomes) write(modules, { [path]: becomes });
    }
    expect((await createLikeSource()).method).toBe("prepared");
    await worktrees.settle();
  });
  await fc.assert(follows, { seed: SEED, numRuns: RUNS, endOnFailure: true });
});

test("a copy goes when the source no longer has or includes it", async () => {
  const { world, worktrees, repoRoot, modules, createLikeSource } = await withSpare();
  write(repoRoot, { ".worktreeinclude": "" });
  await createLikeGit(world);
  git(repoRoot, "checkout", ".worktreeinclude");
  await worktrees.warm({ repoRoot });
  fs.rmSync(join(modules, "../.."), { recursive: true });
  await createLikeSource();
});

test("a commit that tracks a file among the copies gets that file", async () => {
  const { repoRoot, modules, createLikeSource } = await withSpare();
  write(modules, { "d1/f1.txt": "tracked\n" });
  git(repoRoot, "add", "-f", join(MODULES, "d1/f1.txt"));
  commit(repoRoot, {});
  await createLikeSource();
});

test("a create from another checkout gets that one's directories", async () => {
  const { worktrees, createLikeSource } = await withSpare(undefined, manyFiles(1000));
  const other = await createLikeSource();
  await worktrees.settle();
  write(join(other.path, MODULES), { "d1/f1.txt": "other\n" });
  const { path, method } = await worktrees.create({ repoRoot: other.path });
  expect([method, pictureOf(join(path, MODULES))]).toEqual([
    "prepared",
    pictureOf(join(other.path, MODULES)),
  ]);
});

test("copies count against the pool's budget, and a spare without them is still kept", async () => {
  const { world, worktrees, repoRoot, modules, createLikeSource } = await withSpare();
  await createLikeSource();
  write(modules, { large: Buffer.alloc(2 ** 20) });
  await worktrees.updateSettings({ "worktrees.pool.maxSizeGb": 2 ** 19 / GiB });
  expect(await worktrees.warm({ repoRoot, baseRef: "main" })).toMatchObject({
    spares: 1,
    warnings: [expect.stringContaining("worktrees.pool.maxSizeGb")],
  });
  expect(fs.existsSync(join(spareOf(world), "apps"))).toBe(false);
  await createLikeSource();
});

test("a spare keeps its copy when the base loses the tracked files around it", async () => {
  const { world, worktrees, repoRoot } = await withSpare(undefined, {
    "apps/web/page": "",
  });
  const copy = identityOf(spareOf(world));
  git(repoRoot, "rm", "-q", "apps/web/page");
  const baseRef = commit(repoRoot, { top: "" });
  git(repoRoot, "reset", "-q", "--hard", "HEAD~1");
  await worktrees.warm({ repoRoot, baseRef });
  expect(identityOf((await worktrees.create({ repoRoot, baseRef })).path)).toBe(copy);
});
