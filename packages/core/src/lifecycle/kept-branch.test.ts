import { join } from "node:path";
import { expect, test } from "vitest";
import { commit, git } from "../../test/repository.ts";
import { makeWorld } from "../../test/world.ts";

test("a branch is not merged just because another worktree has started from it", async () => {
  const { worktrees, repoRoot } = makeWorld();
  const { id, path, branch } = await worktrees.create({ repoRoot });
  const tip = commit(path, { "work.txt": "work\n" });
  await worktrees.create({ repoRoot, baseRef: branch });
  expect((await worktrees.remove({ id, keepBranch: "if-unmerged" })).keptBranch).toBe(branch);
  expect(git(repoRoot, "rev-parse", branch)).toBe(tip);
});

test("a removal names the other branch that has the work, and a restore says when HEAD is on none", async () => {
  const { worktrees, repoRoot } = makeWorld();
  const { id, path } = await worktrees.create({ repoRoot });
  git(path, "switch", "-qc", "feat/mine");
  expect((await worktrees.remove({ id })).keptBranch).toBe("feat/mine");
  expect(await worktrees.restore({ id })).not.toHaveProperty("isDetached");
  git(path, "switch", "-q", "--detach");
  expect(await worktrees.remove({ id })).not.toHaveProperty("keptBranch");
  expect(await worktrees.restore({ id })).toMatchObject({ outcome: "restored", isDetached: true });
});

test("our branch stays while another checkout is rebasing it", async () => {
  const { worktrees, repoRoot, directory } = makeWorld();
  const { id, path, branch } = await worktrees.create({ repoRoot });
  commit(path, { "work.txt": "work\n" });
  git(path, "switch", "-q", "--detach");
  const other = join(directory, "other");
  git(repoRoot, "worktree", "add", other, branch);
  expect(() => git(other, "rebase", "--exec=false", "HEAD~")).toThrow();
  const { warnings } = await worktrees.remove({ id });
  expect(warnings).toEqual([`The branch ${branch} stays, because it is checked out in ${other}.`]);
  git(other, "rebase", "--continue");
});
