import { randomBytes } from "node:crypto";
import { chmodSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { doWork, expectTidy } from "../../test/audit.ts";
import { pictureOf } from "../../test/picture.ts";
import { makeClone } from "../../test/remote.ts";
import { commit, git, makeRepository, script, TEST_ENV, write } from "../../test/repository.ts";
import { addSubmodule, folder, prune } from "../../test/round-trip.ts";
import { DAY } from "../../test/scene.ts";
import { needsPosix } from "../../test/suites.ts";
import { makeWorld } from "../../test/world.ts";
import { findProgram } from "../system/programs.ts";

/** A clone with a worktree that has pushed and unpushed commits, and work of every other kind. */
async function worked(cloneOptions = [], options = {}) {
  const world = makeWorld(options);
  const { origin, clone } = makeClone(world, ...cloneOptions);
  git(clone, "branch", "main", "trunk");
  const { id, path } = await world.worktrees.create({ repoRoot: clone, name: "task", baseRef: "trunk" });
  commit(path, { pushed: "pushed\n" });
  git(path, "push", "-q", origin, "HEAD:refs/heads/topic");
  git(clone, "update-ref", "refs/remotes/origin/topic", "openclaw/task");
  doWork(path);
  const read = () => [pictureOf(path), git(path, "log", "--format=%H"), git(path, "ls-files", "--stage")];
  const before = read();
  async function expectRestored(restore = () => world.worktrees.restore({ id, index: true })) {
    expect(await restore()).toMatchObject({ id });
    expect(read()).toEqual(before);
    git(path, "fsck", "--no-dangling");
  }
  return { ...world, world, origin, clone, id, path, expectRestored };
}

test("a snapshot restores after its repository was deleted and cloned again, without the branch that was pushed", async () => {
  const { worktrees, directory, origin, clone, id, expectRestored } = await worked();
  await worktrees.remove({ id });
  rmSync(clone, { recursive: true });
  git(origin, "branch", "-D", "topic");
  git(directory, "clone", "-q", "--no-local", origin, clone);
  expect((await worktrees.diff({ id })).patch).toContain("+pushed");
  expect(await worktrees.details()).toMatchObject([{ ahead: 2 }]);
  await expectRestored();
});

test("and in a new clone somewhere else, but never in another project", async () => {
  const { worktrees, directory, origin, clone, id, expectRestored } = await worked();
  await worktrees.remove({ id });
  rmSync(clone, { recursive: true });
  const other = makeRepository(clone, { other: "other\n" });
  await expect(worktrees.restore({ id })).rejects.toMatchObject({ code: "snapshot-missing" });
  expect(git(other, "count-objects", "-v")).toContain("packs: 0");
  rmSync(clone, { recursive: true });
  git(directory, "clone", "-q", "--no-local", origin, "again");
  await expectRestored(async () => {
    const restored = await worktrees.create({ repoRoot: join(directory, "again"), name: "task" });
    git(
      restored.path,
      "update-index",
      "--cacheinfo",
      `100644,${git(restored.path, "rev-parse", `${restored.snapshotRef}^2:staged/a.txt`)},a.txt`,
    );
    return restored;
  });
});

test("and after a mirror's fetch has pruned its ref", async () => {
  const { worktrees, clone, id, expectRestored } = await worked(["--mirror"]);
  git(clone, "update-ref", "-d", "refs/remotes/origin/topic");
  await worktrees.remove({ id });
  git(clone, "fetch", "-q", "--prune");
  prune(clone);
  expect(git(clone, "for-each-ref", "refs/openclaw")).toBe("");
  await expectRestored();
});

test("and when git gc --prune=now runs between every two git commands of the removal", async () => {
  needsPosix("scripts that can stand in for git");
  const { world, directory, clone, id, expectRestored } = await worked();
  const real = findProgram("git", TEST_ENV);
  const gc = `env -i PATH="${TEST_ENV.PATH}" ${real} -C ${clone} gc -q --prune=now >/dev/null 2>&1 </dev/null`;
  write(directory, { "bin/git": script(`${gc}; exec ${real} "$@"`) });
  const racing = world.open({ env: { ...TEST_ENV, PATH: `${directory}/bin:${TEST_ENV.PATH}` } });
  expect(await racing.remove({ id })).toMatchObject({ removed: true });
  git(clone, "fsck", "--no-dangling");
  await expectRestored();
});

test("its pack holds only what the remote lacks", async () => {
  const world = makeWorld();
  const { origin, clone } = makeClone(world);
  const base = commit(origin, { large: randomBytes(2_000_000) });
  git(clone, "fetch", "-q");
  await world.worktrees.remove(await world.worktrees.create({ repoRoot: clone, baseRef: base }));
  expect((await world.worktrees.diagnose()).snapshots.keptBytes).toBeLessThan(10_000);
});

test("a worktree whose repository lies inside another is not lost with it", async () => {
  const world = makeWorld();
  const { worktrees, repoRoot, clock } = world;
  addSubmodule(world, folder(repoRoot), "lib");
  const outer = await worktrees.create({ repoRoot, name: "outer", owner: { kind: "session", id: "s" } });
  git(outer.path, "submodule", "update", "-q", "--init");
  const inner = await worktrees.create({ repoRoot: join(outer.path, "lib"), name: "inner" });
  const tip = commit(inner.path, { mine: "mine\n" });
  await expect(worktrees.remove({ ...outer, force: true })).rejects.toMatchObject({
    code: "busy",
    message: expect.stringContaining("inner"),
  });
  clock.now += 8 * DAY;
  expect(await worktrees.gc()).toMatchObject({ removed: [], protectedCount: 1 });

  for (const worktree of [inner, outer]) await worktrees.remove(worktree);
  await expect(worktrees.purge(outer)).rejects.toMatchObject({ code: "busy" });
  expect((await worktrees.restore(inner)).warnings).toEqual([
    expect.stringContaining("outer was restored too"),
  ]);
  expect(git(inner.path, "rev-parse", "HEAD")).toBe(tip);

  for (const worktree of [inner, outer]) {
    await worktrees.remove(worktree);
    clock.now++;
  }
  clock.now += 31 * DAY;
  await expectTidy(world);
  expect(await worktrees.list()).toEqual([]);
});

test.each([
  ["a file", { "creds.json": 0o600 }, "creds.json"],
  ["a file that only its group may read", { "creds.json": 0o640 }, "creds.json"],
  ["a directory above it", { keys: 0o700 }, "keys/deep/id"],
])("an untracked file stays out of git when others may not read %s", async (_, modes, name) => {
  needsPosix("modes");
  const { worktrees, repoRoot } = makeWorld();
  chmodSync(join(repoRoot, ".git/objects"), 0o755);
  const { id, path } = await worktrees.create({ repoRoot });
  write(path, { [name]: "hunter2\n", open: "in the open\n" });
  for (const [each, mode] of Object.entries(modes)) chmodSync(join(path, each), mode);
  expect(await worktrees.planRemoval({ id })).toMatchObject({ kept: [name], saved: ["open"] });
  await worktrees.remove({ id });
  expect(git(repoRoot, "cat-file", "--batch-all-objects", "--batch")).not.toContain("hunter2");
  await worktrees.restore({ id });
  expect(readFileSync(join(path, name), "utf8")).toBe("hunter2\n");
});

test("it goes into git when the repository is as private as it is", async () => {
  const { worktrees, repoRoot } = makeWorld();
  chmodSync(join(repoRoot, ".git/objects"), 0o700);
  const { id, path } = await worktrees.create({ repoRoot });
  write(path, { notes: { content: "n", mode: 0o600 } });
  expect(await worktrees.planRemoval({ id })).toMatchObject({ saved: ["notes"] });
});
