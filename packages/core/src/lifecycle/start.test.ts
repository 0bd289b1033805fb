import { renameSync } from "node:fs";
import { expect, test } from "vitest";
import { makeClone } from "../../test/remote.ts";
import { commit, git, script, write } from "../../test/repository.ts";
import { makeWorld } from "../../test/world.ts";
import { RETENTION_MS } from "../config/limits.ts";

/** A clone whose origin has gained the branch `feat/theirs` since. */
function scene(...cloneOptions) {
  const world = makeWorld({ background: "deferred" });
  const { origin, clone } = makeClone(world, ...cloneOptions);
  git(origin, "checkout", "-qb", "feat/theirs");
  const theirs = commit(origin, { "theirs.txt": "theirs\n" });
  git(origin, "checkout", "-q", "trunk");
  const create = (input) => world.worktrees.create({ repoRoot: clone, ...input });
  return { ...world, origin, clone, theirs, create };
}

const statusOf = ({ path }) => git(path, "status", "--porcelain", "--branch");

test("a new, a local and a remote branch are each checked out, and outlive their worktrees", async () => {
  const { create, worktrees, clone, clock, theirs } = scene();
  git(clone, "branch", "mine");
  const all = [
    await create({ branch: "feat/ABC-123" }),
    await create({ branch: "mine" }),
    await create({ branch: "feat/theirs" }),
  ];
  expect(all).toMatchObject([
    { name: "feat-abc-123", baseRef: "origin/trunk", startedFrom: undefined, warnings: [] },
    { name: "mine", baseRef: "origin/trunk", startedFrom: "mine", warnings: [] },
    { name: "feat-theirs", baseRef: "origin/trunk", startedFrom: "origin/feat/theirs", warnings: [] },
  ]);
  expect(all.map(statusOf)).toEqual(["## feat/ABC-123", "## mine", "## feat/theirs...origin/feat/theirs"]);
  expect(git(clone, "rev-parse", "feat/theirs")).toBe(theirs);
  expect((await worktrees.diff(all[2])).files).toMatchObject([{ path: "theirs.txt" }]);

  const tips = all.map(({ path }) => commit(path, { "work.txt": path }));
  for (const { id, branch } of all) {
    expect((await create({ branch })).outcome).toBe("reused");
    expect(await worktrees.remove({ id })).toMatchObject({ keptBranch: branch, warnings: [] });
    expect(await create({ branch })).toMatchObject({ id, branch, outcome: "restored", warnings: [] });
    await worktrees.remove({ id });
  }
  await worktrees.purge(all[1]);
  clock.now += RETENTION_MS + 1;
  expect((await worktrees.gc()).snapshotsPruned).toBe(2);
  expect(all.map(({ branch }) => git(clone, "rev-parse", branch))).toEqual(tips);
  expect(git(clone, "rev-parse", "feat/theirs@{upstream}")).toBe(theirs);
});

test("a failed create deletes the branch that it made, and no other, even without reflogs", async () => {
  const { create, clone } = scene();
  git(clone, "-c", "core.logAllRefUpdates=false", "branch", "mine");
  write(clone, { ".openclaw/worktree-setup.sh": script("exit 1") });
  for (const branch of ["mine", "new", "feat/theirs"])
    await expect(create({ branch, runSetup: true })).rejects.toMatchObject({ code: "setup-failed" });
  expect(git(clone, "branch", "--format=%(refname:short)")).toBe("mine\ntrunk");
  expect(git(clone, "config", "--list")).not.toContain("theirs");
});

test("a branch that has moved on gets a new worktree, and the old work comes back beside it", async () => {
  const { create, worktrees, clone } = scene();
  const old = await create({ branch: "topic" });
  await worktrees.remove(old);
  git(clone, "checkout", "-q", "topic");
  await expect(create({ branch: "topic" })).rejects.toMatchObject({ code: "branch-in-use" });
  const moved = commit(clone, { "later.txt": "later\n" });
  git(clone, "checkout", "-q", "trunk");
  await expect(create({ name: "topic", branch: "topic" })).rejects.toMatchObject({ code: "name-in-use" });
  const second = await create({ branch: "topic" });
  expect(second).toMatchObject({ name: "topic-2", outcome: "created" });
  expect((await worktrees.get({ id: "refs/heads/topic" })).id).toBe(second.id);
  await worktrees.remove(second);
  expect((await worktrees.restore(old)).warnings).toEqual([expect.stringMatching(/topic has moved since/)]);
  await worktrees.remove(old);
  expect(git(clone, "branch", "--format=%(refname:short) %(objectname)")).toMatch(
    new RegExp(`^topic ${moved}\\ntrunk \\w+$`),
  );
});

