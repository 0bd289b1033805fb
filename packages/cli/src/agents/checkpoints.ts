import { setTimeout as sleep } from "node:timers/promises";
import { toWorktreeError } from "@openclaw/worktrees-core";
import type { Context } from "../context.ts";

const INTERVAL_MS = 30_000;

/**
 * Takes a checkpoint before and after `work`, and at intervals meanwhile, each only if something has changed. A
 * failure never stops the work. It is reported afterwards, since the command may be drawing on the terminal.
 */
export async function withCheckpoints<T>(context: Context, id: string, work: () => Promise<T>): Promise<T> {
  const problems = new Set<string>();
  async function take(message?: string, signal?: AbortSignal): Promise<void> {
    try {
      const { warnings } = await context
        .worktrees()
        .checkpoint({ id, cause: "run", message, ifChanged: true, signal });
      for (const warning of warnings) problems.add(warning);
    } catch (thrown) {
      const error = toWorktreeError(thrown);
      // The command itself may have landed or removed its worktree.
      if (error.code !== "aborted" && error.code !== "not-live")
        problems.add(`A checkpoint failed: ${error.message}`);
    }
  }
  async function repeat(signal: AbortSignal): Promise<void> {
    while (await sleep(INTERVAL_MS, true, { signal }).catch(() => false)) await take();
  }

  await take("at the start of a run", context.signal);
  const ended = new AbortController();
  const repeating = repeat(ended.signal);
  try {
    return await work();
  } finally {
    ended.abort();
    await repeating;
    await take("at the end of a run");
    context.output.warn(...problems);
  }
}
