import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commit, git, makeRepository, urlOf, write } from "../../test/repository.ts";
import { prune } from "../../test/round-trip.ts";
import { needsPosix } from "../../test/suites.ts";
import { makeWorld, onVolumes, type World } from "../../test/world.ts";
import { measureTree } from "../system/trees.ts";

const LARGE_BYTES = 1_000_000;

/** An origin, and a way to put a new clone of it in the place of the last one. */
function withOrigin({ initOptions = [] as string[], volume = undefined as string | undefined } = {}) {
  const world = makeWorld({ volume });
  const origin = makeRepository(join(world.directory, "origin"), { "deep/a": "1\n" }, ...initOptions);
  git(origin, "config", "uploadpack.allowFilter", "true");
  git(origin, "config", "uploadpack.allowAnySHA1InWant", "true");
  const clone = join(world.directory, "clone");
  function cloneAgain(...options: string[]): void {
    rmSync(clone, { recursive: true, force: true });
    git(world.directory, "clone", "-q", ...options, urlOf(origin), clone);
  }
  function addFeature(count = 2): void {
    git(origin, "checkout", "-qb", "feature");
    for (let n = 0; n < count; n++) commit(origin, { "deep/feature": `${n}\n` });
    git(origin, "checkout", "-q", "main");
  }
  /** Works in a new worktree and removes it. Returns a check that it comes back, in a sound repository. */
  async function workAndRemove(baseRef?: string): Promise<() => Promise<void>> {
    const { id, path } = await world.worktrees.create({ repoRoot: clone, baseRef });
    const tip = commit(path, { committed: "c\n" });
    write(path, { untracked: "u\n" });
    await world.worktrees.remove({ id });
    return async () => {
      await world.worktrees.restore({ id });
      expect(git(path, "rev-parse", "HEAD")).toBe(tip);
      expect(git(path, "status", "--porcelain")).toBe("?? untracked");
      prune(clone);
      git(clone, "fsck", "--no-dangling");
    };
  }
  return { world, origin, clone, cloneAgain, addFeature, workAndRemove };
}

function listSnapshotPacks({ stateDir }: World): string[] {
  const directory = join(stateDir, "worktrees", ".templates");
  const names = readdirSync(directory, { recursive: true, encoding: "utf8" });
  return names.filter((name) => name.endsWith(".pack")).map((name) => join(directory, name));
}

onVolumes("a snapshot's packs", ["plain", "btrfs"], (volume) => {
  test("bring back a base whose branch has been deleted from the remote", async () => {
    const { origin, cloneAgain, addFeature, workAndRemove } = withOrigin({ volume });
    addFeature();
    cloneAgain();
    const expectRestored = await workAndRemove("origin/feature");
    git(origin, "branch", "-D", "feature");
    cloneAgain();
    await expectRestored();
  });

  test("hold the source's unpushed history once, and do not copy it into the repository", async () => {
    const { world, clone, cloneAgain, workAndRemove } = withOrigin({ volume });
    cloneAgain();
    commit(clone, { large: randomBytes(LARGE_BYTES) });
    await workAndRemove("HEAD");
    const [first] = await world.worktrees.list();
    const expectRestored = await workAndRemove("HEAD");
    await world.worktrees.settle();
    expect(await measureTree(join(clone, ".git/objects"))).toBeLessThan(1.5 * LARGE_BYTES);
    const large = listSnapshotPacks(world).filter((path) => statSync(path).size > LARGE_BYTES);
    expect(large.map((path) => statSync(path).nlink)).toEqual([2, 2]);

    await world.worktrees.purge({ id: first?.id ?? "" });
    await world.worktrees.settle();
    cloneAgain();
    await expectRestored();
  });
});

test("a restore copies no history that the repository still has", async () => {
  const { clone, cloneAgain, workAndRemove, world } = withOrigin();
  cloneAgain();
  commit(clone, { large: randomBytes(LARGE_BYTES) });
  await workAndRemove("HEAD");
  const [removed] = await world.worktrees.list();
  git(clone, "update-ref", "-d", removed?.snapshotRef ?? "");
  await world.worktrees.restore({ id: removed?.id ?? "" });
  expect(await measureTree(join(clone, ".git/objects"))).toBeLessThan(1.5 * LARGE_BYTES);
});

test("a base on the default branch costs one pack, even when that branch has moved on", async () => {
  const { world, origin, cloneAgain, workAndRemove } = withOrigin();
  commit(origin, { later: "later\n" });
  cloneAgain();
  await workAndRemove("origin/main~");
  await world.worktrees.settle();
  expect(listSnapshotPacks(world)).toHaveLength(1);
});

test("a remote branch that is far from the default one is trusted to last", async () => {
  const { world, origin, cloneAgain, workAndRemove } = withOrigin();
  let tip = git(origin, "rev-parse", "HEAD");
  for (let n = 0; n <= 500; n++) tip = git(origin, "commit-tree", "-p", tip, "-m", "fix", "HEAD^{tree}");
  git(origin, "branch", "release", tip);
  cloneAgain();
  const expectRestored = await workAndRemove("origin/release");
  await world.worktrees.settle();
  expect(listSnapshotPacks(world)).toHaveLength(1);
  cloneAgain();
  await expectRestored();
});

test.each(["--filter=tree:0", "--filter=blob:none"])(
  "a snapshot restores in a new clone with %s, after the default branch has moved",
  async (filter) => {
    const { origin, cloneAgain, workAndRemove } = withOrigin();
    cloneAgain(filter);
    const expectRestored = await workAndRemove();
    commit(origin, { "deep/a": "2\n" });
    cloneAgain(filter);
    await expectRestored();
  },
);

test("history that a partial clone had only in part leaves the new clone sound", async () => {
  const { cloneAgain, addFeature, workAndRemove } = withOrigin();
  addFeature();
  cloneAgain("--filter=blob:none");
  const expectRestored = await workAndRemove("origin/feature");
  cloneAgain("--filter=blob:none", "--single-branch");
  await expectRestored();
});

test("a shallow clone that lacks the base is told how to get it", async () => {
  const { origin, clone, cloneAgain, workAndRemove } = withOrigin();
  commit(origin, { "deep/a": "2\n" });
  cloneAgain("--depth=1");
  const expectRestored = await workAndRemove();
  commit(origin, { "deep/a": "3\n" });
  cloneAgain("--depth=1");
  await expect(expectRestored()).rejects.toMatchObject({
    code: "snapshot-missing",
    hint: expect.stringContaining("git fetch --unshallow"),
  });
  git(clone, "fetch", "-q", "--unshallow");
  await expectRestored();
});

test("a snapshot restores in a new clone that uses SHA-256", async () => {
  const { cloneAgain, workAndRemove } = withOrigin({ initOptions: ["--object-format=sha256"] });
  cloneAgain();
  const expectRestored = await workAndRemove();
  cloneAgain();
  await expectRestored();
});

test("the pack that a shared repository is given can be read by its group", async () => {
  needsPosix("modes");
  const { worktrees, repoRoot } = makeWorld();
  git(repoRoot, "config", "core.sharedRepository", "0640");
  const { id, path } = await worktrees.create({ repoRoot });
  write(path, { untracked: "u\n" });
  await worktrees.remove({ id });
  const directory = join(repoRoot, ".git/objects/pack");
  const modes = readdirSync(directory).map((name) => statSync(join(directory, name)).mode & 0o777);
  expect(modes).toEqual([0o440, 0o440]);
  await worktrees.restore({ id });
  expect(readFileSync(join(path, "untracked"), "utf8")).toBe("u\n");
});
