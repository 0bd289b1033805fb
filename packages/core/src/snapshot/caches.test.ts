import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectTidy } from "../../test/audit.ts";
import { workDirsOf } from "../../test/leftovers.ts";
import { pictureOf } from "../../test/picture.ts";
import { git, makeRepository, script, write } from "../../test/repository.ts";
import { DAY } from "../../test/scene.ts";
import { makeWorld, onVolumes } from "../../test/world.ts";
import { GiB, MiB } from "../protocol/bytes.ts";

const TAG = "Signature: 8a477f597d28d172789f06886806bc55\n";
const FILES = {
  ".gitignore": "node_modules/\n.venv/\nout/\ntarget/\ndata/\n.env\n",
  "package.json": "base\n",
  lock: "base\n",
};
const INSTALL = "mkdir -p node_modules; cp package.json node_modules/installed";

async function cachesOf(ignored, source = {}) {
  const { worktrees, repoRoot } = makeWorld({ files: FILES });
  write(repoRoot, source);
  const { id, path } = await worktrees.create({ repoRoot });
  write(path, ignored);
  return { plan: () => worktrees.planRemoval({ id }), remove: () => worktrees.remove({ id }), path };
}

test("a cache is a well-known directory, or one with a tag, and only if git ignores it", async () => {
  const { plan } = await cachesOf({
    "packages/a/node_modules/m": "",
    "target/CACHEDIR.TAG": TAG,
    "data/CACHEDIR.TAG": "some other file\n",
    "out/node_modules/m": "",
    "__pycache__/not-ignored": "",
    ".ruff_cache/.gitignore": "*\n",
  });
  expect(await plan()).toMatchObject({
    caches: [".ruff_cache/", "packages/a/node_modules/", "target/"],
    setAside: ["data/", "out/"],
    saved: ["__pycache__/not-ignored"],
  });
});

test.each([
  ["clean", "/out/\n!.venv/\n"],
  ["with a BOM, CRLF and blank lines", "\ufeff/out/ \r\n\r\n# Patched by hand\r\n!.venv/\r\n"],
])("the source's own list, %s, adds to these and overrules them", async (_, patterns) => {
  const ignored = {
    "out/o": "",
    "a/out/o": "",
    ".venv/CACHEDIR.TAG": TAG,
    ".openclaw/worktree-caches": "data/\n",
    "data/d": "",
  };
  const { plan } = await cachesOf(ignored, { ".openclaw/worktree-caches": patterns });
  expect(await plan()).toMatchObject({ caches: ["out/"], setAside: [".venv/", "a/", "data/"] });
});

test("a list that cannot be read is refused by name, and nothing is removed", async () => {
  const { remove } = await cachesOf(
    {},
    { ".openclaw/worktree-caches": Buffer.from("\ufeffout/", "utf16le") },
  );
  expect(await remove()).toMatchObject({
    removed: false,
    snapshotError: expect.stringContaining("worktree-caches is UTF-16"),
  });
});

test("no piece of a cache goes early once a file in it is tracked", async () => {
  const { plan, path } = await cachesOf({
    "node_modules/a/patched": "",
    "node_modules/b/node_modules/m": "",
  });
  git(path, "add", "-f", "node_modules/a/patched");
  expect(await plan()).toMatchObject({ caches: [], setAside: ["node_modules/b/"] });
});

function firstCache(world) {
  const places = ["tree", "removed/tree"].map((part) =>
    join(workDirsOf(world, "aside")[0], part, "node_modules"),
  );
  return places.find((place) => existsSync(place));
}

