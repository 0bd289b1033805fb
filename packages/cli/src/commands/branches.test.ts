import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commit, git, makeRepository } from "../../../core/test/repository.ts";
import { sandbox } from "../../test/sandbox.ts";

test("run takes a branch and a source profile, and says what became of each", async () => {
  const { cli, repo } = sandbox();
  commit(repo, { ".openclaw/worktree-profiles/web": "web\n", "web/index.html": "<p>\n" });
  git(repo, "push", "-q", "origin", "main");
  const run = () => cli(["run", "--branch", "feat/ABC-123", "--source-profile", "web", "--", "ls"]);
  const first = await run();
  expect(first.stdout).toBe("a.txt\nweb\n");
  expect(first.stderr).toContain("Created feat-abc-123 from origin/main, on branch feat/ABC-123.");
  expect(first.stderr).toContain("The branch feat/ABC-123 stays.");
  const { stderr } = await run();
  expect(stderr).toContain("Restored feat-abc-123");
  expect(stderr).not.toContain("warning");
});

test("a setting for one repository applies there, and is pointed out beside the general one", async () => {
  const { cli, json } = sandbox();
  await json("config", "set", "--repo", "worktrees.branchPrefix", "wt-");
  expect(await cli(["config", "set", "worktrees.branchPrefix", "alice"])).toMatchObject({
    stdout: "worktrees.branchPrefix = alice\n",
    stderr: expect.stringContaining("worktrees.branchPrefix = wt-"),
  });
  expect((await json("create", "--name", "task")).branch).toBe("wt-task");
});

test("remove --merged keeps to the current repository, unless it is given --all", async () => {
  const { cli, json, folder } = sandbox();
  const other = makeRepository(join(folder, "other"));
  const { path, branch } = await json("create", other, "--name", "task");
  commit(path, { "work.txt": "work\n" });
  git(other, "merge", branch);
  await cli(["remove", "--merged"]);
  expect(existsSync(path)).toBe(true);
  expect((await cli(["remove", "--merged", "--all"])).stdout).toMatch(/^Removed task\./);
});

test("a base that is not found comes with the reason why the remote could not be asked", async () => {
  const { cli, repo, folder } = sandbox();
  git(repo, "remote", "set-url", "origin", join(folder, "gone.git"));
  expect((await cli(["create", "--base-ref", "feature/x"])).stderr).toMatch(
    /origin could not be asked.*error: The base/s,
  );
});