test("a local branch that is behind its upstream stays where it is, with a warning", async () => {
  const { create, clone, origin, theirs } = scene();
  git(clone, "fetch", "-q");
  git(clone, "branch", "--track", "feat/theirs", "origin/feat/theirs");
  git(origin, "checkout", "-q", "feat/theirs");
  commit(origin, { "more.txt": "more\n" });
  const { path, warnings } = await create({ branch: "feat/theirs" });
  expect(warnings).toEqual([expect.stringContaining("is 1 commit behind origin/feat/theirs")]);
  expect(git(path, "rev-parse", "HEAD")).toBe(theirs);
});

test("what cannot be done is refused, and leaves nothing", async () => {
  const { create, worktrees, clone, origin } = scene();
  const rebasing = await create({ branch: "rebasing" });
  commit(rebasing.path, { "a.txt": "mine\n" });
  expect(() => git(rebasing.path, "rebase", "--exec=false", "HEAD~")).toThrow();
  const refusals = [
    [{ branch: "trunk" }, "branch-in-use"],
    [{ branch: "rebasing", name: "second" }, "branch-in-use"],
    [{ branch: "other", name: "rebasing" }, "name-in-use"],
    [{ pr: 1, name: "rebasing" }, "name-in-use"],
    [{ name: "rebasing", ifExists: "refuse" }, "name-in-use"],
    [{ branch: "trunk/below" }, "branch-exists"],
    [{ branch: "feat/theirs", baseRef: "trunk" }, "branch-exists"],
    ...["", "-x", "a b", "a..b", "HEAD", "a*", "origin/trunk", "refs/heads/x"].map((branch) => [
      { branch },
      "invalid-name",
    ]),
    ...["origin/HEAD", "refs/pull/1/head", "refs/tags/v1"].map((branch) => [{ branch }, "invalid-name"]),
    [{ pr: 0 }, "invalid-argument"],
    [{ pr: 1, baseRef: "trunk" }, "invalid-argument"],
    [{ pr: 404 }, "invalid-base"],
  ];
  for (const [input, code] of refusals)
    await expect(create(input), JSON.stringify(input)).rejects.toMatchObject({ code });
  renameSync(origin, `${origin}-away`);
  await expect(create({ pr: 1 })).rejects.toMatchObject({ code: "git-failed" });
  expect(await worktrees.list()).toMatchObject([{ branch: "rebasing" }]);
  expect(git(clone, "branch", "--format=%(refname:short)")).toBe("rebasing\ntrunk");
});

test("of creates that ask for one branch at once, only one gets it", async () => {
  const { create, clone } = scene();
  git(clone, "branch", "mine");
  const results = await Promise.allSettled(["a", "b", "c"].map((name) => create({ name, branch: "mine" })));
  expect(results.map(({ reason }) => reason?.code ?? "made").sort()).toEqual([
    "branch-in-use",
    "branch-in-use",
    "made",
  ]);
});

test.each(["refs/pull/7/head", "refs/merge-requests/7/head"])("a pull request at %s", async (ref) => {
  const { create, worktrees, origin, clone, theirs } = scene();
  git(origin, "update-ref", ref, theirs);
  git(origin, "branch", "-D", "feat/theirs");
  const { id, path, ...worktree } = await create({ pr: 7 });
  expect(worktree).toMatchObject({ name: "pr-7", branch: "openclaw/pr-7", startedFrom: ref, warnings: [] });
  expect(git(path, "rev-parse", "HEAD")).toBe(theirs);
  git(clone, "fetch", "-q", "--prune");
  expect((await worktrees.removeIfLossless({ id })).removed).toBe(true);

  git(origin, "checkout", "-q", theirs);
  git(origin, "update-ref", ref, commit(origin, { "more.txt": "more\n" }));
  expect((await create({ pr: 7 })).warnings).toEqual([expect.stringContaining("not fetched again")]);
  git(path, "pull", "-q", "--ff-only");
  expect(git(path, "rev-parse", "HEAD")).toBe(git(origin, "rev-parse", ref));
});

