import type { Context } from "../context.ts";
import { readGitLock } from "../git/registration.ts";
import type { WorktreeDetails } from "../protocol/inspection.ts";
import { pidOf } from "../registry/holders.ts";
import type { Row } from "../registry/records.ts";
import { hasRunSince } from "../system/process-start.ts";

export type Lock = NonNullable<WorktreeDetails["lock"]>;

/** What protects a worktree from removal. The lock of a process that has died does not. */
export async function lockOn(ctx: Context, row: Row): Promise<Lock | undefined> {
  const [run] = ctx.registry.leases.alive("run", row.id);
  if (run) return { kind: "run", reason: `openclaw pid=${pidOf(run.holder)}` };
  const lock = readGitLock(row.gitDir);
  if (!lock || lock.isOurs) return undefined;
  if (lock.pid === undefined) return { kind: "foreign", reason: lock.reason };
  return (await hasRunSince(lock.pid, lock.writtenAt)) ? { kind: "run", reason: lock.reason } : undefined;
}
