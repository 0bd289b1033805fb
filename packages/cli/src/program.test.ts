import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { git } from "../../core/test/repository.ts";
import { suiteIf } from "../../core/test/suites.ts";
import { sandbox } from "../test/sandbox.ts";
import { COMMAND_GROUPS } from "./commands/index.ts";

test.for([
  ["invalid-name", "create --name Bad_Name"],
  ["invalid-base", "create --base-ref=--upload-pack=x"],
  ["not-a-repository", "create .."],
  ["no-such-folder", "warm nowhere"],
  ["not-found", "restore nothing"],
  ["invalid-config", "config set worktrees.cleanup.maxCount -1"],
  ["invalid-argument", "config get colour"],
  ["invalid-argument", "remove"],
  ["invalid-argument", "remove x --merged"],
  ["invalid-argument", "remove x --force --if-lossless"],
  ["invalid-argument", "restore"],
  ["invalid-argument", "list --wide"],
  ["invalid-argument", "lst"],
])("%s for: %s", async ([code, line]) => {
  const { failure, repo } = sandbox();
  const error = { type: "cli_error", code, message: expect.any(String), hint: expect.any(String) };
  expect(await failure(...line.split(" "))).toEqual({ ok: false, error });
  expect(git(repo, "branch", "--list", "openclaw/*")).toBe("");
});

test("an error for people goes to stderr, with the next step and no control characters", async () => {
  const { cli } = sandbox();
  expect(await cli(["list", "--\u001b[2J\u009b"])).toEqual({
    status: 1,
    stdout: "",
    stderr: "error: unknown option '--\\u001b[2J\\u009b'\nSee: openclaw-worktrees list --help\n",
  });
});

test("help puts every command under a heading, the everyday ones first, in 80 columns", async () => {
  const { stdout } = await sandbox().cli(["--help"]);
  expect(stdout.match(/^\S.*:$/gm)).toEqual(["Options:", ...Object.keys(COMMAND_GROUPS), "Examples:"]);
  expect(stdout).toMatch(/Everyday:\n {2}create /);
  expect(stdout.split("\n").filter((line) => line.length > 80)).toEqual([]);
});

test("a name in the place of the folder leads to --name", async () => {
  const { failure } = sandbox();
  expect((await failure("create", "fix-login")).error).toMatchObject({
    code: "no-such-folder",
    hint: expect.stringContaining("create --name fix-login"),
  });
  expect((await failure("create", "./fix-login")).error.hint).not.toContain("--name");
});

test("ls and rm work, and rm says when it took the current folder", async () => {
  const { cli, json } = sandbox();
  const { path } = await json("create", "--name", "here");
  await json("create", "--name", "there");
  expect((await cli(["ls"])).stdout).toContain(path);
  expect(await cli(["rm", "there"], { cwd: path })).toMatchObject({ status: 0, stderr: "" });
  expect((await cli(["rm", "."], { cwd: path })).stderr).toContain("The folder that you are in is gone");
});

suiteIf(existsSync("/dev/full"), "it needs /dev/full", "a full output", () => {
  test("fails in one line, after the work", async () => {
    const { cli, json } = sandbox();
    const paths = [(await json("create", "--name", "a")).path, (await json("create", "--name", "b")).path];
    const { status, stderr } = await cli(["-c", "openclaw-worktrees remove a b >/dev/full"], {
      program: "sh",
    });
    expect(status).toBe(1);
    expect(stderr).toMatch(/^(Saving .\n)*error: The output could not be written: ENOSPC.*\n$/);
    expect(paths.filter(existsSync)).toEqual([]);
  });
});

test("both bundles come with the licences of the libraries in them", () => {
  const read = (name) => readFileSync(new URL(`../dist/${name}`, import.meta.url), "utf8");
  // `ws` is in a chunk that loads late, and `json5` comes through core.
  for (const name of ["commander", "ws", "json5"]) {
    expect(read("THIRD-PARTY-NOTICES.txt")).toContain(`Name: ${name}\n`);
  }
  expect(read("THIRD-PARTY-NOTICES.txt")).toContain("Permission is hereby granted");
  expect(read("page/THIRD-PARTY-NOTICES.md")).toMatch(/## react-dom .*\s+MIT License/);
});

test("a host mounts the commands under its own name, on its own state", async () => {
  const { cli, json, folder } = sandbox();
  const state = join(folder, "host-state");
  const script = fileURLToPath(new URL("../test/host.js", import.meta.url));
  const host = (...args) => cli([script, state, "worktrees", ...args], { program: process.execPath });

  expect((await host("create", "--name", "hosted")).stdout).toContain(state);
  expect((await host("run", "--name", "hosted", "--", "echo", "--json")).stdout).toBe("--json\n");
  await host("checkpoint", "hosted");
  expect((await host("rewind", "hosted", "1")).stdout).toContain("To undo it: openclaw worktrees rewind");
  expect((await host("remove", "hosted")).stdout).toContain("openclaw worktrees restore");
  expect(JSON.parse((await host("path", "--json")).stdout).error.hint).toBe(
    "See: openclaw worktrees path --help",
  );
  expect(await json("list")).toEqual({ worktrees: [] });
});
