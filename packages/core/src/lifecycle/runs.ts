import type { RunInput } from "../api.ts";
import type { Context } from "../context.ts";
import { clearGitLock, readGitLock, writeGitLock } from "../git/registration.ts";
import { lockOn } from "../inspect/lock.ts";
import type { CheckoutResult } from "../protocol/results.ts";
import { worktreeEnvironment } from "../provision/environment.ts";
import { pidOf } from "../registry/holders.ts";
import { resumeSetup } from "./rebuild.ts";
import { withNamedWorktree, withWorktreeLock } from "./recovery.ts";
import { restoreLocked } from "./restore.ts";
import { settleSetup } from "./setup.ts";

export interface StartedRun {
  worktree: CheckoutResult;
  env: Record<string, string>;
  token: string;
  /** Its command's exit status, once the caller has reported that. */
  exitCode?: number;
}

export function startRun(ctx: Context, { id, runSetup }: RunInput): Promise<StartedRun> {
  return withNamedWorktree(
    ctx,
    id,
    async (row) => {
      const worktree = await settleSetup(ctx, row, await restoreLocked(ctx, row, { runSetup }));
      // A restore may have given it another git directory.
      const restored = ctx.registry.records.get(row.id) ?? row;
      if (!(await lockOn(ctx, restored))) writeGitLock(restored.gitDir, process.pid);
      const env = worktreeEnvironment(ctx, restored);
      return ctx.registry.transaction(() => {
        ctx.registry.records.update(restored, { lastRun: { hasEnded: false } });
        return { worktree, env, token: ctx.registry.leases.add("run", row.id) };
      });
    },
    resumeSetup(ctx, { runSetup }),
  );
}

/** git has one lock for a worktree, so it passes to another run if there is one. */
export function stopRun(ctx: Context, { worktree, token, exitCode }: StartedRun): Promise<void> {
  const { leases, records } = ctx.registry;
  return withWorktreeLock(ctx, worktree.id, async (row) => {
    try {
      // This comes first, since a run that nobody holds and that has not ended is listed as cut short.
      if (row) records.update(row, { lastRun: { hasEnded: true, exitCode } });
    } finally {
      leases.release(token);
    }
    if (!row) return;
    if (readGitLock(row.gitDir)?.isOurs) {
      const [next] = leases.alive("run", row.id);
      if (next) writeGitLock(row.gitDir, pidOf(next.holder));
      else clearGitLock(row.gitDir);
    }
    records.update(row, { lastActiveAt: ctx.now() });
  });
}
