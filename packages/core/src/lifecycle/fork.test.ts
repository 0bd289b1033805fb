import { existsSync, readlinkSync, realpathSync } from "node:fs";
import { join, normalize } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { doWork, expectTidy, WORK_FILES, workIn } from "../../test/audit.ts";
import { makeBranchedWorld, RUNS, reset, SEED } from "../../test/branched-world.ts";
import { applyOperation, operation } from "../../test/operations.ts";
import { pictureOf } from "../../test/picture.ts";
import { git, manyFiles, script, write } from "../../test/repository.ts";
import { addSubmodule, checkOut, folder, treeOfAddAll } from "../../test/round-trip.ts";
import { needsLinks } from "../../test/suites.ts";
import { makeWorld, onVolumes, VOLUMES, type World } from "../../test/world.ts";
import { confirmedGitDir } from "../git/registration.ts";
import { withForwardSlashes } from "../system/platform.ts";

async function forkOne({ worktrees }: World, source: string, input = {}) {
  const { worktrees: made, ...rest } = await worktrees.fork({ source, ...input });
  return { ...made[0], ...folder(made[0].path), ...rest, gitDir: confirmedGitDir(made[0].path) };
}

function gitStateOf(path: string): string[] {
  return [git(path, "rev-parse", "HEAD"), git(path, "ls-files", "--stage", "-v", "--resolve-undo")];
}

const numRuns = Math.ceil(RUNS / 2);
test(`a fork has what ${numRuns} random sequences from seed ${SEED} leave`, {
  timeout: 900_000,
}, async () => {
  const world = makeBranchedWorld(VOLUMES.plain);
  let count = 0;
  // An unchanged file is as git checks it out, which a change of attributes can make another than the original's.
  const keepsAttributes = operation.filter(([, path]) => path !== ".gitattributes");
  const sequence = fc.array(keepsAttributes, { minLength: 1, maxLength: 16, size: "max" });
  const isCopied = fc.asyncProperty(sequence, async (operations) => {
    const w = await checkOut(world, `task-${count++}`);
    for (const step of operations) applyOperation(w.path, step);
    const before = [pictureOf(w.path), pictureOf(w.gitDir)];
    const copy = await forkOne(world, w.id).catch((error) => {
      expect(error.message).toMatch(/A rebase is under way|has no commits/);
    });
    expect([pictureOf(w.path), pictureOf(w.gitDir)]).toEqual(before);
    if (copy) {
      const left = copy.notCopied.map((path) => Buffer.from(`/${path}`).toString("latin1"));
      const wanted = Object.entries(before[0]).filter(
        ([path]) => !left.some((top) => `${path}/`.startsWith(top)),
      );
      // A mode that git does not see is copied only with a changed file.
      const withoutModes = (entries) =>
        entries.map(([path, text]) => `${path} ${text.replace(/^(file|directory) \d+/, "$1")}`).sort();
      expect(withoutModes(Object.entries(pictureOf(copy.path)))).toEqual(withoutModes(wanted));
      expect(gitStateOf(copy.path)).toEqual(gitStateOf(w.path));
      await world.worktrees.remove(copy);
    }
    await reset(w, operations);
  });
  await fc.assert(isCopied, { seed: SEED, numRuns, endOnFailure: true });
});

