import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { openWorktrees } from "@openclaw/worktrees-core";
import type { MethodResult } from "@openclaw/worktrees-core/protocol";
import { callLine } from "./mock-model.ts";
import { type Stock, until } from "./stock.ts";
import { exec, replyTo, turn, untilRemoved, untilUnlocked, worktreeAt } from "./turns.ts";

const IDLE_MS = 8 * 24 * 3_600_000;

interface Session {
  key: string;
  sessionId: string;
  id: string;
  path: string;
}

async function createSession({ admin }: Stock, params: object): Promise<Session> {
  const { key, sessionId, worktree, runError } = await admin.managed("sessions.create", params);
  assert(worktree && !runError, runError?.message);
  return { key, sessionId, ...worktree };
}

async function checkTurns(stock: Stock, { key, id, path }: Session): Promise<void> {
  const { admin, model } = stock;
  assert.equal(await turn(stock, key, exec("pwd; echo draft > notes.txt")), `Results:\n${path}`);
  assert.equal(stock.git(path, "status", "--porcelain"), "?? notes.txt\n");
  console.log(`ok  the agent's pwd is our checkout: ${path}`);

  const paused = model.pause();
  const reply = turn(stock, key, exec("cat notes.txt"));
  const resume = await paused;
  await assert
    .rejects(
      admin.managed("worktrees.remove", { id, force: true }),
      (error: { details: { code: string } }) => error.details.code === "busy",
    )
    .finally(resume);
  assert.equal(await reply, "Results:\ndraft");
  console.log("ok  a removal during its turn is refused");

  await untilUnlocked(stock);
  // Cleanup spares what was active lately, so it runs here, with a clock that is ahead.
  const later = openWorktrees({ stateDir: stock.stateDir, now: () => Date.now() + IDLE_MS });
  await later.gc({ only: { remove: [id], expire: [], dropCaches: [] } }).finally(later.close);
  assert(!existsSync(path));
  assert.equal(await turn(stock, key, exec("pwd; cat notes.txt 7.txt")), `Results:\n${path}\ndraft\n7`);
  console.log("ok  after cleanup, the next turn has its files back");

  await untilUnlocked(stock);
  await admin.managed("worktrees.remove", { id });
  await mkdir(path, { recursive: true });
  writeFileSync(join(path, "stranger.txt"), "");
  assert.match(await turn(stock, key, exec("pwd")), /^error: .*worktree is not ready/);
  rmSync(path, { recursive: true });
  console.log("ok  a turn whose worktree cannot be restored fails, and says why");

  assert.equal(await turn(stock, key, exec("cat notes.txt")), "Results:\ndraft");

  await turn(stock, key, "/new");
  assert.equal(await turn(stock, key, exec("pwd")), `Results:\n${path}`);
  await turn(stock, key, `/new ${exec("touch stray.txt")}`);
  assert(!existsSync(join(stock.repoRoot, "stray.txt")));
  assert.equal(await turn(stock, key, exec("pwd; rm -f stray.txt")), `Results:\n${path}`);
  console.log("ok  the session keeps its worktree across /new");
}

async function checkTools(stock: Stock, { key, id, path }: Session): Promise<string> {
  const calls = [
    callLine("worktree_create", { name: "subtask" }),
    callLine("worktree_checkpoint", { message: "Mine" }),
  ];
  const reply = await turn(stock, key, calls.join("\n"));
  const subtask = join(dirname(path), "subtask");
  assert(reply.includes(subtask), reply);
  assert.equal((await worktreeAt(stock, subtask))?.ownerId, key);
  const { checkpoints } = await stock.admin.managed("worktrees.checkpoints", { id });
  assert.equal(checkpoints.at(-1)?.message, "Mine");
  console.log("ok  the agent's tools make a worktree for a subtask, and take a checkpoint");
  return subtask;
}

async function checkEnd(stock: Stock, { key, id, path }: Session, subtask: string): Promise<void> {
  const { admin, writer } = stock;
  const { worktreePreserved } = await writer.managed("sessions.patch", { key, archived: true });
  assert.deepEqual([worktreePreserved, existsSync(path), existsSync(subtask)], [undefined, false, false]);
  await writer.managed("sessions.patch", { key, archived: false });
  assert.equal(readFileSync(join(path, "notes.txt"), "utf8"), "draft\n");
  console.log("ok  archiving saves and removes its worktrees, and unarchiving restores its own");

  await admin.request("sessions.delete", { key });
  await untilRemoved(stock, path);
  const { files } = await admin.managed("worktrees.diff", { id });
  assert.equal(files.map((file) => file.path).join(), "notes.txt");
  console.log("ok  OpenClaw's own sessions.delete saves and removes the worktree");

  const params = JSON.stringify({
    cwd: stock.repoRoot,
    label: "Fix login",
    message: exec("touch first.txt"),
  });
  const call = ["gateway", "call", "managed.sessions.create", "--timeout", "600000", "--params", params];
  const next = await stock.cli<MethodResult<"sessions.create">>(...call);
  assert.equal(next.worktree?.path, path);
  await until("the first message has run", () => existsSync(join(path, "first.txt")));
  const deleted = await admin.managed("sessions.delete", { key: next.key });
  assert.deepEqual([deleted.deleted, deleted.worktreePreserved, existsSync(path)], [true, undefined, false]);
  console.log("ok  the name is free for the next session, whose first message runs at once");
}

/** This method, unlike the chat, fills a missing folder with a new agent's files before any hook runs. */
async function checkAgentMethod(stock: Stock): Promise<void> {
  const { key, id, path } = await createSession(stock, { label: "By command" });
  async function ask(): Promise<string> {
    const params = { sessionKey: key, message: exec("pwd; cat 7.txt"), idempotencyKey: randomUUID() };
    return replyTo(stock, (await stock.admin.request<{ runId: string }>("agent", params)).runId);
  }
  await stock.admin.managed("worktrees.remove", { id });
  assert.equal(await ask(), `Results:\n${path}\n7`);
  console.log("ok  a turn through the method `agent` restores the worktree too");

  await untilUnlocked(stock);
  await stock.admin.managed("worktrees.remove", { id });
  assert.match(await ask(), /WORKSPACE_VANISHED/);
  await stock.admin.managed("worktrees.restore", { id });
  assert.equal(await ask(), `Results:\n${path}\n7`);
  console.log(
    "ok  OpenClaw fails such a turn if it used the missing folder lately, and a restore mends that",
  );
}

export async function checkSessions(stock: Stock): Promise<void> {
  await assert.rejects(stock.writer.managed("sessions.create"), /operator\.admin/);
  const session = await createSession(stock, { label: "Fix login", model: "mock/mock" });
  await checkTurns(stock, session);
  await checkEnd(stock, session, await checkTools(stock, session));
  await checkAgentMethod(stock);

  const empty = await createSession(stock, { label: "Sketch", worktreeSource: "empty" });
  assert.equal(await turn(stock, empty.key, exec("ls -A")), "Results:\n.git");
  console.log("ok  an empty session starts with no files");

  const { sessionId: expectedSessionId } = empty;
  await stock.writer.request("sessions.patch", { key: empty.key, archived: true, expectedSessionId });
  await untilRemoved(stock, empty.path);
  console.log("ok  OpenClaw's own archiving removes the worktree");
}
