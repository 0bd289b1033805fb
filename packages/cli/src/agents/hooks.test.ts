import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { breakSnapshots, commit, git } from "../../../core/test/repository.ts";
import { sandbox } from "../../test/sandbox.ts";

function hooks() {
  const box = sandbox();
  const hook = (verb, input) => box.cli(["hook", verb], { cwd: box.folder, input: JSON.stringify(input) });
  const create = async (name) => {
    const { status, stdout, stderr } = await hook("create", { cwd: box.repo, name, session_id: "s" });
    expect(status, stderr).toBe(0);
    return stdout.trimEnd();
  };
  return { ...box, create, remove: (path) => hook("remove", { worktree_path: path, session_id: "s" }) };
}

test("create prints the path, remove saves the work, and the same name brings it back", async () => {
  const { create, remove, setupScript } = hooks();
  setupScript("echo noise");
  const path = await create("Fix Lögin!");
  expect(basename(path)).toBe("fix-login");
  writeFileSync(join(path, "notes"), "work");
  expect((await remove(path)).status).toBe(0);
  expect(existsSync(path)).toBe(false);
  expect((await remove(path)).status).toBe(0);
  expect(await create("Fix Lögin!")).toBe(path);
  expect(readFileSync(join(path, "notes"), "utf8")).toBe("work");
});

test("remove keeps a branch until its commits are merged", async () => {
  const { create, remove, repo } = hooks();
  const path = await create("task");
  const tip = commit(path, { "work.txt": "work\n" });
  expect((await remove(path)).stdout).toContain("The branch openclaw/task stays.");
  git(repo, "merge", "openclaw/task");
  expect(git(await create("task"), "rev-parse", "HEAD", "--abbrev-ref", "HEAD")).toBe(
    `${tip}\nopenclaw/task`,
  );
  expect((await remove(path)).stdout).not.toContain("stays");
  expect(git(repo, "branch", "--list", "openclaw/*")).toBe("");
});

test("names that normalise alike never share a checkout, even when they come at once", async () => {
  const { create, json } = hooks();
  const manual = await json("create", "--name", "taken");
  const long = "x".repeat(70);
  const names = ["a b", "a/b", "taken", "日本語", "中文", `${long}1`, `${long}2`];
  const paths = await Promise.all(names.map(create));
  expect(new Set([...paths, manual.path]).size).toBe(names.length + 1);
  expect(await Promise.all(names.map(create))).toEqual(paths);
});

test("remove fails, and removes nothing, for a subfolder or a failed snapshot", async () => {
  const { create, remove, repo } = hooks();
  const path = await create("task");
  expect((await remove(join(path, "src"))).status).toBe(1);
  breakSnapshots(repo);
  expect((await remove(path)).status).toBe(1);
  expect(existsSync(path)).toBe(true);
});

test.for([
  ["cannot be read as JSON", ""],
  ["is not an object", "[]"],
  ['has no text for "name"', '\uFEFF{"cwd": ".", "name": 7}'],
  ["is over 1.0 MiB", " ".repeat(2 ** 20 + 1)],
])("input that %s is refused", async ([cause, input]) => {
  const result = await sandbox().cli(["hook", "create"], { input });
  expect(result).toEqual({ status: 1, stdout: "", stderr: expect.stringContaining(cause) });
});
