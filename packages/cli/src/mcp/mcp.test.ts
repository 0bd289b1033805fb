import { spawn } from "node:child_process";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test, vi } from "vitest";
import {
  breakSnapshots,
  commit,
  git,
  makeRepository,
  manyFiles,
  script,
  write,
} from "../../../core/test/repository.ts";
import { sandbox } from "../../test/sandbox.ts";

/** The official client, connected to the built command. */
async function connect({ environment, repo }, args = [], { cwd = repo, mode = "legacy" } = {}) {
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
  const command = { command: "openclaw-worktrees", args: ["mcp", ...args], cwd, env: environment };
  await client.connect(new StdioClientTransport(command));
  // Anything on stdout that is not the protocol ends up here.
  const errors = [];
  client.onerror = (error) => errors.push(error);
  onTestFinished(() => client.close().then(() => expect(errors).toEqual([])));
  const used = new Set();
  async function call(name, params = {}, options = {}) {
    used.add(name);
    const { isError, content, structuredContent } = await client.callTool(
      { name, arguments: params },
      options,
    );
    expect(isError, content[0].text).toBeFalsy();
    expect(JSON.parse(content[0].text)).toEqual(structuredContent);
    return structuredContent;
  }
  async function refusal(name, params) {
    const { isError, content } = await client.callTool({ name, arguments: params });
    expect(isError, `${name} ${JSON.stringify(params)}`).toBe(true);
    return content[0].text;
  }
  return { client, call, refusal, used };
}

test.each(["legacy", { pin: "2026-07-28" }])("the official client drives every tool: %j", async (mode) => {
  const box = sandbox();
  const { client, call, used } = await connect(box, [], { mode });
  const { id, path, outcome } = await call("create", { name: "task" });
  expect(outcome).toBe("created");
  commit(path, { "done.txt": "done\n" }, "Do half");
  write(path, { "a.txt": "edited\n" });
  git(path, "add", "a.txt");
  expect(await call("diff", { id: "task" })).toMatchObject({
    commits: [{ subject: "Do half" }],
    files: [{ path: "a.txt" }, { path: "done.txt" }],
    patch: expect.stringContaining("+edited"),
  });

  expect(await call("checkpoint", { id: path, message: "Good" })).toMatchObject({ number: 1 });
  git(path, "reset", "--hard", "HEAD~");
  expect(await call("rewind", { id, number: 1 })).toMatchObject({ undo: { number: 2 } });
  expect((await call("checkpoints", { id })).checkpoints).toMatchObject([
    { message: "Good" },
    { cause: "rewind" },
  ]);

  const forks = (await call("fork", { source: "task", count: 2, name: "try" })).worktrees;
  expect(forks.map((fork) => git(fork.path, "status", "--porcelain"))).toEqual(["M  a.txt", "M  a.txt"]);
  write(box.repo, { "mine.txt": "mine\n" });
  const [mine] = (await call("fork", { source: "./src" })).worktrees;
  expect((await call("diff", { id: mine.id, from: { id: "try-1" }, patch: false })).files).toMatchObject([
    { path: "a.txt" },
    { path: "done.txt", change: "deleted" },
    { path: "mine.txt", change: "added" },
  ]);

  expect(await call("remove", { id: "openclaw/task" })).toMatchObject({ removed: true, warnings: [] });
  expect(existsSync(path)).toBe(false);
  expect(await call("list")).toMatchObject({
    repositories: [box.repo],
    worktrees: expect.arrayContaining([expect.objectContaining({ id, state: "removed" })]),
  });
  await call("restore", { id });
  expect(git(path, "status", "--porcelain")).toBe("M  a.txt");

  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name).sort()).toEqual([...used].sort());
  for (const { inputSchema } of tools) {
    expect(inputSchema.additionalProperties).toBe(false);
    for (const field of Object.values(inputSchema.properties)) expect(field).toHaveProperty("description");
  }
});

test("another repository cannot be seen or reached, by any name for it", async () => {
  const box = sandbox();
  const { json, folder, repo } = box;
  const other = makeRepository(join(folder, "repo-other"));
  const theirs = await json("create", other, "--name", "theirs");
  const [ours] = [await json("create", "--name", "both"), await json("create", other, "--name", "both")];
  symlinkSync(other, join(repo, "to-repo"));
  symlinkSync(theirs.path, join(ours.path, "to-worktree"));
  const nested = makeRepository(join(repo, "nested"));
  const outside = join(folder, "outside");
  git(repo, "worktree", "add", "-q", "--detach", outside);
  const { call, refusal } = await connect(box);

  expect((await call("list")).worktrees).toMatchObject([{ id: ours.id }]);
  expect(await call("checkpoint", { id: "both" })).toMatchObject({ number: 1 });
  const link = join(ours.path, "to-worktree");
  for (const id of [theirs.id, theirs.id.slice(0, 6), "theirs", theirs.branch, theirs.path, link]) {
    const calls = [
      ...["diff", "checkpoint", "checkpoints", "remove", "restore"].map((name) => [name, { id }]),
      ["rewind", { id, number: 1 }],
      ["diff", { id: ours.id, from: { id } }],
    ];
    for (const [name, params] of calls) {
      const { error } = JSON.parse(await refusal(name, params));
      expect(error).toMatchObject({
        code: "not-found",
        message: `There is no worktree ${JSON.stringify(id)}.`,
      });
      expect(error.hint).not.toContain(other);
    }
  }
  for (const path of [
    other,
    "../repo-other",
    "./to-repo",
    link,
    nested,
    outside,
    join(folder, "none"),
    "/a\0b",
  ]) {
    expect(await refusal("create", { repoRoot: path })).toContain("is outside the repositories");
    expect(await refusal("fork", { source: path })).toContain("is outside the repositories");
  }
  for (const source of [theirs.id, "theirs"])
    expect(await refusal("fork", { source })).toContain("not-found");
  expect((await json("list")).worktrees.map(({ status }) => status)).toEqual(["active", "active", "active"]);
});