test("a pull request's code does not run until the user asks for setup", async () => {
  const { create, worktrees, origin, clone, theirs } = scene();
  git(origin, "update-ref", "refs/pull/7/head", theirs);
  write(clone, { ".openclaw/worktree-setup.sh": script("touch ran") });
  const { id, path, warnings } = await create({ pr: 7, runSetup: true });
  expect(warnings).toEqual([expect.stringContaining(`setup ${id.slice(0, 8)}`)]);
  await worktrees.remove({ id });
  await create({ pr: 7, runSetup: true });
  expect(git(path, "status", "--porcelain")).toBe("");
  await worktrees.setup({ id });
  expect(git(path, "status", "--porcelain")).toBe("?? ran");
});

test("a repository's own prefix and base overrule the general ones", async () => {
  const { create, worktrees, clone, repoRoot, origin, theirs } = scene();
  await worktrees.updateSettings({ "worktrees.branchPrefix": "alice" });
  git(clone, "remote", "add", "upstream", origin);
  const own = { "worktrees.branchPrefix": "wt-", "worktrees.baseRef": "upstream/feat/theirs" };
  expect(await worktrees.updateSettings(own, { repoRoot: clone })).toMatchObject(own);
  const worktree = await create({ name: "one" });
  expect(worktree).toMatchObject({ branch: "wt-one", baseRef: "upstream/feat/theirs", warnings: [] });
  expect(git(worktree.path, "rev-parse", "HEAD")).toBe(theirs);
  expect((await worktrees.create({ repoRoot, name: "one" })).branch).toBe("alice/one");

  await worktrees.remove(worktree);
  git(clone, "branch", "wt-one");
  expect((await worktrees.restore(worktree)).branch).toBe("wt-one-2");
  await worktrees.updateSettings(
    { "worktrees.branchPrefix": "", "worktrees.baseRef": undefined },
    { repoRoot: clone },
  );
  await expect(create({ name: "trunk" })).rejects.toMatchObject({ code: "branch-exists" });
  expect(await create({ name: "two" })).toMatchObject({ branch: "two", baseRef: "origin/trunk" });

  for (const changes of [
    { "worktrees.branchPrefix": "a b" },
    { "worktrees.branchPrefix": "a//" },
    { worktreeRoot: "/tmp" },
  ])
    await expect(worktrees.updateSettings(changes, { repoRoot })).rejects.toMatchObject({
      code: "invalid-config",
    });
  await worktrees.updateSettings({ "worktrees.baseRef": "upstream/main" });
  await expect(worktrees.create({ repoRoot })).rejects.toThrow(/from the setting worktrees.baseRef/);
});

test("the list of bases marks what an empty base gives, and leaves out our own branches", async () => {
  const { create, worktrees, clone, origin } = scene();
  const list = () => worktrees.branches({ repoRoot: clone });
  expect((await list()).defaultBranch).toBe("origin/trunk");
  for (const tag of ["v9", "v10", "trunk"]) git(clone, "tag", tag);
  git(origin, "checkout", "-q", "feat/theirs");
  const { baseRef, path } = await create({ name: "ours" });
  git(path, "push", "-q", "origin", "HEAD");
  const { branches, defaultBranch } = await list();
  expect(defaultBranch).toBe(baseRef);
  expect(branches.map(({ kind, name }) => `${kind} ${name}`)).toEqual([
    "remote origin/feat/theirs",
    "local refs/heads/trunk",
    "remote origin/trunk",
    "tag v10",
    "tag v9",
    "tag trunk",
  ]);
});

test("a new branch with the name of a tag comes with a warning", async () => {
  const { create, clone } = scene();
  git(clone, "tag", "v1");
  expect((await create({ branch: "v1" })).warnings).toEqual([expect.stringContaining("also names a tag")]);
});
