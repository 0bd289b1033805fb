// Each worktree gets its own copy of the included files, and seldom changes many of them. Once two snapshots of a
// repository hold such files, each has them copied to `shared/`, with hard links to the previous snapshot's copy
// for those that are equal. Tidying then deletes the originals.

import { canCopyTree, copyTree, probe } from "@openclaw/worktrees-native-clone";
import { withClaim } from "../capacity/claim.ts";
import type { Context } from "../context.ts";
import { errnoOf, throwIfAborted, WorktreeError } from "../errors.ts";
import { deleteTree, flushTree, measureTree } from "../system/trees.ts";
import { awaitNextTick } from "../system/volume-clock.ts";
import { listSetAside, pathsOfSnapshot, placeOf } from "./directory.ts";
import { noteLikeness, readCompared } from "./likeness.ts";
import { MIN_SHARED_BYTES, tidySnapshot, withIdleSnapshot } from "./tidy.ts";
import { setLayout, tryCopyOut } from "./whole.ts";

/** Nothing in a whole checkout can be shared, so one with large included files is split once it is not the latest. */
function splitForSharing(ctx: Context, id: string): Promise<void> {
  return withIdleSnapshot(ctx, id, async (row, snapshot, commit) => {
    if (snapshot.layout !== "whole" || ctx.registry.snapshots.countLater(snapshot) === 0) return;
    const entries = listSetAside(ctx, snapshot, "tree");
    let bytes = 0;
    for (const entry of entries.filter(({ kind }) => kind === "included"))
      bytes += await measureTree(placeOf(pathsOfSnapshot(row, snapshot), snapshot, entry));
    if (bytes >= MIN_SHARED_BYTES && (await tryCopyOut(ctx, row, snapshot, entries)))
      commit(() => setLayout(ctx, snapshot, "split"));
  });
}

function shareSnapshot(ctx: Context, id: string): Promise<void> {
  const { snapshots } = ctx.registry;
  return withIdleSnapshot(ctx, id, async (row, snapshot, commit) => {
    const { directory, included, shared } = pathsOfSnapshot(row, snapshot);
    const group = snapshots.shareableWith(row.id);
    if (snapshot.sharedAt !== null || group.length < 2) return;
    // Where copies share their blocks anyway, the latest removal is left as it is, so that Undo is instant.
    if (snapshots.countLater(snapshot) === 0 && (await probe(directory)).backend) return;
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
      // A copy that is not on record will be made again, and a note about this one could be wrong for that.
      if (!commit(() => snapshots.update(id, { sharedAt, sharedBytes: copiedBytes, isTidy: false }))) return;
    } catch (error) {
      await deleteTree(shared);
      if (!["EACCES", "ENOENT"].includes(errnoOf(error) ?? "")) throw error;
      commit(() => snapshots.update(id, { isShareable: false }));
      return;
    }
    // Without the note a restore only takes longer, so a source that cannot be read is no failure.
    await noteLikeness(ctx, row, snapshot, previous && readCompared(row, previous)).catch((error) => {
      if (error instanceof WorktreeError || !errnoOf(error)) throw error;
    });
  });
}

export async function shareIncluded(ctx: Context, onFailure: (error: unknown) => void): Promise<void> {
  const { snapshots, leases } = ctx.registry;
  if (!canCopyTree()) return;
  for (const { id } of snapshots.withCaches().filter(({ layout }) => layout === "whole")) {
    throwIfAborted(ctx.signal);
    await splitForSharing(ctx, id)
      .then(() => tidySnapshot(ctx, id))
      .catch(onFailure);
  }
  for (const { id } of snapshots.unshared()) {
    throwIfAborted(ctx.signal);
    // Snapshots are shared one at a time, or two processes could each make the first copy.
    const sharing = leases.withLock("share", ctx.signal, () => shareSnapshot(ctx, id));
    await sharing.then(() => tidySnapshot(ctx, id)).catch(onFailure);
  }
}
