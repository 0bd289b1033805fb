// What setup, teardown and a run are told of their worktree.

import type { Context } from "../context.ts";
import { shortId } from "../protocol/words.ts";
import { PORTS_PER_WORKTREE } from "../registry/ports.ts";
import type { Row } from "../registry/records.ts";

/** A worktree gets its ports when they are first asked for. The caller holds the worktree's lock. */
function portOf(ctx: Context, { id, name }: Row): number | undefined {
  const held = ctx.registry.ports.of(id);
  if (held) return held;
  const port = ctx.registry.ports.assign(id);
  if (port === undefined) {
    ctx.warnings.push("OPENCLAW_WORKTREE_PORT is empty, because other live worktrees have all the ports.");
  } else if (held === null) {
    ctx.warnings.push(
      `Another worktree got the ports of ${name} while it was removed. It now has ${port} to ${port + PORTS_PER_WORKTREE - 1}. If its files name the old ones, run: openclaw-worktrees setup ${shortId(id)}`,
    );
  }
  return port;
}

/** For a restore: if the worktree's ports were taken, gives it others and says so. */
export function replaceLostPorts(ctx: Context, row: Row): void {
  if (ctx.registry.ports.of(row.id) === null) portOf(ctx, row);
}

export function worktreeEnvironment(ctx: Context, row: Row): Record<string, string> {
  return {
    OPENCLAW_WORKTREE_PATH: row.path,
    OPENCLAW_WORKTREE_NAME: row.name,
    OPENCLAW_WORKTREE_PORT: String(portOf(ctx, row) ?? ""),
  };
}
