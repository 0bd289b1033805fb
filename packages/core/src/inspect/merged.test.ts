import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { makeClone } from "../../test/remote.ts";
import { commit, git } from "../../test/repository.ts";
import { type Checkout, checkOut } from "../../test/round-trip.ts";
import { makeWorld } from "../../test/world.ts";

/** A worktree of a clone, whose origin has moved on. */
async function behindOrigin(): Promise<Checkout> {
  const world = makeWorld();
  const { origin, clone } = makeClone(world);
  const w = await checkOut(world, "task", clone);
  commit(origin, { "a.txt": "theirs\n" });
  return w;
}

async function isMerged({ id, world }: Pick<Checkout, "id" | "world">): Promise<boolean | undefined> {
  return (await world.worktrees.details({ ids: [id] }))[0]?.merged;
}

const NOT_MERGED: Record<string, (w: Checkout) => unknown> = {
  "a pull alone": (w) => w.git("pull", "-q", "--ff-only", "origin", "trunk"),
  "a reset to the base branch, which drops its commit": (w) => {
    w.commit({ mine: "m\n" });
    w.git("fetch", "-q");
    w.git("reset", "-q", "--hard", "origin/trunk");
  },
  "a rebase that stopped at its first commit": (w) => {
    w.commit({ "a.txt": "mine\n" });
    w.stop("pull", "--rebase", "origin", "trunk");
  },
  "a checkout of the base branch, with its commit left on its own branch": (w) => {
    w.commit({ mine: "m\n" });
    w.git("fetch", "-q");
    w.git("switch", "-q", "--detach", "origin/trunk");
  },
};

const MERGED: Record<string, (w: Checkout) => unknown> = {
  "a squash into the local branch, not yet pushed": (w) => {
    w.source.git("merge", "-q", "--squash", "openclaw/task");
    w.source.commit({});
  },
  "a merge of its renamed branch, and then a pull of that": (w) => {
    w.git("branch", "-m", "feat/renamed");
    w.source.git("merge", "-q", "--no-ff", "feat/renamed");
    w.git("merge", "-q", "trunk");
  },
};

describe.for([
  [false, NOT_MERGED],
  [true, MERGED],
] as const)("merged is %s, live, removed and restored, after", ([merged, cases]) => {
  test.for(Object.entries(cases))("%s", async ([, happen]) => {
    const w = await behindOrigin();
    if (merged) for (const name of ["one", "two"]) w.commit({ [name]: name });
    happen(w);
    expect(await isMerged(w)).toBe(merged);
    await w.world.worktrees.remove(w);
    expect(await isMerged(w)).toBe(merged);
    await w.world.worktrees.restore(w);
    expect(await isMerged(w)).toBe(merged);
  });
});

test("the commits that a branch came with are its own, also once they are merged", async () => {
  const world = makeWorld();
  const { worktrees, repoRoot } = world;
  git(repoRoot, "switch", "-qc", "feature");
  commit(repoRoot, { feature: "f\n" });
  git(repoRoot, "switch", "-q", "main");
  const { id } = await worktrees.create({ repoRoot, branch: "feature" });
  expect(await isMerged({ id, world })).toBe(false);
  git(repoRoot, "merge", "-q", "feature");
  expect(await isMerged({ id, world })).toBe(true);
  expect(await worktrees.diff({ id })).toMatchObject({ commitCount: 1, files: [{ path: "feature" }] });
});

test("an adopted worktree that has only pulled is not merged after a restore", async () => {
  const world = makeWorld();
  const { worktrees, repoRoot, directory } = world;
  const path = join(directory, "plain");
  git(repoRoot, "worktree", "add", "-q", path);
  await worktrees.adopt({ paths: [path] });
  const { id } = await worktrees.get({ id: path });
  git(path, "merge", "-q", commit(repoRoot, { theirs: "t\n" }));
  await worktrees.remove({ id });
  await worktrees.restore({ id });
  expect(await isMerged({ id, world })).toBe(false);
});

test("a fork of the user's checkout does not own the commits that they have not pushed", async () => {
  const world = makeWorld();
  const { clone } = makeClone(world);
  commit(clone, { unpushed: "u\n" });
  const [{ id }] = (await world.worktrees.fork({ source: clone })).worktrees;
  expect(await isMerged({ id, world })).toBe(false);
  expect(await world.worktrees.diff({ id })).toMatchObject({ commitCount: 0, files: [] });
});

test("a fork owns the commits of its original, and not those that the original has pulled", async () => {
  const w = await behindOrigin();
  const { worktrees } = w.world;
  const fork = async () => ({ ...w, id: (await worktrees.fork({ source: w.id })).worktrees[0].id });
  w.git("pull", "-q", "--ff-only", "origin", "trunk");
  const idle = await fork();
  expect(await isMerged(idle)).toBe(false);
  expect(await worktrees.diff({ id: idle.id })).toMatchObject({ commitCount: 0, files: [] });

  w.commit({ mine: "m\n" });
  const attempt = await fork();
  w.source.git("merge", "-q", "openclaw/task");
  expect(await isMerged(attempt)).toBe(true);
  expect(await worktrees.diff({ id: attempt.id })).toMatchObject({
    commitCount: 1,
    files: [{ path: "mine" }],
  });
});
