import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git, write } from "../../../core/test/repository.ts";
import { sandbox } from "../../test/sandbox.ts";

const DESTROY = "git reset --hard; git clean -fd";
const WORK = { "a.txt": "edited\n", "notes/plan": "new\n" };

function readWork(path: string) {
  return Object.fromEntries(Object.keys(WORK).map((name) => [name, readFileSync(join(path, name), "utf8")]));
}

test("work that a run destroys comes back, and the rewind can be undone", async () => {
  const { cli, json } = sandbox();
  const { path } = await json("create", "--name", "task");
  write(path, WORK);
  await cli(["run", "--name", "task", "--", "sh", "-c", DESTROY]);
  expect((await cli(["checkpoint", "task", "--list"])).stdout).toMatch(
    /1 .*2 files.*start.*\n2 .*0 files.*end/,
  );
  const { stdout } = await cli(["rewind", "task", "1"]);
  expect(readWork(path)).toEqual(WORK);
  const [, ...undo] = stdout.match(/To undo it: (.*)/)[1].split(" ");
  await cli(undo);
  expect(git(path, "status", "--porcelain")).toBe("");
});

test("work that an agent's command destroys comes back, thanks to the hook", async () => {
  const { cli, json, repo } = sandbox();
  const { path } = await json("create", "--name", "task");
  const hook = (cwd) =>
    cli(["hook", "checkpoint"], { input: JSON.stringify({ cwd, tool_input: { command: DESTROY } }) });
  write(path, WORK);
  for (const cwd of [join(path, "src"), repo])
    expect(await hook(cwd)).toEqual({ status: 0, stdout: "", stderr: "" });
  await cli(["-c", DESTROY], { program: "sh", cwd: path });
  expect((await cli(["rewind", "first"], { cwd: path })).stderr).toContain("checkpoint's number");
  expect(await cli(["rewind", "1"], { cwd: path })).toMatchObject({ status: 0 });
  expect(readWork(path)).toEqual(WORK);
});

test("fork prints only the paths, from the user's checkout and from a worktree", async () => {
  const { cli, repo, failure } = sandbox();
  write(repo, { ...WORK, "private.log": "secret" });
  const first = await cli(["fork", "--name", "try"]);
  expect(first.stderr).toContain("Not copied: private.log");
  const more = await cli(["fork", "try", "--count", "2"]);
  const paths = (first.stdout + more.stdout).trimEnd().split("\n");
  expect(paths.map(readWork)).toEqual([WORK, WORK, WORK]);
  expect(await failure("fork", "nobody")).toMatchObject({ error: { code: "not-found" } });
});
