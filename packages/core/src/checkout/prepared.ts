import { trash } from "../areas.ts";
import type { Context } from "../context.ts";
import type { Prepared, Role, SourceKey } from "../registry/sources.ts";

// Keeping templates and spares on record, and passing them between processes.

/** Held to clone the template or to change it. */
export function withTemplateLock<T>(
  ctx: Context,
  { commonDir, root }: SourceKey,
  work: () => Promise<T>,
): Promise<T> {
  return ctx.registry.leases.withLock(`template ${commonDir} ${root}`, ctx.signal, work);
}

/** Takes it off the record. Its area becomes this process's scratch. */
export function takePrepared(ctx: Context, key: SourceKey, role: Role): Prepared | undefined {
  const { registry } = ctx;
  if (!registry.sources.prepared(key, role)) return undefined;
  return registry.transaction(() => {
    const prepared = registry.sources.prepared(key, role);
    if (!prepared) return undefined;
    registry.sources.deletePrepared(key, role);
    registry.scratch.hold(prepared.area);
    return prepared;
  });
}

export function dropPrepared(ctx: Context, key: SourceKey, role: Role): void {
  const prepared = takePrepared(ctx, key, role);
  if (!prepared) return;
  ctx.watches.end(prepared.area);
  trash(ctx, prepared.area);
}

/** Puts a sealed scratch area on record, in place of any other. */
export function keepPrepared(ctx: Context, key: SourceKey, role: Role, prepared: Prepared): Prepared {
  const { registry } = ctx;
  registry.transaction(() => {
    dropPrepared(ctx, key, role);
    registry.sources.setPrepared(key, role, prepared);
    registry.scratch.forget(prepared.area);
  });
  return prepared;
}

/** Ends the watches on spares that another process has taken or dropped. */
export function endStaleWatches({ registry: { sources }, watches }: Context): void {
  watches.keepOnly(sources.all().flatMap((key) => sources.prepared(key, "spare")?.area ?? []));
}
