// What the background does each time it runs. background.ts decides when.

import { type Context, uninterruptible } from "../context.ts";
import { deleteTrash } from "../directories.ts";
import { hasCode } from "../errors.ts";
import { shrinkSnapshots } from "../lifecycle/cleanup.ts";
import { CleanupPass } from "../lifecycle/cleanup-pass.ts";
import { refillDuePools } from "../lifecycle/warm.ts";
import { endStaleWatches } from "../pool/prepared.ts";

function unlessAborted(error: unknown): void {
  if (!hasCode(error, "aborted")) throw error;
}

/** What fails here stays on record, and the next cleanup reports it. */
export async function backgroundPass(ctx: Context): Promise<void> {
  // A create leaves this to us, because a git that starts while the kernel drops a watch may have to wait for that.
  endStaleWatches(ctx);
  await refillDuePools(ctx).catch(unlessAborted);
  await shrinkSnapshots(ctx, new CleanupPass(ctx)).catch(unlessAborted);
  await deleteTrash(uninterruptible(ctx));
  await ctx.registry.flushLog();
}
