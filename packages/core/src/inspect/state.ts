// Which worktrees need a person. This reads the registry and a few files, and starts no process.

import type { Context } from "../context.ts";
import { errnoOf } from "../errors.ts";
import { findOperation, hasConflict, readMarkers } from "../git/operation.ts";
import type { ListedWorktree, WorktreeState } from "../protocol/state.ts";
import type { Row } from "../registry/records.ts";
import { hasCheckout, isSetupUnfinished, toWorktree } from "./record.ts";

/** The ids of the worktrees that some living process is at work on. */
interface Activity {
  locked: ReadonlySet<string>;
  running: ReadonlySet<string>;
}

function readGitState({
  gitDir,
  baseCommit,
}: Row): Pick<ListedWorktree, "operation"> & { conflict?: boolean } {
  try {
    const has = readMarkers(gitDir);
    return { operation: findOperation(has), conflict: hasConflict(gitDir, has, baseCommit) };
  } catch (error) {
    // One repository that cannot be read must not fail the list. Its details have the error.
    if (!errnoOf(error)) throw error;
    return {};
  }
}

function stateOfRun({ lastRun }: Row): WorktreeState {
  if (!lastRun) return "idle";
  return lastRun.hasEnded && !lastRun.exitCode ? "finished" : "failed";
}

function describeLive(ctx: Context, row: Row, { locked, running }: Activity): ListedWorktree {
  const worktree = toWorktree(row);
  const { operation, conflict } = readGitState(row);
  const verb = locked.has(row.id) ? ctx.registry.journal.get(row.id)?.verb : undefined;
  const applying: [WorktreeState, boolean | undefined][] = [
    ["setting-up", verb === "restore" || (locked.has(row.id) && !verb && isSetupUnfinished(row))],
    // A removal takes the checkout off its path while it saves it.
    ["missing", worktree.status === "missing" && verb !== "remove"],
    ["running", running.has(row.id)],
    ["conflict", conflict],
    ["setup-unfinished", isSetupUnfinished(row)],
  ];
  const state = applying.find(([, applies]) => applies)?.[0] ?? stateOfRun(row);
  return { ...worktree, state, exitCode: row.lastRun?.exitCode, operation };
}

/** A create whose process has died is left out, unless it got as far as putting a checkout at its path. */
function describeCreating(row: Row, { locked }: Activity): ListedWorktree[] {
  if (!locked.has(row.id) && !hasCheckout(row)) return [];
  const state = locked.has(row.id) ? "setting-up" : "setup-unfinished";
  return [{ ...toWorktree({ ...row, state: "live" }), status: "creating", state }];
}

export function listWorktrees(ctx: Context, includeCreating: boolean): ListedWorktree[] {
  const { records, leases } = ctx.registry;
  const rows = records.visible({ includeCreating });
  const activity = { locked: leases.heldSubjects("lock"), running: leases.heldSubjects("run") };
  return rows.flatMap((row) => {
    if (row.state === "creating") return describeCreating(row, activity);
    return row.state === "live" ? describeLive(ctx, row, activity) : { ...toWorktree(row), state: "removed" };
  });
}