test("with several repositories, a create says which, and a name that they share is ambiguous", async () => {
  const box = sandbox();
  const other = makeRepository(join(box.folder, "other"));
  const { call, refusal } = await connect(box, ["src", other]);
  expect(await refusal("create", {})).toContain("several repositories");
  expect(await call("create", { repoRoot: "src", name: "both" })).toMatchObject({ repoRoot: box.repo });
  expect(await call("create", { repoRoot: other, name: "both" })).toMatchObject({ repoRoot: other });
  expect(await refusal("remove", { id: "both" })).toContain("ambiguous");
});

test("nothing can be forced, and a worktree that cannot be saved stays", async () => {
  const box = sandbox();
  const { call, refusal } = await connect(box);
  const { id, path } = await call("create");
  write(path, { "work.txt": "work\n" });
  breakSnapshots(box.repo);
  for (const flag of ["force", "stop"]) expect(await refusal("remove", { id, [flag]: true })).toContain(flag);
  expect(await refusal("create", { runSetup: true })).toContain("runSetup");
  expect(await refusal("create", { name: "Bad Name" })).toContain("name");
  expect(await refusal("remove", { id })).toContain("snapshot-failed");
  expect(readFileSync(join(path, "work.txt"), "utf8")).toBe("work\n");
});

test("a worktree in use stays, and the agent is not told to end the process", async () => {
  const { call, refusal } = await connect(sandbox());
  const { id, path } = await call("create");
  const child = spawn("sleep", ["60"], { cwd: path });
  onTestFinished(() => void child.kill());
  expect(await refusal("remove", { id })).toMatch(
    /in use by sleep.*"Wait for that to end, or ask the user\."/,
  );
});

test.each([false, true])("the repository's scripts run only with the flag: %s", async (hasFlag) => {
  const box = sandbox();
  const log = join(box.folder, "ran");
  box.setupScript(`echo setup >> "${log}"; echo printed`);
  write(box.repo, { ".openclaw/worktree-teardown.sh": script(`echo teardown >> "${log}"`) });
  await box.json("create", "--name", "users");
  write(box.folder, { ran: "" });
  const { call } = await connect(box, hasFlag ? ["--run-setup"] : []);
  const progress = [];
  await call("create", { name: "agents" }, { onprogress: ({ message }) => progress.push(message) });
  await call("fork", { source: "users" });
  await call("remove", { id: "users" });
  expect(readFileSync(log, "utf8")).toBe(hasFlag ? "setup\nsetup\nteardown\n" : "");
  expect(progress.join().includes("printed")).toBe(hasFlag);
});

test("a create that the client cancels is undone", async () => {
  const box = sandbox();
  box.setupScript("echo waiting; sleep 100");
  const { call } = await connect(box, ["--run-setup"]);
  const cancel = new AbortController();
  const onprogress = ({ message }) => message.includes("waiting") && cancel.abort();
  await expect(call("create", {}, { signal: cancel.signal, onprogress })).rejects.toThrow();
  await vi.waitFor(async () => expect((await call("list")).worktrees).toEqual([]), { timeout: 30_000 });
});

test("a large diff is cut, and says so", async () => {
  const box = sandbox();
  const { call } = await connect(box);
  const { id, path } = await call("create");
  write(path, { ...manyFiles(250), "a.txt": "line\n".repeat(20_000) });
  const diff = await call("diff", { id });
  expect(diff).toMatchObject({ truncated: true, fileCount: 251, files: { length: 200 } });
  expect(diff.patch.length).toBeLessThanOrEqual(48 * 1024);
  const { files } = await call("diff", { id, paths: ["d1", "a.txt"], patch: false });
  expect(new Set(files.map(({ path }) => path.split("/")[0]))).toEqual(new Set(["a.txt", "d1"]));
  expect(await call("diff", { id, paths: [], patch: false })).toMatchObject({ fileCount: 251 });
});

test("a server that was started in a worktree serves its repository, and does not hold the worktree", async () => {
  const box = sandbox();
  const { path } = await box.json("create", "--name", "here");
  const { call } = await connect(box, [], { cwd: path });
  expect((await call("diff", { id: "." })).files).toEqual([]);
  await box.json("remove", "here");
  expect(await call("create")).toMatchObject({ repoRoot: box.repo });
});

test("it ends with its input, and does not start outside a repository", async () => {
  const { cli, folder } = sandbox();
  expect(await cli(["mcp"])).toEqual({ status: 0, stdout: "", stderr: "" });
  expect(await cli(["mcp"], { cwd: folder })).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("not a usable git repository"),
  });
});

test("other commands load neither the SDK, nor its part of zod, nor the picker", async () => {
  const { cli, folder } = sandbox();
  const [preload, loaded] = [join(folder, "preload.cjs"), join(folder, "loaded")];
  const record = `require("fs").writeFileSync(${JSON.stringify(loaded)}, JSON.stringify(Object.keys(require.cache)))`;
  write(folder, { "preload.cjs": `process.on("exit", () => ${record});` });
  async function findMarks(command) {
    await cli([command], { env: { NODE_OPTIONS: `--require=${preload}` } });
    const code = JSON.parse(readFileSync(loaded, "utf8"))
      .map((file) => readFileSync(file, "latin1"))
      .join();
    return ["tools/call", "json-schema.org", "No matches found"].filter((mark) => code.includes(mark));
  }
  expect(await findMarks("list")).toEqual([]);
  expect(await findMarks("mcp")).toEqual(["tools/call", "json-schema.org"]);
});
