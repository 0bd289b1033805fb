import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commit } from "../../core/test/repository.ts";
import { startOpenClaw } from "../test/openclaw.ts";
import { MAX_WORKTREES_PER_SESSION } from "./tools.ts";

async function open() {
  const host = await startOpenClaw();
  const use = async (name, args, context) => (await host.tool(name, context).execute("call", args)).details;
  return { ...host, use };
}

test("a subtask's worktree starts from the session's commits, and is held and removed with the session", async () => {
  const { call, use, beginTurn, worktrees, scriptsRun } = await open();
  const { key: sessionKey, worktree } = await call("sessions.create");
  commit(worktree.path, { "mine.txt": "mine" });
  const turn = await beginTurn(sessionKey);
  const { path } = await use("worktree_create", { name: "part" }, { sessionKey });
  expect([existsSync(join(path, "mine.txt")), scriptsRun()]).toEqual([true, ["setup"]]);
  await expect(worktrees.remove({ id: "part" })).rejects.toMatchObject({ code: "busy" });
  expect(await use("worktree_create", { name: "part" }, { sessionKey })).toMatchObject({
    path,
    outcome: "reused",
  });
  await use("worktree_create", {}, { sessionKey, senderIsOwner: true });
  expect(scriptsRun()).toEqual(["setup", "setup"]);

  expect(await use("worktree_checkpoint", { message: "Before" }, { sessionKey })).toMatchObject({
    checkpoint: 1,
  });
  expect(await worktrees.checkpoints({ id: worktree.id })).toMatchObject([{ message: "Before" }]);
  expect(await use("worktree_checkpoint", { name: "part" }, { sessionKey })).toMatchObject({ name: "part" });
  await turn.end();
  await call("sessions.delete", { key: sessionKey });
  expect((await worktrees.list()).map(({ status }) => status)).toEqual(["removed", "removed", "removed"]);
});

test("an agent reaches only its own session's worktrees, and only so many", async () => {
  const { use, tool, own, worktrees, repo } = await open();
  const sessionKey = "agent:main:plain";
  own["sessions.create"]({ key: sessionKey });
  await worktrees.create({ repoRoot: repo, name: "theirs" });
  const attempt = (name, args) => use(name, args, { sessionKey });
  await expect(attempt("worktree_checkpoint", {})).rejects.toThrow("does not run in a managed worktree");
  await expect(attempt("worktree_checkpoint", { name: "theirs" })).rejects.toThrow(
    "no worktree named theirs",
  );
  await expect(attempt("worktree_create", { name: "theirs" })).rejects.toThrow("another owner");
  await expect(attempt("worktree_create", { repoRoot: "/" })).rejects.toThrow("repoRoot");
  const many = Array.from({ length: MAX_WORKTREES_PER_SESSION + 1 }, () => attempt("worktree_create", {}));
  const refused = (await Promise.allSettled(many)).flatMap(({ reason }) => reason?.message ?? []);
  expect(refused).toEqual([expect.stringContaining("A session may have")]);

  const offered = (context) =>
    ["worktree_create", "worktree_checkpoint"].filter((name) => tool(name, { sessionKey, ...context }));
  expect(offered({ sandboxed: true })).toEqual([]);
  expect(offered({ fsPolicy: { workspaceOnly: true } })).toEqual(["worktree_checkpoint"]);
});
