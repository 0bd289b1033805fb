import { join } from "node:path";
import { expect, test } from "vitest";
import { commit, git, makeRepository } from "../../test/repository.ts";
import { makeWorld } from "../../test/world.ts";

test("inside a repository, a name or a branch means that repository's worktree", async () => {
  const { worktrees, repoRoot, directory } = makeWorld({ files: { "sub/a.txt": "a\n" } });
  const other = join(directory, "other.git");
  git(directory, "clone", "-q", "--bare", repoRoot, other);
  git(repoRoot, "worktree", "add", "-q", "--detach", "../plain");
  const here = await worktrees.create({ repoRoot, name: "dup" });
  const there = await worktrees.create({ repoRoot: other, name: "dup" });
  const only = await worktrees.create({ repoRoot: other, name: "only" });
  await worktrees.remove(there);
  for (const id of ["dup", "openclaw/dup"]) {
    for (const cwd of [repoRoot, join(repoRoot, "sub"), join(directory, "plain"), here.path])
      expect((await worktrees.get({ id, cwd })).id).toBe(here.id);
    for (const cwd of [other, only.path, there.path])
      expect((await worktrees.get({ id, cwd })).id).toBe(there.id);
    await expect(worktrees.get({ id, cwd: directory })).rejects.toMatchObject({ code: "ambiguous" });
  }
  const refusal = { code: "not-found", hint: expect.stringContaining(only.id.slice(0, 8)) };
  await expect(worktrees.get({ id: "only", cwd: repoRoot })).rejects.toMatchObject(refusal);
  expect((await worktrees.get({ id: only.id.slice(0, 8), cwd: repoRoot })).id).toBe(only.id);

  const nested = await worktrees.create({ repoRoot: makeRepository(join(repoRoot, "lib")), name: "nested" });
  expect((await worktrees.get({ id: "nested", cwd: repoRoot })).id).toBe(nested.id);
});

test("the removal of merged worktrees keeps to the repository that it is asked in", async () => {
  const { worktrees, repoRoot, directory } = makeWorld();
  const other = makeRepository(join(directory, "other"));
  for (const source of [repoRoot, other]) {
    const { path, branch } = await worktrees.create({ repoRoot: source, baseRef: "main" });
    commit(path, { "work.txt": "work\n" });
    git(source, "merge", branch);
  }
  expect(await worktrees.removeMerged({ dryRun: true })).toHaveLength(2);
  expect(await worktrees.removeMerged({ cwd: other })).toMatchObject([{ worktree: { repoRoot: other } }]);
});

test("a renamed branch is shown by its new name, and is no longer ours to delete", async () => {
  const { worktrees, repoRoot } = makeWorld();
  const { id, path } = await worktrees.create({ repoRoot });
  git(path, "branch", "-m", "feat/ABC-123");
  for (const step of ["get", "remove", "restore", "remove"]) {
    await worktrees[step]({ id });
    expect(await worktrees.list()).toMatchObject([{ branch: "feat/ABC-123" }]);
    expect(git(repoRoot, "branch", "--format=%(refname:short)")).toBe("feat/ABC-123\nmain");
  }
});
