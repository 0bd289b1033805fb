// Each worktree gets its own copy of the included files, and seldom changes many of them. Once two snapshots of a
// repository hold such files, each has them copied to `shared/`, with hard links to the previous snapshot's copy
// for those that are equal. Tidying then deletes the originals.

import { canCopyTree, copyTree, probe } from "@openclaw/worktrees-native-clone";
import { withClaim } from "../capacity/claim.ts";
import type { Context } from "../context.ts";
import { errnoOf, throwIfAborted } from "../errors.ts";
import { deleteTree, flushTree, measureTree } from "../system/trees.ts";
import { awaitNextTick } from "../system/volume-clock.ts";
import { pathsOfSnapshot } from "./directory.ts";
import { tidySnapshot, withIdleSnapshot } from "./tidy.ts";

function shareSnapshot(ctx: Context, id: string): Promise<void> {
  const { snapshots } = ctx.registry;
  return withIdleSnapshot(ctx, id, async (row, snapshot, commit) => {
    const { directory, included, shared } = pathsOfSnapshot(row, snapshot);
    const group = snapshots.shareableWith(row.id);
    if (snapshot.sharedAt !== null || group.length < 2) return;
    // Where copies share their blocks anyway, the latest removal is left as it is, so that Undo is instant.
    if (id === group.at(-1)?.id && (await probe(directory)).backend) return;
    const previous = group.findLast(({ sharedAt }) => sharedAt !== null);
    const linkTo = previous && pathsOfSnapshot(row, previous).shared;
    try {
      await deleteTree(shared);
      const sharedAt = await awaitNextTick(directory);
      const { copiedBytes } = await withClaim(ctx, "background", async (claim) => {
        await claim.require([[directory, await measureTree(included)]]);
        return copyTree(included, shared, { linkTo, background: true });
      });
      await flushTree(shared);
      commit(() => snapshots.update(id, { sharedAt, sharedBytes: copiedBytes, isTidy: false }));
    } catch (error) {
      await deleteTree(shared);
      if (!["EACCES", "ENOENT"].includes(errnoOf(error) ?? "")) throw error;
      commit(() => snapshots.update(id, { isShareable: false }));
    }
  });
}

export async function shareIncluded(ctx: Context, onFailure: (error: unknown) => void): Promise<void> {
  const { snapshots, leases } = ctx.registry;
  for (const { id } of canCopyTree() ? snapshots.unshared() : []) {
    throwIfAborted(ctx.signal);
    // Snapshots are shared one at a time, or two processes could each make the first copy.
    const sharing = leases.withLock("share", ctx.signal, () => shareSnapshot(ctx, id));
    await sharing.then(() => tidySnapshot(ctx, id)).catch(onFailure);
  }
}
