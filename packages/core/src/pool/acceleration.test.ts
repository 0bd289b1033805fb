import {
  appendFileSync,
  chmodSync,
  existsSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { PLAIN_CLONES } from "../../test/cloning.ts";
import { workDirsOf } from "../../test/leftovers.ts";
import { createLikeGit } from "../../test/like-git.ts";
import { pictureOf } from "../../test/picture.ts";
import { commit, type Files, git, manyFiles, script, write } from "../../test/repository.ts";
import { needsPosix } from "../../test/suites.ts";
import { makeWorld, onVolumes, type World } from "../../test/world.ts";

const FILES: Files = {
  ...manyFiles(),
  "run.sh": script("true"),
  link: { link: "d0/f0.txt" },
  dangling: { link: "nowhere" },
  "日本語 [a].txt": "text\n",
  "crlf.bat": "one\ntwo\n",
  ".gitattributes": "*.bat text eol=crlf\n",
  ".gitignore": ".env\nbuilt\n",
};

onVolumes("acceleration", ["plain", "btrfs", "xfs"], (volume, name) => {
  const clones = name !== "plain" || PLAIN_CLONES;
  async function warmWorld(files = FILES) {
    const world = makeWorld({ volume, files, background: "deferred" });
    expect(await world.worktrees.warm({ repoRoot: world.repoRoot })).toMatchObject({ ready: true });
    return world;
  }
  const withoutSpare = clones ? "clone" : "git";

  test("every way of making a checkout equals git worktree add", async () => {
    const world = makeWorld({ volume, files: FILES, background: "deferred" });
    const methods = [(await createLikeGit(world)).method];
    expect(world.worktrees.hasBackgroundWork()).toBe(true);
    await world.open().settle();
    methods.push((await createLikeGit(world)).method, (await createLikeGit(world)).method);
    expect(methods).toEqual([name === "btrfs" ? "clone" : "git", "prepared", withoutSpare]);
  });

  test("first creates of a large tree share a new Btrfs template; one alone does not wait for it", async () => {
    const methodsOf = async (count: number) => {
      const files = { large: Buffer.alloc(33 * 2 ** 20) };
      const { worktrees, repoRoot } = makeWorld({ volume, files, background: "deferred" });
      const created = await Promise.all(Array.from({ length: count }, () => worktrees.create({ repoRoot })));
      return created.map(({ method }) => method);
    };
    expect(await methodsOf(1)).toEqual(["git"]);
    expect((await methodsOf(3)).includes("clone")).toBe(name === "btrfs");
  });

  test("an edit shows at once in its own checkout, and in no other", async () => {
    const world = await warmWorld();
    const { worktrees, repoRoot } = world;
    for (const text of ["FILE 1\n", "File 1\n"]) {
      const { path } = await worktrees.create({ repoRoot });
      expect(readFileSync(join(path, "d1/f1.txt"), "utf8")).toBe("file 1\n");
      writeFileSync(join(path, "d1/f1.txt"), text, { flag: "r+" });
      expect(git(path, "status", "--porcelain")).toBe(" M d1/f1.txt");
    }
    await worktrees.settle();
    for (const directory of [...workDirsOf(world, "template"), ...workDirsOf(world, "spare")]) {
      expect(readFileSync(join(directory, "tree/d1/f1.txt"), "utf8")).toBe("file 1\n");
    }
    expect((await createLikeGit(world)).method).toBe("prepared");
  });

  test("a submodule that comes, becomes a file, comes again and goes is followed by difference", async () => {
    const world = await warmWorld();
    const { repoRoot } = world;
    const [head, blob] = git(repoRoot, "rev-parse", "HEAD", "HEAD:d1/f1.txt").split("\n");
    for (const entry of [`160000,${head}`, `100644,${blob}`, `160000,${head}`, undefined]) {
      const change = entry ? ["--add", "--cacheinfo", `${entry},deep/sub`] : ["--force-remove", "deep/sub"];
      git(repoRoot, "update-index", ...change);
      git(repoRoot, "commit", "-qm", "change");
      expect((await createLikeGit(world)).method).toBe("prepared");
      await world.worktrees.settle();
    }
  });

  test("any series of commits is followed by difference", async () => {
    const world = await warmWorld();
    const { repoRoot, worktrees } = world;
    const inode = () =>
      statSync(join(workDirsOf(world, "template")[0] ?? repoRoot, clones ? "tree/d9/f9.txt" : "")).ino;
    const before = inode();
    const content = fc.oneof(fc.string(), fc.constantFrom(script("x"), { link: "d0" }, undefined));
    const change = fc.tuple(
      fc.constantFrom("p", "p/q", "p/q/r", "d1", "d1/f1.txt", "link", "run.sh", "x.bat"),
      content,
    );
    for (const changes of fc.sample(fc.array(change, { minLength: 2, maxLength: 5 }), {
      seed: 7,
      numRuns: 5,
    })) {
      for (const [path, value] of changes) {
        for (const parent of ["p", "p/q", "d1"].filter((each) => path.startsWith(`${each}/`))) {
          if (!pictureOf(repoRoot)[`/${parent}`]?.startsWith("directory"))
            rmSync(join(repoRoot, parent), { force: true });
        }
        rmSync(join(repoRoot, path), { recursive: true, force: true });
        if (value !== undefined) write(repoRoot, { [path]: value });
      }
      commit(repoRoot, {});
      expect((await createLikeGit(world)).method).toBe("prepared");
      await worktrees.settle();
    }
    expect(inode()).toBe(before);
    expect((await createLikeGit(world, { baseRef: "main~5" })).method).toBe("prepared");
  });

  test.each<[string, (world: World) => unknown]>([
    ["a setting", ({ repoRoot }) => git(repoRoot, "config", "core.autocrlf", "true")],
    ["info/attributes", ({ repoRoot }) => write(repoRoot, { ".git/info/attributes": "*.txt eol=crlf\n" })],
    [
      "a committed attribute",
      ({ repoRoot }) => commit(repoRoot, { "d2/.gitattributes": "*.txt eol=crlf\n" }),
    ],
    [
      "the umask",
      () => {
        needsPosix("umask");
        const old = process.umask(0o077);
        onTestFinished(() => void process.umask(old));
      },
    ],
  ])("a change of %s is not served from what was prepared", async (_, change) => {
    const world = await warmWorld();
    change(world);
    expect((await createLikeGit(world)).method).not.toBe("prepared");
    await world.worktrees.settle();
    expect((await createLikeGit(world)).method).toBe("prepared");
  });

  test.each<[string, (directory: string) => void]>([
    [
      "overwritten in place",
      (directory) => writeFileSync(join(directory, "tree/d1/f1.txt"), "FILE", { flag: "r+" }),
    ],
    ["given an ignored file", (directory) => write(directory, { "tree/d1/.env": "x" })],
    ["chmod-ed", (directory) => chmodSync(join(directory, "tree/d1/f1.txt"), 0o400)],
    ["robbed of a file", (directory) => rmSync(join(directory, "tree/d1/f1.txt"))],
    ["left with a damaged index", (directory) => appendFileSync(join(directory, "index"), "junk")],
    ["deleted", (directory) => rmSync(directory, { recursive: true })],
  ])("a template or spare that was %s is never served, and is rebuilt", async (_, damage) => {
    const world = await warmWorld();
    for (const directory of workDirsOf(world, "")) damage(directory);
    expect((await createLikeGit(world)).method).not.toBe("prepared");
    await world.worktrees.settle();
    expect((await createLikeGit(world)).method).toBe("prepared");
    expect(workDirsOf(world, "template")).toHaveLength(clones ? 1 : 0);
  });

  test("a template whose commit was pruned is rebuilt", async () => {
    const world = await warmWorld();
    git(world.repoRoot, "commit", "-q", "--amend", "-m", "rewritten");
    git(world.repoRoot, "reflog", "expire", "--expire=now", "--all");
    git(world.repoRoot, "gc", "-q", "--prune=now");
    await createLikeGit(world);
    await world.worktrees.settle();
    expect((await createLikeGit(world)).method).toBe("prepared");
  });

  test("a filter that the tree does not use is no obstacle; one that it uses means plain git", async () => {
    const world = makeWorld({ volume, files: { ...FILES, ".gitattributes": "*.up filter=upper\n" } });
    const { repoRoot, worktrees } = world;
    git(repoRoot, "config", "filter.upper.smudge", "tr a-z A-Z");
    git(repoRoot, "config", "filter.upper.clean", "tr A-Z a-z");
    await worktrees.warm({ repoRoot });
    expect((await createLikeGit(world)).method).toBe("prepared");
    await worktrees.settle();
    commit(repoRoot, { "x.up": "shout\n" });
    expect((await createLikeGit(world)).method).toBe("git");
    expect(await worktrees.warm({ repoRoot })).toMatchObject({
      ready: false,
      reason: expect.stringMatching(/filter/),
    });
  });

  test("what is prepared holds no provisioned file and no setup output", async () => {
    const files = {
      ...FILES,
      ".worktreeinclude": ".env\n",
      ".openclaw/worktree-setup.sh": script("touch built"),
    };
    const world = makeWorld({ volume, files });
    write(world.repoRoot, { ".env": "secret\n" });
    const { path } = await world.worktrees.create({ repoRoot: world.repoRoot, runSetup: true });
    await world.worktrees.settle();
    const has = (tree: string) => [".env", "built", "run.sh"].map((file) => existsSync(join(tree, file)));
    expect(has(path)).toEqual([true, true, true]);
    expect(workDirsOf(world, "").map((directory) => has(join(directory, "tree")))).toEqual(
      Array(clones ? 2 : 1).fill([false, false, true]),
    );
  });

  test("with acceleration off there is only git", async () => {
    const world = makeWorld({ volume, files: FILES, settings: { worktreeAcceleration: false } });
    expect((await createLikeGit(world)).method).toBe("git");
    expect(await world.worktrees.warm({ repoRoot: world.repoRoot })).toMatchObject({ ready: false });
    await world.worktrees.settle();
    expect(workDirsOf(world, "")).toEqual([]);
  });

  test("a small tree gets no spare", async () => {
    const world = makeWorld({ volume });
    await createLikeGit(world);
    await world.worktrees.settle();
    expect((await createLikeGit(world)).method).toBe(withoutSpare);
    expect(workDirsOf(world, "spare")).toEqual([]);
  });
});
