import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commit, git, write } from "../../test/repository.ts";
import { makeWorld } from "../../test/world.ts";

const erase = (...path: string[]) => rmSync(join(...path), { recursive: true });

test.each([
  ["the registration", ({ gitDir }) => erase(gitDir)],
  ["every registration", ({ gitDir }) => erase(gitDir, "..")],
  ["the index", ({ gitDir }) => erase(gitDir, "index")],
  ["the .git file", ({ path }) => erase(path, ".git")],
  [
    "the .git file, and then the registration to a prune",
    ({ path, repoRoot }) => {
      erase(path, ".git");
      git(repoRoot, "worktree", "prune");
    },
  ],
])("a sparse worktree that has lost %s is handed over whole", async (_, damage) => {
  const { worktrees, repoRoot } = makeWorld({ files: { "in/a": "a", "out/b": "b" } });
  git(repoRoot, "sparse-checkout", "set", "in");
  const { id, path, branch } = await worktrees.create({ repoRoot, name: "task" });
  const tip = commit(path, { "in/committed": "c" });
  write(path, { "in/a": "edited", new: "work" });
  damage({ path, repoRoot, gitDir: git(path, "rev-parse", "--absolute-git-dir") });

  expect((await worktrees.create({ repoRoot, name: "task" })).warnings).not.toEqual([]);
  const state = () => [git(path, "status", "--porcelain", "--branch"), git(path, "rev-parse", "HEAD")];
  expect(state()).toEqual([`## ${branch}\n M in/a\n?? new`, tip]);
  expect(git(repoRoot, "worktree", "list", "--porcelain")).not.toMatch(/locked|prunable/);
  expect((await worktrees.restore({ id })).warnings).toEqual([]);
  await worktrees.remove({ id });
  await worktrees.restore({ id });
  expect(state()).toEqual([`## ${branch}\n M in/a\n?? new`, tip]);
});

test.each([
  ["deleted", ["branch", "-D"], "## openclaw/task\n?? new"],
  ["checked out elsewhere", ["switch"], "## HEAD (no branch)\n?? new"],
])("a lost registration is repaired after its branch was %s", async (_, command, status) => {
  const { worktrees, repoRoot } = makeWorld();
  const { id, path, branch } = await worktrees.create({ repoRoot, name: "task" });
  write(path, { new: "work" });
  erase(repoRoot, ".git", "worktrees");
  git(repoRoot, ...command, branch);
  await worktrees.beginRun({ id });
  expect(git(path, "status", "--porcelain", "--branch")).toBe(status);
});