onVolumes("forks of a worktree", ["plain", "btrfs"], (volume) => {
  test("each has its work, its base and a branch of its own, and survives a removal", async () => {
    const world = makeWorld({
      volume,
      files: { ...WORK_FILES, ...manyFiles(), ".worktreeinclude": ".env\n" },
    });
    write(world.repoRoot, { ".env": "the source's" });
    const w = await checkOut(world);
    await world.worktrees.settle();
    doWork(w.path);
    write(w.path, { ".env": "edited" });
    const { worktrees, notCopied, warnings } = await world.worktrees.fork({ source: "task", count: 3 });
    expect([notCopied, warnings]).toEqual([["data.log/", "nested/"], []]);
    expect(worktrees).toMatchObject(
      [2, 3, 4].map((n) => ({ name: `task-${n}`, branch: `openclaw/task-${n}`, startedFrom: "task" })),
    );
    expect(worktrees.map(({ method }) => method)).toContain("prepared");
    w.remove("nested");
    w.remove("data.log");
    for (const { id, path } of worktrees) {
      expect([pictureOf(path), gitStateOf(path)]).toEqual([pictureOf(w.path), gitStateOf(w.path)]);
      expect((await world.worktrees.diff({ id })).patch).toBe(
        (await world.worktrees.diff({ id: w.id })).patch,
      );
    }
    const [{ id, path }] = worktrees;
    const work = workIn(path);
    expect(await world.worktrees.remove({ id })).toMatchObject({ caches: ["node_modules/"] });
    await world.worktrees.restore({ id, index: true });
    expect(workIn(path)).toEqual(work);
    await expectTidy(world);
  });
});

test("the user's own checkout stays as it is, and gives only the ignored files that it includes", async () => {
  const files = {
    ...WORK_FILES,
    ".gitignore": ".env*\nnode_modules/\n",
    ".worktreeinclude": "/.env\n",
    "src/a": "a",
  };
  const world = makeWorld({ files });
  const source = folder(world.repoRoot);
  write(source.path, {
    "a.txt": "staged\n",
    ".env": "shared",
    ".env.production": "secret",
    "node_modules/m": "m",
  });
  source.git("add", "a.txt");
  write(source.path, { "a.txt": "edited\n", new: "new" });
  source.remove("b.txt");
  const before = [pictureOf(source.path), pictureOf(source.at(".git"))["/index"]];
  const copy = await forkOne(world, source.at("src"), { name: "try" });
  expect([pictureOf(source.path), pictureOf(source.at(".git"))["/index"]]).toEqual(before);
  expect(copy).toMatchObject({ name: "try", notCopied: [".env.production"], warnings: [] });
  source.remove(".env.production");
  expect(pictureOf(copy.path)).toEqual(pictureOf(source.path));
  expect(copy.git("status", "--porcelain")).toBe(source.git("status", "--porcelain"));
});

test("what the commit has does not stay where the original has something ignored", async () => {
  const w = await checkOut(makeWorld({ files: { data: "a file", ".env": "committed" } }));
  w.git("rm", "-q", "--cached", ".env");
  w.remove("data");
  write(w.path, { ".gitignore": "data/\n.env\n", "data/x": "x", ".env": "edited" });
  const copy = await forkOne(w.world, w.id);
  expect([copy.notCopied, existsSync(copy.at("data")), copy.read(".env")]).toEqual([
    ["data/"],
    false,
    "edited",
  ]);
});

test("the user's included directories come from the spare, as they are now", async () => {
  const world = makeWorld({
    files: { ".gitignore": "node_modules/\n", ".worktreeinclude": "node_modules/\n", "app/a": "a" },
  });
  write(join(world.repoRoot, "app/node_modules"), manyFiles());
  await world.worktrees.warm({ repoRoot: world.repoRoot });
  write(world.repoRoot, { "app/a": "edited", "app/node_modules/new": "new" });
  const copy = await forkOne(world, world.repoRoot);
  expect(copy).toMatchObject({ method: "prepared", notCopied: [], warnings: [] });
  expect(pictureOf(copy.path)).toEqual(pictureOf(world.repoRoot));
  expect(pictureOf((await forkOne(world, copy.id)).path)).toEqual(pictureOf(world.repoRoot));
});

