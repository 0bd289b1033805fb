import type { ListedWorktree } from "@openclaw/worktrees-core/protocol";
import { callLine } from "./mock-model.ts";
import { type Stock, TIME_LIMIT_MS, until } from "./stock.ts";

export function exec(command: string): string {
  return callLine("exec", { command });
}

/** The agent's reply, which has the results of its tool calls, or else why the run failed. */
export async function replyTo({ admin }: Stock, runId: string): Promise<string> {
  const { status, error, terminalReply } = await admin.request<{
    status: string;
    error?: string;
    terminalReply?: { text?: string };
  }>("agent.wait", { runId, timeoutMs: TIME_LIMIT_MS });
  return status === "ok" ? (terminalReply?.text ?? "") : `${status}: ${error}`;
}

/** Sends a message through OpenClaw's own method, as its chat does. */
export async function turn(stock: Stock, key: string, message: string): Promise<string> {
  const { runId } = await stock.admin.request<{ runId: string }>("sessions.send", { key, message });
  return replyTo(stock, runId);
}

export async function worktreeAt({ admin }: Stock, path: string): Promise<ListedWorktree | undefined> {
  return (await admin.managed("worktrees.overview")).worktrees.find((one) => one.path === path);
}

export function untilRemoved(stock: Stock, path: string): Promise<void> {
  return until(`${path} is removed`, async () => (await worktreeAt(stock, path))?.status === "removed");
}

export function untilUnlocked(stock: Stock): Promise<void> {
  return until("no worktree of ours is locked", async () =>
    (await stock.admin.managed("worktrees.overview")).worktrees.every(({ state }) => state !== "running"),
  );
}
