import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commit, git, makeRepository, script, write } from "../../test/repository.ts";
import { makeWorld, onVolumes } from "../../test/world.ts";

const read = (...path: string[]) => readFileSync(join(...path), "utf8");

/** The source has `vendor/lib`, with `inner` in it, and has not initialised `unused`. Their remotes are gone. */
function withSubmodules(options = {}) {
  const world = makeWorld(options);
  const { directory, repoRoot } = world;
  const remotes = join(directory, "remotes");
  const [lib, inner] = ["lib", "inner"].map((name) =>
    makeRepository(join(remotes, name), { [`${name}.txt`]: name }),
  );
  git(lib, "submodule", "add", inner, "inner");
  commit(lib, {});
  git(lib, "tag", "-am", "v1", "v1");
  git(repoRoot, "submodule", "add", "--name", "the lib", lib, "vendor/lib");
  git(repoRoot, "submodule", "add", inner, "unused");
  git(repoRoot, "submodule", "update", "--init", "--recursive");
  commit(repoRoot, {});
  git(repoRoot, "submodule", "deinit", "unused");
  git(directory, "clone", "--bare", repoRoot, "origin.git");
  git(repoRoot, "remote", "add", "origin", join(directory, "origin.git"));
  rmSync(remotes, { recursive: true });
  return { ...world, lib: join(repoRoot, "vendor/lib"), url: lib };
}

onVolumes("submodules", ["plain", "btrfs"], (volume) => {
  test("are filled as the source has them, count as clean, and come back whole", async () => {
    const { worktrees, repoRoot, url, lib } = withSubmodules({ volume });
    write(lib, { "lib.txt": "an edit in the source" });
    const { id, path, warnings } = await worktrees.create({ repoRoot });
    const state = (root: string) =>
      git(root, "submodule", "status", "--recursive").replace(/ \((?!v1).*\)/g, "");
    expect([warnings, state(path), git(path, "status", "--porcelain")]).toEqual([[], state(repoRoot), ""]);
    expect([read(path, "vendor/lib/lib.txt"), read(path, "vendor/lib/inner/inner.txt")]).toEqual([
      "lib",
      "inner",
    ]);
    expect(git(join(path, "vendor/lib"), "remote", "get-url", "origin")).toBe(url);

    expect((await worktrees.removeIfLossless({ id })).cleanup.outcome).toBe("removed-lossless");
    await worktrees.settle();
    await worktrees.restore({ id });
    expect([state(path), git(path, "status", "--porcelain")]).toEqual([state(repoRoot), ""]);
    // They do not lean on the source's objects.
    rmSync(join(repoRoot, ".git/modules"), { recursive: true });
    git(path, "submodule", "foreach", "--recursive", "git fsck");

    commit(join(path, "vendor/lib/inner"), { work: "mine" });
    expect((await worktrees.removeIfLossless({ id })).removed).toBe(false);
  });
});

test("a commit that the source has not pushed is no work of the worktree's, and one that it lacks is named", async () => {
  const { worktrees, repoRoot, lib } = withSubmodules();
  commit(lib, { unpushed: "yes" });
  commit(repoRoot, {});
  git(repoRoot, "push", "origin", "main");
  const { id, path } = await worktrees.create({ repoRoot });
  expect(read(path, "vendor/lib/unpushed")).toBe("yes");
  expect((await worktrees.removeIfLossless({ id })).removed).toBe(true);

  git(repoRoot, "update-index", "--cacheinfo", `160000,${"1".repeat(40)},vendor/lib`);
  git(repoRoot, "commit", "-m", "ahead");
  const ahead = await worktrees.create({ repoRoot, baseRef: "main" });
  expect(ahead.warnings).toEqual([expect.stringMatching(/vendor\/lib .* has not fetched its commit 1{40}/)]);
  expect([readdirSync(join(ahead.path, "vendor/lib")), git(ahead.path, "status", "--porcelain")]).toEqual([
    [],
    "",
  ]);
});

