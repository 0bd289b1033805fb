// Keeping templates and spares on record, and passing them between processes.

import type { Context } from "../context.ts";
import { markAsTrash } from "../directories.ts";
import type { PoolKey, Prepared, Role } from "../registry/pools.ts";

/**
 * A pool has three locks. `prepare` is held to fill or shrink it, `template` to change its template or to clone it
 * for a caller, and `spare` while the background works on a spare that a create should wait for.
 */
export function lockOf(
  name: "prepare" | "template" | "spare",
  { commonDir, root, variant }: PoolKey,
): string {
  return `${name} ${commonDir} ${root} ${variant}`;
}

export function withTemplateLock<T>(ctx: Context, key: PoolKey, work: () => Promise<T>): Promise<T> {
  return ctx.registry.leases.withLock(lockOf("template", key), ctx.signal, work);
}

export function templateOf(ctx: Context, key: PoolKey): Prepared | undefined {
  return ctx.registry.pools.prepared(key, "template")[0];
}

/** Takes a template or a spare off the record, as this process's scratch. False if another was quicker. */
export function takePrepared({ registry }: Context, prepared: Prepared): boolean {
  return registry.transaction(() => {
    const isTaken = registry.pools.deletePrepared(prepared);
    if (isTaken) registry.scratch.hold(prepared.directory);
    return isTaken;
  });
}

export function dropPrepared(ctx: Context, prepared: Prepared): void {
  if (!takePrepared(ctx, prepared)) return;
  ctx.watches.end(prepared.directory);
  markAsTrash(ctx, prepared.directory);
}

/** Puts a signed scratch directory on record. A template takes the place of the one before it. */
export function keepPrepared(ctx: Context, key: PoolKey, role: Role, prepared: Prepared): Prepared {
  const { registry } = ctx;
  registry.transaction(() => {
    const replaced = role === "template" && templateOf(ctx, key);
    if (replaced) dropPrepared(ctx, replaced);
    registry.pools.addPrepared(key, role, prepared);
    registry.scratch.forget(prepared.directory);
  });
  return prepared;
}

/** Ends the watches on spares that have been taken, or that another process has dropped. */
export function endStaleWatches({ registry: { pools }, watches }: Context): void {
  const spares = pools.all().flatMap((key) => pools.prepared(key, "spare"));
  watches.keepOnly(spares.map(({ directory }) => directory));
}
