import { chmodSync, rmSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { makeClone } from "../../../test/remote.ts";
import { commit, git, makeRepository, write } from "../../../test/repository.ts";
import {
  addSubmodule,
  BASE_FILES,
  type Checkout,
  checkOut,
  folder,
  stateOf,
} from "../../../test/round-trip.ts";
import { HAS_BYTE_NAMES, needsPosix } from "../../../test/suites.ts";
import { makeWorld, onVolumes } from "../../../test/world.ts";
import { MiB, marksOf } from "../../protocol/index.ts";

const LINES = "1\n2\n3\n4\n5\n6\n7\n8\n9\n";

function summaryOf({ files }): string[] {
  return files.map((file) =>
    [file.path, `+${file.additions}`, `-${file.deletions}`, ...marksOf(file)].join(" "),
  );
}

function diffOf({ id, world }: Checkout, options = {}) {
  return world.worktrees.diff({ id, ...options });
}

/** Checks the live worktree, and then its snapshot. */
async function expectFiles(w: Checkout, live: string[], removed = live): Promise<void> {
  expect(summaryOf(await diffOf(w))).toEqual(live);
  expect(await w.world.worktrees.remove(w)).toMatchObject({ removed: true });
  await w.world.worktrees.settle();
  expect(summaryOf(await diffOf(w))).toEqual(removed);
}

test("a diff has commits and uncommitted work, and is the same after the removal", async () => {
  needsPosix("such names");
  const w = await checkOut(makeWorld({ files: BASE_FILES }));
  const { id, world } = w;
  w.commit({ committed: "1\n2\n" });
  const base = w.source.commit({ theirs: "not ours\n" });
  w.git("merge", "-q", "main");
  w.git("config", "diff.noprefix", "true");
  w.git("update-index", "--assume-unchanged", "b.txt");
  w.git("update-index", "--skip-worktree", "right/f", "right/deep/g");
  w.remove("left/f");
  w.remove("right/deep");
  write(w.path, {
    "a.txt": "edit\n",
    "b.txt": "hidden\n",
    "right/f": "hidden\n",
    "日\t本": "\0",
    ".env": "e",
  });
  write(w.path, { empty: "", pointer: { link: "a.txt" } });
  const before = stateOf(w);

  const live = await world.worktrees.diff({ id });
  expect(stateOf(w)).toEqual(before);
  expect(live).toMatchObject({ base, truncated: false });
  expect(summaryOf(live)).toEqual([
    "a.txt +1 -1",
    "b.txt +1 -1",
    "committed +2 -0 new",
    "empty +0 -0 new",
    "left/f +0 -1 deleted",
    "pointer +1 -0 new link",
    "right/f +1 -1",
    "日\t本 +0 -0 new binary",
  ]);
  expect(live.patch).toContain("--- a/a.txt\n+++ b/a.txt\n@@ -1 +1 @@\n-a\n+edit\n");
  await world.worktrees.remove({ id });
  expect(await world.worktrees.diff({ id })).toEqual(live);
  expect(await world.worktrees.diff({ id, maxBytes: 50 })).toEqual({
    ...live,
    patch: live.patch.slice(0, 50),
    truncated: true,
  });
});

test("a worktree that is merged, or deleted by hand, still shows its commits", async () => {
  const w = await checkOut(makeWorld());
  w.source.git("merge", "-q", w.commit({ ours: "o\n" }));
  rmSync(w.path, { recursive: true });
  expect((await w.world.worktrees.diff({ id: w.id })).files).toMatchObject([{ path: "ours" }]);
});

test("renames, modes and commits are shown, apart from the uncommitted work, and a file can be read alone", async () => {
  needsPosix("modes");
  const w = await checkOut(makeWorld({ files: { ...BASE_FILES, old: LINES } }));
  w.git("mv", "old", "mid");
  const id = w.commit({ "a.txt": "committed\n" }, "Move it");
  w.move("mid", "new");
  write(w.path, { new: `${LINES}10\n` });
  chmodSync(w.at("b.txt"), 0o755);

  const all = await diffOf(w, { patch: false });
  expect(all).toMatchObject({
    patch: "",
    commits: [{ id, subject: "Move it", author: "Test" }],
    commitCount: 1,
  });
  expect(summaryOf(all)).toEqual(["a.txt +1 -1", "b.txt +0 -0 mode 644 → 755", "new +1 -0 renamed"]);
  expect(all.files).toMatchObject([
    { committed: true, uncommitted: false },
    { committed: false, uncommitted: true },
    { committed: true, uncommitted: true, oldPath: "old" },
  ]);
  expect(summaryOf(await diffOf(w, { only: "committed" }))).toEqual(["a.txt +1 -1", "mid +0 -0 renamed"]);
  expect((await diffOf(w, { only: "uncommitted" })).files).toMatchObject([
    { path: "b.txt" },
    { oldPath: "mid" },
  ]);
  const one = await diffOf(w, { paths: ["new", "old"] });
  expect(one.files).toEqual(all.files.slice(2));
  expect(one.patch).toMatch(/^diff --git a\/old b\/new\n.*\n\+10\n$/s);
});

describe("other people's commits are left out after", () => {
  const WAYS: Record<string, (w: Checkout, origin: string) => unknown> = {
    "a pull with rebase": (w) => w.git("pull", "-q", "--rebase", "origin", "trunk"),
    "a pull of another branch": (w) => w.git("pull", "-q", "--no-rebase", "origin", "feature"),
    "a pull from a path": (w, origin) => w.git("pull", "-q", "--rebase", origin, "feature"),
    "merges of two branches": (w) => {
      w.git("fetch", "-q");
      for (const branch of ["origin/trunk", "origin/feature"]) w.git("merge", "-q", branch);
    },
    "a merge that is not yet committed": (w) =>
      w.git("pull", "-q", "--no-rebase", "--no-commit", "origin", "trunk"),
    "a merge of the local branch": (w) => w.git("merge", "-q", w.source.commit({ local: "l\n" })),
    "a pull, once it has itself been merged": (w) => {
      w.git("pull", "-q", "--no-rebase", "origin", "trunk");
      w.source.git("merge", "-q", "openclaw/task");
    },
    "a pull, with its own commits pushed under another name": (w) => {
      w.git("push", "-q", "origin", "HEAD:refs/heads/review");
      w.git("pull", "-q", "--no-rebase", "origin", "feature");
    },
  };
  test.for(Object.entries(WAYS))("%s", async ([, happen]) => {
    const world = makeWorld();
    const { origin, clone } = makeClone(world);
    const w = await checkOut(world, "task", clone);
    w.commit({ mine: "m\n" }, "Mine");
    git(origin, "switch", "-qc", "feature");
    commit(origin, { feature: "f\n" }, "Theirs");
    git(origin, "switch", "-q", "trunk");
    commit(origin, { trunk: "t\n" }, "Theirs");
    happen(w, origin);
    const subjects = (await diffOf(w)).commits.map(({ subject }) => subject);
    expect(subjects.filter((subject) => !subject.startsWith("Merge"))).toEqual(["Mine"]);
    const { number } = await world.worktrees.checkpoint(w);
    expect(summaryOf(await diffOf(w, { checkpoint: number }))).toEqual(["mine +1 -0 new"]);
    await expectFiles(w, ["mine +1 -0 new"]);
  });
});

test("work that is only in the index is shown, and so is a conflict", async () => {
  const w = await checkOut(makeWorld({ files: BASE_FILES }));
  w.commit({ "b.txt": "ours\n" });
  w.stop("merge", w.source.commit({ "b.txt": "theirs\n" }));
  write(w.path, { "a.txt": "staged\n", added: "staged\n" });
  w.git("add", "a.txt", "added");
  write(w.path, { "a.txt": "a\n" });
  w.remove("added");
  await expectFiles(w, ["a.txt +1 -1 staged only", "added +1 -0 new staged only", "b.txt +4 -0 in conflict"]);
});

onVolumes("work outside the snapshot's commit", ["plain", "btrfs"], (volume) => {
  test("submodules and nested repositories show their files, but no ignored one", async () => {
    const world = makeWorld({ volume, files: BASE_FILES });
    const remote = addSubmodule(world, folder(world.repoRoot), "lib");
    const w = await checkOut(world);
    w.git("submodule", "update", "-q", "--init");
    write(w.path, { "lib/a.txt": "edit\n" });
    expect(await world.worktrees.details()).toMatchObject([{ changedFiles: 1 }]);
    makeRepository(w.at("nested"), { own: "1\n" });
    w.git("clone", "-q", remote.path, "cloned");
    w.git("init", "-q", "unborn");
    makeRepository(w.at("build"));
    write(w.path, { "nested/.env": "secret\n", "cloned/new": "n\n", "unborn/f": "f\n" });
    const paths = ["./lib/", "nested/own", "cloned"];
    expect(summaryOf(await diffOf(w, { paths }))).toEqual([
      "cloned +1 -0 new repository",
      "lib/a.txt +1 -1",
      "nested/own +1 -0 new",
    ]);

    const { number } = await world.worktrees.checkpoint(w);
    write(w.path, { "b.txt": "later\n" });
    const since = await diffOf(w, { from: { id: w.id, checkpoint: number } });
    expect(since).toMatchObject({
      files: [{ path: "b.txt" }],
      notSaved: ["cloned", "lib", "nested", "unborn"],
    });
    w.git("checkout", "b.txt");
    await expectFiles(w, [
      "cloned +1 -0 new repository",
      "nested +1 -0 new repository",
      "cloned/new +1 -0 new",
      "lib/a.txt +1 -1",
      "nested/own +1 -0 new",
      "unborn/f +1 -0 new",
    ]);
    expect((await diffOf(w, { paths: ["lib/a.txt"] })).patch).toMatch(
      /^diff --git a\/lib\/a.txt .*\+edit\n$/s,
    );
  });

  test("large and private files are shown, but no ignored one", async () => {
    const w = await checkOut(makeWorld({ volume, files: BASE_FILES }));
    write(w.path, { big: "", "big.log": "", "own/.gitignore": "*\n", "own/key": "secret\n" });
    write(w.path, {
      private: { content: "p\n", mode: 0o600 },
      "left/.gitignore": ".gitignore\nkey\n",
      "left/key": "k",
    });
    for (const name of ["big", "big.log"]) truncateSync(w.at(name), 120 * MiB);
    const big = "big +0 -0 new too large to show";
    await expectFiles(w, ["private +1 -0 new", big], ["private +1 -0 new", `${big} set aside`]);
  });
});

test("a repository elsewhere that a .git file names is not read", async () => {
  const w = await checkOut(makeWorld());
  const other = makeRepository(join(w.world.directory, "other"), { theirs: "private\n" });
  write(w.path, { "nested/.git": `gitdir: ${other}/.git\n` });
  await expectFiles(w, ["nested +0 -0 new unreadable"]);
});

test("a large file that was only touched has not changed", async () => {
  const w = await checkOut(makeWorld({ files: { big: Buffer.alloc(17 * MiB) } }));
  utimesSync(w.at("big"), 1, 1);
  expect((await diffOf(w)).files).toEqual([]);
});

test("two attempts, and a worktree and its checkpoint, can be compared", async () => {
  const world = makeWorld({ files: BASE_FILES });
  const [one, two] = [await checkOut(world, "one"), await checkOut(world, "two")];
  one.commit({ same: "s\n", "a.txt": "one\n" });
  write(one.path, { first: "1\n" });
  write(two.path, { same: "s\n", "a.txt": "two\n" });
  const { number } = await world.worktrees.checkpoint(two);
  const id = two.commit({ second: "2\n" });
  await world.worktrees.remove(one);

  const between = await diffOf(two, { from: { id: "one" } });
  expect(summaryOf(between)).toEqual(["a.txt +1 -1", "first +0 -1 deleted", "second +1 -0 new"]);
  expect(between).toMatchObject({ commits: [{ id }], patch: expect.stringContaining("-one\n+two\n") });
  expect(summaryOf(await diffOf(two, { checkpoint: number }))).toEqual(["a.txt +1 -1", "same +1 -0 new"]);
  expect(summaryOf(await diffOf(two, { from: { id: "two", checkpoint: number } }))).toEqual([
    "second +1 -0 new",
  ]);
  await expect(diffOf(two, { checkpoint: 9 })).rejects.toMatchObject({ code: "not-found" });
  await expect(diffOf(two, { from: one, only: "committed" })).rejects.toMatchObject({
    code: "invalid-argument",
  });
});

test("a file can be asked for by any name that the list gives, and a path that leads outside matches nothing", async () => {
  needsPosix("such names");
  const w = await checkOut(makeWorld({ files: { "[a]*": "", ":b": "", ab: "" } }));
  write(w.path, { "[a]*": "1\n", ":b": "1\n", ab: "1\n", "日本/new": "1\n" });
  if (HAS_BYTE_NAMES) writeFileSync(Buffer.concat([Buffer.from(`${w.path}/`), Buffer.from([0xff])]), "1\n");
  for (const file of (await diffOf(w)).files)
    expect((await diffOf(w, { paths: [file.path] })).files).toEqual([file]);
  expect((await diffOf(w, { paths: ["../ab", w.at("ab"), "a\0"] })).files).toEqual([]);
});

test("a long lockfile hides none of the many files after it", async () => {
  const w = await checkOut(makeWorld());
  const names = Array.from({ length: 450 }, (_, n) => `z/${1000 + n}`);
  write(w.path, {
    "a.lock": "a line of a lockfile\n".repeat(60_000),
    ...Object.fromEntries(names.map((name) => [name, name])),
  });
  expect((await diffOf(w, { patch: false })).files.map(({ path }) => path)).toEqual(["a.lock", ...names]);
  expect(await diffOf(w, { paths: ["z/1449"], maxBytes: MiB })).toMatchObject({
    truncated: false,
    patch: expect.stringContaining("+z/1449"),
  });
});

test("a rename counts as one uncommitted file", async () => {
  needsPosix("such names");
  const w = await checkOut(makeWorld({ files: { "a.txt": "a\n", "b.txt": "b\n" } }));
  const { worktrees } = w.world;
  w.git("mv", "a.txt", "staged\n.txt");
  expect(await worktrees.details()).toMatchObject([{ changedFiles: 1 }]);
  w.move("b.txt", "unstaged.txt");
  expect(await worktrees.diff({ id: w.id })).toMatchObject({ uncommittedFiles: 2, files: { length: 2 } });
});
