import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { write } from "../../core/test/repository.ts";
import { eventually, startOpenClaw, WRITE } from "../test/openclaw.ts";

const key = "agent:main:chat";

async function withSession(folder = "") {
  const host = await startOpenClaw();
  const params = { key: "Chat", label: "Fix login", model: "a/b", cwd: join(host.repo, folder) };
  const { worktree } = await host.call("sessions.create", params);
  const work = join(worktree.path, folder, "work.txt");
  writeFileSync(work, "work");
  return { ...host, ...worktree, work };
}

test("a turn runs in the session's checkout, locks it, and gets it back after a removal", async () => {
  const { rows, beginTurn, worktrees, id, path, work, branch, scriptsRun } = await withSession();
  expect([rows.get(key), branch]).toMatchObject([{ spawnedCwd: path, model: "a/b" }, "openclaw/fix-login"]);
  const first = await beginTurn(key);
  // An aborted run reports an end while its tools are still at work.
  await first.report({ phase: "end" });
  await expect(worktrees.remove({ id, force: true })).rejects.toMatchObject({ code: "busy" });
  await first.end();
  await worktrees.remove({ id, runTeardown: false });
  expect(await beginTurn(key)).toMatchObject({ cwd: path, refusal: undefined });
  expect([readFileSync(work, "utf8"), scriptsRun()]).toEqual(["work", ["setup"]]);
});

test("a turn is refused while its worktree cannot be restored, or the plugin is off", async () => {
  const { beginTurn, worktrees, id, path, work, stop, start, own } = await withSession("app");
  await worktrees.remove({ id });
  mkdirSync(path, { recursive: true });
  writeFileSync(join(path, "stranger.txt"), "");
  expect((await beginTurn(key)).refusal).toContain(path);
  rmSync(join(path, "stranger.txt"));

  await stop();
  expect((await beginTurn(key)).refusal).toContain("not running");
  own["sessions.create"]({ key: "agent:main:plain" });
  expect((await beginTurn("agent:main:plain")).refusal).toBeUndefined();
  await start();
  expect((await beginTurn(key)).refusal).toBeUndefined();
  expect(readFileSync(work, "utf8")).toBe("work");
});

test("a session never falls back to the user's own checkout", async () => {
  const { beginTurn, rows, notify, worktrees, id, path } = await withSession();
  rows.get(key).spawnedCwd = undefined;
  notify(key);
  await eventually(() => expect(rows.get(key).spawnedCwd).toBe(path));

  rows.get(key).spawnedCwd = undefined;
  expect((await beginTurn(key)).refusal).toContain("send the message again");

  await worktrees.remove({ id });
  await worktrees.purge({ id });
  const turn = await beginTurn(key);
  expect(turn.refusal ?? turn.prependContext).toContain("snapshot has expired");
  expect(readdirSync(rows.get(key).spawnedCwd)).toContain("app");
});

test("a fork that runs in the same folder restores and locks the worktree too", async () => {
  const { beginTurn, own, worktrees, id, path, work } = await withSession();
  own["sessions.create"]({ key: "agent:main:fork", cwd: path });
  await worktrees.remove({ id });
  await beginTurn("agent:main:fork");
  expect(readFileSync(work, "utf8")).toBe("work");
  await expect(worktrees.remove({ id })).rejects.toMatchObject({ code: "busy" });
});

test("archiving and deleting save and remove the worktree, whoever does it", async () => {
  const { call, own, beginTurn, worktrees, id, work, stop, start, scriptsRun, logger } = await withSession();
  const isRemoved = async () => expect((await worktrees.get({ id })).status).toBe("removed");
  await beginTurn(key);
  expect((await call("sessions.patch", { key, archived: true }, WRITE)).worktreePreserved).toBeUndefined();
  await call("sessions.patch", { key, archived: false }, WRITE);
  expect(existsSync(work)).toBe(true);
  own["sessions.patch"]({ key, archived: true });
  await eventually(isRemoved);
  await call("sessions.patch", { key, archived: false }, WRITE);
  expect(scriptsRun()).toEqual(["setup"]);

  await stop();
  own["sessions.delete"]({ key });
  await start();
  await eventually(isRemoved);
  expect((await worktrees.diff({ id })).files).toMatchObject([{ path: "work.txt" }]);
  await eventually(() =>
    expect(readdirSync(join(worktrees.stateDir, "managed-worktrees/sessions"))).toEqual([]),
  );
  expect([scriptsRun(), logger.warn.mock.calls]).toEqual([["setup", "teardown"], []]);
});

test("a later session with the same key does not inherit the worktree", async () => {
  const { own, stop, start, beginTurn, repo } = await withSession();
  await stop();
  own["sessions.delete"]({ key });
  own["sessions.create"]({ key });
  await start();
  expect(await beginTurn(key)).toMatchObject({ cwd: repo, refusal: undefined });
});

test("a create that is refused leaves no checkout", async () => {
  const { call, config, worktrees } = await startOpenClaw();
  await expect(call("sessions.create", { model: "unknown" })).rejects.toThrow("unknown model");
  await expect(call("sessions.create", { key, agentId: "other" })).rejects.toThrow("another agent");
  config.plugins = undefined;
  await expect(call("sessions.create")).rejects.toMatchObject({ details: { code: "HOOKS_NOT_ALLOWED" } });
  expect(await worktrees.list()).toMatchObject([{ status: "removed" }]);
});

test("the files that OpenClaw puts in a missing folder make way for the restore, unless there is work among them", async () => {
  const { beginTurn, worktrees, id, path, work, git } = await withSession();
  await worktrees.remove({ id });
  write(path, { "AGENTS.md": "edited", "BOOTSTRAP.md": "" });
  git(path, "init");
  git(path, "add", "AGENTS.md");
  expect((await beginTurn(key)).refusal).toContain(path);

  rmSync(join(path, ".git"), { recursive: true });
  git(path, "init");
  expect((await beginTurn(key)).refusal).toBeUndefined();
  expect(readFileSync(work, "utf8")).toBe("work");
  expect(readdirSync(path).filter((name) => name.endsWith(".md"))).toEqual(["AGENTS.md"]);
  const kept = join(worktrees.stateDir, "managed-worktrees/placeholders");
  expect(readFileSync(join(kept, readdirSync(kept)[0], "AGENTS.md"), "utf8")).toBe("edited");
});
