import { spawn } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { breakSnapshots, commit, git, manyFiles, write } from "../../../core/test/repository.ts";
import { onLinux } from "../../../core/test/suites.ts";
import { sandbox } from "../../test/sandbox.ts";

const DAY = 86_400_000;

onLinux("a checkout in use", () => {
  test("remove names the process, and --stop ends it", async () => {
    const { cli, json } = sandbox();
    const { path } = await json("create", "--name", "task");
    const server = spawn("sleep", ["60"], { cwd: path });
    onTestFinished(() => void server.kill());
    expect((await cli(["remove", "task", "--dry-run"])).stdout).toContain("Would not remove task now");
    const refused = await cli(["remove", "task"]);
    expect([refused.status, refused.stderr]).toEqual([
      1,
      expect.stringMatching(/sleep \(pid \d+\).*remove --stop/s),
    ]);
    expect((await cli(["remove", "task", "--stop"])).stdout).toContain(
      `Stopped:\n  sleep (pid ${server.pid})\nRemoved task`,
    );
  });

  test("the command line that asks is no obstacle, however it is piped", async () => {
    const { cli, json } = sandbox();
    const { path } = await json("create", "--name", "task");
    const line = 'result=$(openclaw-worktrees remove . | cat | cat); echo "$result"';
    expect((await cli(["-c", line], { program: "sh", cwd: path })).stdout).toContain("Removed task");
  });

  test("run keeps a worktree in which a job goes on, and names the job", async () => {
    const { cli } = sandbox();
    const { stderr } = await cli(["run", "--name", "task", "--", "sh", "-c", "sleep 5 >job.log 2>&1 &"]);
    expect(stderr).toMatch(/Kept task: task is in use by sleep \(pid \d+, writing job\.log\)/);
  });
});

test("inside one worktree, a branch means its own worktree, and a mistyped path none", async () => {
  const { cli, json } = sandbox();
  const here = await json("create", "--name", "here");
  const other = await json("create", "--name", "other");
  expect((await cli(["rm", "openclaw/typo"], { cwd: here.path })).stderr).toContain("There is no worktree");
  expect((await cli(["rm", "openclaw/other"], { cwd: here.path })).stdout).toContain("Removed other");
  expect([existsSync(here.path), existsSync(other.path)]).toEqual([true, false]);
});

test("force says which refs have the commits, and names what is lost", async () => {
  const { cli, json, repo } = sandbox();
  const { path } = await json("create", "--name", "task");
  git(path, "checkout", "-q", "--detach");
  const tip = commit(path, { "a.txt": "mine\n" });
  write(path, { "notes.log": "lost\n" });
  breakSnapshots(repo);
  const { stdout } = await cli(["remove", "task", "--force"]);
  expect(stdout).toContain(`  refs/openclaw/kept/task/${tip.slice(0, 12)}\nDropped:\n  notes.log\n`);
  expect(stdout).not.toContain("get it back");
});

test("list, doctor and purge say what a snapshot holds, and purge wants a yes", async () => {
  const { cli, json } = sandbox();
  const { path } = await json("create", "--name", "task");
  expect((await cli(["purge", "task", "--yes"])).stderr).toContain("has not been removed");
  write(path, { "data.log/model": Buffer.alloc(3 * 2 ** 20) });
  await json("remove", "task");
  expect((await cli(["list", "--status"])).stderr).toContain("Snapshots: 1, holding 3.0 MiB");
  expect((await cli(["doctor"])).stdout).toContain("Snapshots: 1, holding 3.0 MiB");
  expect(await cli(["purge", "task"], { input: "y\n" })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("--yes"),
  });
  expect((await cli(["purge", "task", "--yes"])).stdout).toBe("Purged task, whose snapshot held 3.0 MiB.\n");
  expect((await json("list")).worktrees).toEqual([]);
});

test("any command has the helper expire snapshots and retire spares, but remove no worktree", async () => {
  const { cli, json, later, repo, state } = sandbox();
  commit(repo, manyFiles());
  await json("warm", "--base-ref", "main");
  await json("remove", (await json("create", "--base-ref", "main")).id);
  await cli(["run", "--name", "idle", "--", "touch", "work"]);
  await json("warm", "--base-ref", "main");
  await cli(["list"], { env: later(31 * DAY) });
  // The checkpoints of the live worktree stay with it.
  const left = () => readdirSync(join(state, "worktrees", ".templates"));
  await vi.waitFor(() => expect(left()).toEqual([expect.stringMatching(/^checkpoints-/)]), 30_000);
  expect((await json("list")).worktrees).toMatchObject([{ name: "idle", status: "active" }]);
  expect(git(repo, "for-each-ref", "refs/openclaw")).toBe("");
});