onVolumes("caches", ["plain", "btrfs"], (volume) => {
  function setUp(setup = INSTALL, options = {}) {
    const world = makeWorld({ volume, files: FILES, background: "deferred", ...options });
    const { worktrees, repoRoot, clock } = world;
    const log = join(world.directory, "setup.log");
    write(repoRoot, { ".openclaw/worktree-setup.sh": script(`echo ran >> "${log}"; ${setup}`) });
    async function removed(name, work = (_path) => {}, runSetup = true) {
      const { id, path } = await worktrees.create({ repoRoot, name, runSetup });
      write(path, { "data/model": name });
      work(path);
      const files = pictureOf(path);
      await worktrees.remove({ id });
      return { id, path, files };
    }
    function expire() {
      clock.now += 7 * DAY + 1;
      return worktrees.gc();
    }
    const setups = () => readFileSync(log, "utf8").split("\n").length - 1;
    return { ...world, world, removed, expire, setups };
  }

  test("those of a repository's 3 latest removals stay, and an older one is rebuilt", async () => {
    const { world, worktrees, directory, removed, setups } = setUp();
    const [oldest, ...latest] = [await removed("a"), await removed("b"), await removed("c")];
    await worktrees.remove(await worktrees.create({ repoRoot: makeRepository(join(directory, "other")) }));
    expect((await worktrees.gc()).cachesDropped).toEqual([]);
    latest.push(await removed("d"));
    for (const dryRun of [true, false])
      expect((await worktrees.gc({ dryRun })).cachesDropped).toEqual([
        { id: oldest.id, name: "a", paths: ["node_modules/"] },
      ]);
    for (const { id, path, files } of [...latest, oldest]) {
      expect(setups()).toBe(4);
      expect((await worktrees.restore({ id })).warnings).toEqual([]);
      expect(pictureOf(path)).toEqual(files);
    }
    expect(setups()).toBe(5);
    await expectTidy(world);
  });

  test("they stay for 7 days, and other ignored data for 30", async () => {
    const { worktrees, clock, removed } = setUp();
    const { id, path, files } = await removed("a");
    clock.now += 7 * DAY;
    expect([await worktrees.isExpiryDue(), (await worktrees.gc()).cachesDropped]).toEqual([false, []]);
    clock.now += 23 * DAY;
    expect((await worktrees.gc()).cachesDropped).toHaveLength(1);
    await worktrees.restore({ id });
    expect(pictureOf(path)).toEqual(files);
  });

  test("setup sees the saved files, and what was saved wins over what it writes", async () => {
    const overwrite = `${INSTALL}; rm -rf data deleted; mkdir data; touch data/seed deleted
      for file in .env package.json lock; do echo setup > $file; done`;
    const { worktrees, repoRoot, removed, expire } = setUp(overwrite);
    write(repoRoot, { ".worktreeinclude": ".env\n", ".env": "source\n" });
    const { id, path, files } = await removed("a", (checkout) => {
      git(checkout, "checkout", "lock");
      write(checkout, { ".env": "mine\n", "package.json": "mine\n", "node_modules/installed": "mine\n" });
      rmSync(join(checkout, "data/seed"));
    });
    await expire();
    expect((await worktrees.restore({ id })).warnings).toEqual([
      expect.stringContaining(
        "replaced what was written during the restore: .env, data/seed, lock, package.json.",
      ),
    ]);
    expect(pictureOf(path)).toEqual(files);
  });

  test("a failed setup is a warning, and leaves no part of a cache", async () => {
    const { world, worktrees, repoRoot, removed, expire } = setUp();
    const { id, path } = await removed("a");
    write(repoRoot, { ".openclaw/worktree-setup.sh": script(`${INSTALL}; rm package.json; exit 3`) });
    await expire();
    expect(await worktrees.restore({ id })).toMatchObject({
      status: "active",
      warnings: [expect.stringContaining("status 3"), expect.stringContaining("not rebuilt: node_modules/")],
    });
    expect(git(path, "status", "--porcelain", "--ignored")).toBe("!! data/");
    await expectTidy(world);
  });

  test.each([
    ["its create was not allowed to", false, {}],
    ["this caller is not", true, { runSetup: false }],
  ])("setup does not run if %s", async (_, wasAllowed, input) => {
    const { worktrees, removed, expire, setups } = setUp();
    await removed("counted");
    const { id } = await removed("a", (path) => write(path, { "node_modules/m": "" }), wasAllowed);
    await expire();
    const before = setups();
    expect((await worktrees.restore({ id, ...input })).warnings).toEqual([
      expect.stringContaining("not rebuilt"),
    ]);
    expect(setups()).toBe(before);
  });

  test("one that the source has come to include is provisioned", async () => {
    const { worktrees, repoRoot, removed, expire } = setUp("");
    const { id, path } = await removed("a", (checkout) => write(checkout, { "node_modules/old": "" }));
    await expire();
    write(repoRoot, { ".worktreeinclude": "/node_modules/\n", "node_modules/new": "" });
    expect((await worktrees.restore({ id })).warnings).toEqual([]);
    expect(Object.keys(pictureOf(join(path, "node_modules")))).toEqual(["", "/new"]);
  });

  test("one that was deleted from the snapshot by hand is rebuilt too", async () => {
    const { world, worktrees, removed } = setUp();
    const { id, path, files } = await removed("a");
    rmSync(firstCache(world), { recursive: true });
    expect((await worktrees.restore({ id })).warnings).toEqual([]);
    expect(pictureOf(path)).toEqual(files);
  });

  test("one with a repository in it is kept whole", async () => {
    const { worktrees, removed, expire } = setUp("");
    const { id, path, files } = await removed("a", (checkout) =>
      makeRepository(join(checkout, ".venv/src/patched")),
    );
    expect((await expire()).cachesDropped).toEqual([]);
    await worktrees.restore({ id });
    expect(pictureOf(path)).toEqual(files);
  });

  test("they are the first to go when space is short, and a refusal says what snapshots hold", async () => {
    let shortUntil = () => false;
    const readSpace = () => ({
      volume: "one",
      totalBytes: 100 * GiB,
      freeBytes: shortUntil() ? GiB : 90 * GiB,
    });
    const { world, worktrees, repoRoot, removed } = setUp(INSTALL, { readSpace });
    await removed("a", (path) => write(path, { "data/large": Buffer.alloc(3 * MiB) }));
    const cache = firstCache(world);
    await removed("b");
    shortUntil = () => existsSync(cache);
    const { warnings } = await worktrees.create({ repoRoot, baseRef: "main" });
    expect(warnings).toEqual([expect.stringMatching(/removed a were deleted: node_modules/)]);
    shortUntil = () => true;
    await expect(worktrees.create({ repoRoot })).rejects.toThrow("removed worktrees hold 3.0 MiB");
  });

  test("the size target takes them before any worktree", async () => {
    const { worktrees, repoRoot, clock, removed } = setUp();
    await removed("a", (path) => write(path, { "node_modules/large": Buffer.alloc(2 * MiB) }));
    await worktrees.create({ repoRoot, owner: { kind: "session", id: "s" } });
    await worktrees.updateSettings({ "worktrees.cleanup.maxTotalSizeGb": MiB / GiB });
    clock.now += DAY;
    for (const dryRun of [true, false])
      expect(await worktrees.gc({ dryRun })).toMatchObject({
        removed: [],
        cachesDropped: [{ name: "a" }],
        limitsSatisfied: true,
      });
  });
});