test("no link or launcher leads back into the original", async () => {
  needsLinks();
  const w = await checkOut(makeWorld({ files: { ".gitignore": "node_modules/\n", "lib/index.js": "" } }));
  write(w.path, {
    "node_modules/lib": { link: w.at("lib") },
    shortcut: { link: w.at("lib/index.js") },
    "env/.gitignore": "*\n",
    "env/pyvenv.cfg": "home = /usr/bin\n",
    "env/bin/pytest": { content: `#!${w.at("env/bin/python")}\n`, mode: 0o755 },
    "env/lib/python3.11/site-packages/app.pth": `${w.at("lib")}\n`,
  });
  const copy = await forkOne(w.world, w.id);
  expect(realpathSync(copy.at("node_modules/lib"))).toBe(copy.at("lib"));
  expect(readlinkSync(copy.at("shortcut"))).toBe("lib/index.js");
  expect(copy.read("env/bin/pytest")).toContain(copy.at("env/bin/python"));
  expect(copy.read("env/lib/python3.11/site-packages/app.pth")).toBe(`${copy.at("lib")}\n`);
});

test("a submodule's commits and uncommitted work come along", async () => {
  const world = makeWorld();
  addSubmodule(world, folder(world.repoRoot), "sub");
  const w = await checkOut(world);
  const sub = folder(w.at("sub"));
  sub.commit({ committed: "1" });
  write(sub.path, { staged: "2", untracked: "3" });
  sub.git("add", "staged");
  const copy = await forkOne(world, w.id);
  expect(copy).toMatchObject({ notCopied: [], warnings: [] });
  expect(gitStateOf(copy.at("sub"))).toEqual(gitStateOf(sub.path));
  expect(git(copy.at("sub"), "status", "--porcelain")).toBe(sub.git("status", "--porcelain"));
  expect(normalize(git(copy.at("sub"), "rev-parse", "--absolute-git-dir"))).toBe(
    join(copy.gitDir, "modules", "sub"),
  );
});

test("a merge that has stopped can be ended in the fork, and a rebase is refused", async () => {
  const w = await checkOut(makeBranchedWorld(VOLUMES.plain));
  w.commit({ "a.txt": "mine\n" });
  w.stop("merge", "additions");
  const copy = await forkOne(w.world, w.id);
  expect(treeOfAddAll(copy)).toBe(treeOfAddAll(w));
  copy.commit({ "a.txt": "both\n" });
  expect(copy.git("rev-parse", "HEAD^2")).toBe(w.git("rev-parse", "additions"));
  w.git("merge", "--abort");
  w.stop("rebase", "additions");
  await expect(forkOne(w.world, w.id)).rejects.toMatchObject({ code: "conflict" });
});

test("setup is the source's and not the original's, and runs only if it was allowed there", async () => {
  const setup = ".openclaw/worktree-setup.sh";
  const world = makeWorld({
    files: { [setup]: script("git rev-parse --show-toplevel > ran"), ".gitignore": "ran\n" },
  });
  const allowed = await world.worktrees.create({ repoRoot: world.repoRoot, runSetup: true });
  write(allowed.path, { [setup]: script("exit 1") });
  const copy = await forkOne(world, allowed.id, { runSetup: true });
  expect(copy.read("ran")).toBe(`${withForwardSlashes(copy.path)}\n`);
  const denied = await forkOne(world, (await checkOut(world)).id, { runSetup: true });
  expect(existsSync(denied.at("ran"))).toBe(false);
});

test("bad input makes nothing", async () => {
  const w = await checkOut(makeWorld(), "try-2");
  const { worktrees, directory } = w.world;
  for (const [input, code] of [
    [{ count: 0 }, "invalid-argument"],
    [{ count: 33 }, "invalid-argument"],
    [{ name: "Not valid" }, "invalid-name"],
    [{ name: "try", count: 2 }, "name-in-use"],
    [{ source: "nobody" }, "not-found"],
    [{ source: w.at("missing") }, "no-such-folder"],
    [{ source: directory }, "not-a-repository"],
  ])
    await expect(worktrees.fork({ source: w.id, ...input }), code).rejects.toMatchObject({ code });
  expect(await worktrees.list()).toHaveLength(1);
});