test("they get the included files that they ignore, which a fork and a restore keep", async () => {
  const { worktrees, repoRoot, lib } = withSubmodules();
  commit(join(lib, "inner"), { ".gitignore": ".env\n" });
  commit(lib, { ".gitignore": ".env\nbuild/\nnode_modules/\n*.o\n", "src/a.c": "" });
  const patterns = ".env\nnode_modules/\n/*/lib/build/config\n/vendor/lib/src\nsecret\n";
  commit(repoRoot, { ".worktreeinclude": patterns, ".gitignore": "secret\n" });
  git(repoRoot, "push", "origin", "main");
  const wanted = [".env", "inner/.env", "build/config", "node_modules/x/index.js", "src/a.o"];
  const unwanted = ["build/other", "b.o", "src/untracked.c", "secret"];
  write(lib, Object.fromEntries([...wanted, ...unwanted].map((name) => [name, name])));
  // Only the source ignores this, and the superproject's rule does not hold in a submodule.
  write(lib, { ".gitignore": `${read(lib, ".gitignore")}secret\n` });
  const present = (root: string) =>
    [...wanted, ...unwanted].filter((name) => existsSync(join(root, "vendor/lib", name)));

  const { id, path, warnings } = await worktrees.create({ repoRoot });
  expect(warnings).toEqual([expect.stringMatching(/does not ignore .*: vendor\/lib\/secret\.$/)]);
  expect([present(path), git(path, "status", "--porcelain")]).toEqual([wanted, ""]);
  expect((await worktrees.diff({ id })).files).toEqual([]);
  await worktrees.checkpoint({ id });
  const fork = await worktrees.fork({ source: id });
  expect([present(fork.worktrees[0].path), fork.notCopied, fork.warnings]).toEqual([wanted, [], []]);
  write(path, { "vendor/lib/.env": "edited" });
  expect((await worktrees.removeIfLossless({ id })).removed).toBe(true);
  await worktrees.settle();
  expect((await worktrees.restore({ id })).warnings).toEqual([]);
  expect([present(path), read(path, "vendor/lib/.env")]).toEqual([wanted, "edited"]);

  write(lib, { "inner/.git": "gitdir: gone\n" });
  const broken = await worktrees.create({ repoRoot });
  expect(broken.warnings).toContainEqual(expect.stringMatching(/^No included file .* vendor\/lib\/inner: /));
});

test("their own hooks run, also in a fork of the source, which gets their included files too", async () => {
  const { worktrees, repoRoot, lib } = withSubmodules();
  for (const submodule of [lib, join(lib, "inner")]) {
    write(submodule, {
      ".husky/_/.gitignore": "*\n",
      ".husky/_/pre-commit": script("echo refused >&2; exit 1"),
    });
    git(submodule, "config", "core.hooksPath", ".husky/_");
  }
  const created = await worktrees.create({ repoRoot });
  write(repoRoot, { ".worktreeinclude": ".env\n" });
  write(lib, { ".gitignore": ".env\n*.o\n", ".env": "K=1", "a.o": "" });
  const fork = await worktrees.fork({ source: repoRoot });
  expect([created.warnings, fork.warnings, fork.notCopied]).toEqual([[], [], ["vendor/lib/a.o"]]);
  expect(read(fork.worktrees[0].path, "vendor/lib/.env")).toBe("K=1");
  for (const { path } of [created, ...fork.worktrees])
    for (const submodule of ["vendor/lib", "vendor/lib/inner"])
      expect(() => git(join(path, submodule), "commit", "--allow-empty", "-m", "x")).toThrow(/refused/);

  git(lib, "config", "core.hooksPath", "../hooks");
  write(repoRoot, { "vendor/hooks/pre-push": script("true") });
  expect((await worktrees.create({ repoRoot })).warnings).toContainEqual(
    expect.stringMatching(/skip these hooks.*: pre-push\./),
  );
});

test("the setting leaves them empty", async () => {
  const { worktrees, repoRoot } = withSubmodules({ settings: { worktrees: { submodules: false } } });
  const { path } = await worktrees.create({ repoRoot });
  expect(readdirSync(join(path, "vendor/lib"))).toEqual([]);
});

test("a shallow, sparse one whose repository is inside its checkout is filled alike", async () => {
  const { worktrees, repoRoot, directory } = makeWorld();
  const remote = makeRepository(join(directory, "lib"), { "in/a": "old", "out/b": "b" });
  commit(remote, { "in/a": "a" });
  git(repoRoot, "clone", "--depth=1", `file://${remote}`, "lib");
  git(join(repoRoot, "lib"), "sparse-checkout", "set", "in");
  git(repoRoot, "submodule", "add", `file://${remote}`, "lib");
  commit(repoRoot, {});
  const lib = join((await worktrees.create({ repoRoot })).path, "lib");
  expect([read(lib, "in/a"), existsSync(join(lib, "out"))]).toEqual(["a", false]);
  expect([git(lib, "rev-list", "--count", "HEAD"), git(lib, "status", "--porcelain")]).toEqual(["1", ""]);
});

test("their files stay, and git works again, after the registration was lost", async () => {
  const { worktrees, repoRoot } = withSubmodules();
  const { id, path } = await worktrees.create({ repoRoot });
  write(path, { "vendor/lib/inner/inner.txt": "edited" });
  rmSync(join(repoRoot, ".git/worktrees"), { recursive: true });
  await worktrees.restore({ id });
  expect(git(path, "status", "--porcelain")).toBe(" M vendor/lib");
  expect(git(join(path, "vendor/lib/inner"), "status", "--porcelain")).toBe(" M inner.txt");
});
