import type { RunInput } from "../api.ts";
import type { Context } from "../context.ts";
import { clearGitLock, readGitLock, writeGitLock } from "../git/registration.ts";
import { lockOn } from "../inspect/lock.ts";
import type { CheckoutResult } from "../protocol/results.ts";
import { pidOf } from "../registry/holders.ts";
import { withLocked, withWorktree } from "./recovery.ts";
import { revive } from "./restore.ts";

export interface StartedRun {
  worktree: CheckoutResult;
  token: string;
}

export function startRun(ctx: Context, { id, runSetup }: RunInput): Promise<StartedRun> {
  return withWorktree(ctx, id, async (row) => {
    const worktree = await revive(ctx, row, { runSetup });
    if (!(await lockOn(ctx, row))) writeGitLock(row.gitDir, process.pid);
    return { worktree, token: ctx.registry.leases.add("run", row.id) };
  });
}

/** git has one lock for a worktree, so it passes to another run if there is one. */
export function stopRun(ctx: Context, { worktree, token }: StartedRun): Promise<void> {
  const { leases, records } = ctx.registry;
  return withLocked(ctx, worktree.id, async (row) => {
    leases.release(token);
    if (!row) return;
    if (readGitLock(row.gitDir)?.isOurs) {
      const [next] = await leases.live("run", row.id);
      if (next) writeGitLock(row.gitDir, pidOf(next.holder));
      else clearGitLock(row.gitDir);
    }
    records.update(row, { lastActiveAt: ctx.now() });
  });
}
