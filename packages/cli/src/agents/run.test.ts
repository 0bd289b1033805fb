import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git, script, write } from "../../../core/test/repository.ts";
import { needsPosix } from "../../../core/test/suites.ts";
import { sandbox } from "../../test/sandbox.ts";

test("passes on stdin, arguments and the exit status, then removes a clean worktree", async () => {
  const { cli, json } = sandbox();
  const args = ["run", "--", "sh", "-c", 'cat; echo "$@"; exit 7', "sh", "--name", "--", "$HOME"];
  const result = await cli(args, { input: "typed\n" });
  expect(result).toMatchObject({ status: 7, stdout: "typed\n--name -- $HOME\n" });
  const [worktree] = (await json("list")).worktrees;
  expect(worktree).toMatchObject({ ownerKind: "session", runEndCleanup: { outcome: "removed-lossless" } });
  expect(result.stderr).toContain(`Removed ${worktree.name}`);
});

test("names what the removal set aside, and reports a teardown that failed", async () => {
  const { cli, repo } = sandbox();
  write(repo, { ".git/info/exclude": "big.bin\n", ".openclaw/worktree-teardown.sh": script("exit 7") });
  const { status, stderr } = await cli(["run", "--", "sh", "-c", "head -c 9000000 /dev/zero > big.bin"]);
  expect(status).toBe(0);
  expect(stderr).toMatch(/teardown.*status 7.*Removed.*Set aside:\s+big\.bin/s);
});

test("keeps a dirty worktree and says why, and the next run finds it by its made-up name", async () => {
  const { cli, json } = sandbox();
  expect((await cli(["run", "--", "sh", "-c", "echo work > notes"])).stderr).toContain("uncommitted changes");
  const [{ name, path }] = (await json("list")).worktrees;
  expect((await cli(["run", "--name", name, "--", "cat", "notes"])).stdout).toBe("work\n");
  await cli(["run", "--name", name, "--", "sh", "-c", "exit 7"]);
  expect((await cli(["list"], { cwd: path })).stdout).toMatch(/^\* +\S+ +failed \(exit 7\) +openclaw\//m);
  await json("remove", name);
  expect((await cli(["run", "--name", name, "--", "cat", "notes"])).stdout).toBe("work\n");
});

test("uses a worktree made by create, in the matching subfolder, and leaves it there unlocked", async () => {
  const { cli, json, repo } = sandbox();
  const { path } = await json("create", "--name", "mine");
  const printFolder = [process.execPath, "-p", "process.cwd()"];
  expect((await cli(["run", "src", "--name", "mine", "--", ...printFolder])).stdout).toBe(
    `${join(path, "src")}\n`,
  );
  expect(existsSync(path)).toBe(true);
  expect(git(repo, "worktree", "list", "--porcelain")).not.toContain("locked");
});

test.for([
  ["SIGINT", 130],
  ["SIGTERM", 143],
  ["SIGHUP", 129],
])("holds the lock while it runs, and passes on %s", async ([signal, status]) => {
  needsPosix("signals");
  const { start, json, failure } = sandbox();
  const run = start(["run", "--name", "busy", "--", "sh", "-c", "echo ready >&2; exec sleep 600"]);
  await run.prints("ready\n");
  expect((await json("list", "--status")).worktrees).toMatchObject([{ running: true }]);
  expect(await failure("remove", "busy", "--force")).toMatchObject({ error: { code: "busy" } });
  run.child.kill(signal);
  expect(await run.done).toMatchObject({ status, stderr: expect.stringContaining("Removed busy") });
});

test("git in the command sees the worktree, even under a git hook's variables", async () => {
  const { cli, repo } = sandbox();
  const args = ["run", "--name", "own", "--", "git", "branch", "--show-current"];
  expect((await cli(args, { env: { GIT_DIR: join(repo, ".git") } })).stdout).toBe("openclaw/own\n");
});

test("a program that is missing exits 127, and one that cannot start 126", async () => {
  needsPosix("modes");
  const { cli, json } = sandbox();
  expect((await cli(["run", "--", "./no-such-program"])).status).toBe(127);
  expect((await cli(["run", "--", "./a.txt"])).status).toBe(126);
  expect((await json("list")).worktrees).toMatchObject([{ status: "removed" }, { status: "removed" }]);
});

test.for(["run", "run pwd", "run . pwd -- x"])("%s is refused", async (line) => {
  const { cli, json } = sandbox();
  expect(await cli(line.split(" "))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("after --"),
  });
  expect(await json("list")).toEqual({ worktrees: [] });
});
