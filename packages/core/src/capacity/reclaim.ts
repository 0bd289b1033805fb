import type { Context } from "../context.ts";
import { deleteTrash } from "../directories.ts";
import { dropPrepared } from "../pool/prepared.ts";
import { dropCaches } from "../snapshot/drop-caches.ts";
import { tidySnapshot } from "../snapshot/tidy.ts";
import { nearestExisting } from "../system/files.ts";

/**
 * Frees space on a volume in steps, the least valuable first, and pauses after each so that the caller can
 * stop once it has enough. A step that fails frees nothing, and cleanup reports it later.
 */
export async function* reclaimSpace(ctx: Context, volume: string): AsyncGenerator<void> {
  const { snapshots, records, pools } = ctx.registry;
  const isOnVolume = async (root: string): Promise<boolean> =>
    (await ctx.readSpace(nearestExisting(root))).volume === volume;

  for (const { id } of snapshots.untidy()) await tidySnapshot(ctx, id).catch(() => {});
  await deleteTrash(ctx);
  yield;

  for (const { id, worktreeId } of snapshots.withCaches()) {
    const row = records.get(worktreeId);
    if (!row || !(await isOnVolume(row.root))) continue;
    const names = await dropCaches(ctx, id).catch(() => []);
    if (names.length > 0)
      ctx.warnings.push(
        `To make room, these caches of the removed ${row.name} were deleted: ${names.join(", ")}`,
      );
    yield;
  }

  for (const pool of pools.all()) {
    if (await isOnVolume(pool.root))
      for (const spare of pools.prepared(pool, "spare")) dropPrepared(ctx, spare);
  }
  await deleteTrash(ctx);
  yield;
}
