// Each worktree gets its own copy of a provisioned directory, and seldom changes much of it. Once two snapshots
// hold the same directory, each is copied to `shared/`, with hard links to the previous copy for the files that
// are equal. A restore copies such a directory back, so that no checkout can ever write to a shared file.

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { canCopyTree, copyTree, probe } from "@openclaw/worktrees-native-clone";
import { withClaim } from "../capacity/claim.ts";
import type { Context } from "../context.ts";
import { errnoOf, throwIfAborted } from "../errors.ts";
import type { IncludedDirectory } from "../registry/saved.ts";
import { below, parentOf } from "../system/byte-path.ts";
import { deleteTree, flushTree, measureTree, moveEntry } from "../system/trees.ts";
import { pathsOfSnapshot, placeOf } from "./directory.ts";
import { tidySnapshot, withIdleSnapshot } from "./tidy.ts";

function placeOfOther(ctx: Context, directory: IncludedDirectory): Buffer | undefined {
  const row = ctx.registry.records.get(directory.worktreeId);
  return row && placeOf(pathsOfSnapshot(row, { id: directory.snapshotId }), directory);
}

/** `copies` are all that the repository's snapshots hold at that path, the oldest first. */
function shareOne(ctx: Context, directory: IncludedDirectory, copies: IncludedDirectory[]): Promise<void> {
  const { saved, snapshots } = ctx.registry;
  return withIdleSnapshot(ctx, directory.snapshotId, async (row, snapshot, commit) => {
    const paths = pathsOfSnapshot(row, snapshot);
    // Where copies share their blocks anyway, the latest removal is left as it is, so that Undo is instant.
    if (directory === copies.at(-1) && (await probe(paths.directory)).backend) return;
    const previous = copies.findLast(({ kind }) => kind === "shared");
    const [from, temporary] = [placeOf(paths, directory), join(paths.directory, "copy")];
    try {
      await deleteTree(temporary);
      const { copiedBytes } = await withClaim(ctx, "background", async (claim) => {
        if (!previous) await claim.require([[paths.directory, await measureTree(from)]]);
        return copyTree(from, temporary, {
          linkTo: previous && placeOfOther(ctx, previous),
          background: true,
        });
      });
      await deleteTree(below(paths.shared, directory.path));
      mkdirSync(below(paths.shared, parentOf(directory.path)), { recursive: true });
      moveEntry(temporary, below(paths.shared, directory.path));
      await flushTree(paths.shared);
      commit(() => {
        saved.changeEntry(row.id, { ...directory, kind: "shared", bytes: copiedBytes });
        snapshots.update(snapshot.id, { isWhole: false, isTidy: false });
      });
    } catch (error) {
      await deleteTree(temporary);
      if (!["EACCES", "ENOENT"].includes(errnoOf(error) ?? "")) throw error;
      commit(() => saved.changeEntry(row.id, { ...directory, kind: "aside" }));
    }
  });
}

/** Shares every provisioned directory that more than one snapshot holds. */
export async function shareIncluded(ctx: Context, onFailure: (error: unknown) => void): Promise<void> {
  const { saved, leases } = ctx.registry;
  const unshared = saved.includedDirectories().filter(({ kind }) => kind === "included");
  for (const { snapshotId, commonDir, path } of canCopyTree() ? unshared : []) {
    throwIfAborted(ctx.signal);
    // One at a time, or two processes could each make the first copy.
    const sharing = leases.withLock(`share ${commonDir}`, ctx.signal, async () => {
      const copies = saved
        .includedDirectories()
        .filter((other) => other.commonDir === commonDir && other.path === path);
      const directory = copies.find((other) => other.snapshotId === snapshotId && other.kind === "included");
      if (directory && copies.length > 1) await shareOne(ctx, directory, copies);
    });
    await sharing.then(() => tidySnapshot(ctx, snapshotId)).catch(onFailure);
  }
}
