import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { breakSnapshots, commit, git, makeRepository, write } from "../../test/repository.ts";
import { addSubmodule, folder, prune } from "../../test/round-trip.ts";
import { needsLinks } from "../../test/suites.ts";
import { makeWorld, onVolumes } from "../../test/world.ts";
import { openSqlite } from "../registry/sqlite.ts";

test("an id is a branch or a path that exists, and never just the worktree around it", async () => {
  const { worktrees, repoRoot } = makeWorld({ files: { "src/a": "a\n" } });
  const [here, other, gone] = await Promise.all(
    ["here", "other", "gone"].map((name) => worktrees.create({ repoRoot, name })),
  );
  await worktrees.remove(gone);
  git(other.path, "switch", "-qc", "feat/ABC-1.2");
  git(here.path, "worktree", "add", "-q", "--detach", "inner");
  needsLinks();
  symlinkSync(join(other.path, "src"), join(here.path, "link"));
  const find = (id) =>
    worktrees.get({ id, cwd: here.path }).then(
      ({ name }) => name,
      ({ code }) => code,
    );
  const meanings = {
    ".": "here",
    "src/a": "here",
    "../other": "other",
    "openclaw/other": "other",
    "refs/heads/openclaw/other": "other",
    "feat/ABC-1.2": "other",
    "openclaw/gone": "gone",
    [gone.path]: "gone",
    "openclaw/typo": "not-found",
    "./src/typo": "not-found",
    "src/..": "here",
    "src/../../other/": "other",
    "src/../../gone": "gone",
    "link/..": "other",
    "typo/..": "not-found",
    "src/a/..": "not-found",
    "./typo/../src": "not-found",
    [`${here.path}/typo/..`]: "not-found",
    "v1.2": "not-found",
    "./inner": "not-found",
    [join(gone.path, "typo")]: "not-found",
    "": "not-found",
  };
  for (const [id, name] of Object.entries(meanings)) expect(await find(id), id).toBe(name);
  mkdirSync(join(here.path, "openclaw/other"), { recursive: true });
  expect(await find("openclaw/other")).toBe("ambiguous");
});

onVolumes("a registration that someone else has taken", ["plain", "btrfs"], (volume) => {
  test("is left alone by a restore, which works under another", async () => {
    const { worktrees, repoRoot, directory } = makeWorld({ volume, files: { ".gitignore": "data/\n" } });
    const { id, path } = await worktrees.create({ repoRoot });
    write(path, { work: "work\n", "data/d": "" });
    const theirs = join(directory, basename(git(path, "rev-parse", "--git-dir")));
    await worktrees.remove({ id });
    git(repoRoot, "worktree", "add", "-q", "--detach", theirs);
    const tip = commit(theirs, { theirs: "theirs\n" });
    await worktrees.restore({ id });
    expect(git(path, "status", "--porcelain")).toBe("?? work");
    await worktrees.remove({ id });
    expect(git(theirs, "rev-parse", "HEAD")).toBe(tip);
  });
});

test.each([
  ["a detached HEAD", (w) => [w.git("checkout", "--detach"), w.commit({ x: "x" })][1]],
  ["another branch", (w) => [w.git("checkout", "-b", "side"), w.commit({ x: "x" })][1]],
  [
    "a HEAD that has moved on",
    (w) => [w.git("checkout", "--detach"), w.commit({ x: "x" }), w.git("checkout", "-")][1],
  ],
  [
    "a git directory whose HEAD is damaged",
    (w) =>
      [
        w.git("checkout", "--detach"),
        w.commit({ x: "x" }),
        write(w.git("rev-parse", "--git-dir"), { HEAD: "?" }),
      ][1],
  ],
  [
    "a rebase that has stopped",
    (w) => {
      w.commit({ x: "x" });
      w.stop("rebase", "--exec", "git commit --amend -m amended && false", "main");
      return w.git("rev-parse", "HEAD");
    },
  ],
  ["a submodule", (w) => [w.git("submodule", "update", "--init"), commit(w.at("lib"), { x: "x" })][1]],
  ["a nested repository", (w) => git(makeRepository(w.at("deep/nested"), { x: "x" }), "rev-parse", "HEAD")],
])("force keeps the commits of %s under a ref that it names", async (_, work) => {
  const world = makeWorld();
  const { worktrees, repoRoot } = world;
  addSubmodule(world, folder(repoRoot), "lib");
  const { id, path } = await worktrees.create({ repoRoot, baseRef: "main" });
  const tip = work(folder(path));
  write(path, { notes: "lost\n" });
  breakSnapshots(repoRoot);
  const { keptRefs, discarded, warnings } = await worktrees.remove({ id, force: true });
  prune(repoRoot);
  expect(git(repoRoot, "rev-list", ...keptRefs)).toContain(tip);
  expect([discarded, warnings]).toEqual([expect.arrayContaining(["notes"]), []]);
  git(repoRoot, "fsck", "--no-dangling");
});

test("force says that no commit is kept when the repository is gone", async () => {
  const { worktrees, repoRoot } = makeWorld();
  const { id } = await worktrees.create({ repoRoot });
  rmSync(repoRoot, { recursive: true });
  expect(await worktrees.remove({ id, force: true })).toMatchObject({
    removed: true,
    keptRefs: [],
    discarded: ["a.txt"],
  });
});

test("a branch that is not ours outlasts the removal, and a restore goes back to it", async () => {
  const { worktrees, repoRoot, stateDir } = makeWorld();
  const { id, path, branch } = await worktrees.create({ repoRoot });
  const tip = commit(path, { work: "work\n" });
  // No call makes such a worktree, so the record is changed directly.
  openSqlite(join(stateDir, "state", "worktrees.sqlite"))
    .exec("UPDATE mwt_worktrees SET ownsBranch = 0")
    .close();
  for (let round = 0; round < 2; round++) {
    expect(await worktrees.remove({ id })).toMatchObject({ removed: true, warnings: [] });
    expect(git(repoRoot, "rev-parse", branch)).toBe(tip);
    expect(await worktrees.restore({ id })).toMatchObject({ branch, warnings: [] });
  }
  await worktrees.remove({ id });
  await worktrees.purge({ id });
  expect(git(repoRoot, "rev-parse", branch)).toBe(tip);
});
