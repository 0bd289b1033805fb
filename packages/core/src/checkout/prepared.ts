import type { Context } from "../context.ts";
import { markAsTrash } from "../directories.ts";
import type { PoolKey, Prepared, Role } from "../registry/pools.ts";

// Keeping templates and spares on record, and passing them between processes.

/** Anyone who clones the template or changes it holds this lock. */
export function withTemplateLock<T>(
  ctx: Context,
  { commonDir, root }: PoolKey,
  work: () => Promise<T>,
): Promise<T> {
  return ctx.registry.leases.withLock(`template ${commonDir} ${root}`, ctx.signal, work);
}

/** Takes a template or a spare off the record. Its directory becomes this process's scratch. */
export function takePrepared(ctx: Context, key: PoolKey, role: Role): Prepared | undefined {
  const { registry } = ctx;
  if (!registry.pools.prepared(key, role)) return undefined;
  return registry.transaction(() => {
    const prepared = registry.pools.prepared(key, role);
    if (!prepared) return undefined;
    registry.pools.deletePrepared(key, role);
    registry.scratch.hold(prepared.directory);
    return prepared;
  });
}

export function dropPrepared(ctx: Context, key: PoolKey, role: Role): void {
  const prepared = takePrepared(ctx, key, role);
  if (!prepared) return;
  ctx.watches.end(prepared.directory);
  markAsTrash(ctx, prepared.directory);
}

/** Puts a signed scratch directory on record, in place of any other. */
export function keepPrepared(ctx: Context, key: PoolKey, role: Role, prepared: Prepared): Prepared {
  const { registry } = ctx;
  registry.transaction(() => {
    dropPrepared(ctx, key, role);
    registry.pools.setPrepared(key, role, prepared);
    registry.scratch.forget(prepared.directory);
  });
  return prepared;
}

/** Ends the watches on spares that another process has taken or dropped. */
export function endStaleWatches({ registry: { pools }, watches }: Context): void {
  watches.keepOnly(pools.all().flatMap((key) => pools.prepared(key, "spare")?.directory ?? []));
}
