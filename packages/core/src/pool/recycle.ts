// Making a checkout from what a removal has left, where there is no cheap clone:
// 1. The removal offers its leftover, by keeping the pristine index beside it.
// 2. We claim it by taking that index, which says what each file was when the checkout was handed over.
// 3. Each file that is still just that, and that nothing else can reach, moves into new directories.
// 4. git writes the others. So nothing of one task reaches the next, not even a directory's mode.

import { linkSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { canMoveUntouched, moveUntouched } from "@openclaw/worktrees-native-clone";
import type { Job } from "../checkout/checkout.ts";
import { estimateCheckout } from "../checkout/estimate.ts";
import { type IndexEntry, IndexFile } from "../checkout/index-file.ts";
import type { Profile } from "../checkout/profile.ts";
import { makeTreeRoot, writePaths } from "../checkout/write.ts";
import type { Context } from "../context.ts";
import { indexIn, treeIn } from "../directories.ts";
import type { Contents } from "../registry/pools.ts";
import type { Pristine, Row } from "../registry/records.ts";
import type { Snapshot } from "../registry/snapshots.ts";
import { pathsOfSnapshot } from "../snapshot/directory.ts";
import { pristineIndexOf } from "../snapshot/examine.ts";
import { withIdleSnapshot } from "../snapshot/tidy.ts";
import { type BytePath, nulTerminated } from "../system/byte-path.ts";
import { exists, succeeds } from "../system/files.ts";
import { hasMountFrom } from "../system/procfs.ts";
import { yielder } from "../system/yield.ts";

const NUMBERS_PER_STAMP = 3;

interface Leftover {
  snapshotId: string;
  pristine: Pristine;
  /** The snapshot's directory, which holds the next two. */
  directory: string;
  checkout: string;
  index: string;
}

/** Nothing can be renamed out of a Btrfs subvolume. */
export function canRecycle({ backend }: Profile): boolean {
  return backend !== "btrfs" && canMoveUntouched();
}

/** Step 1. False if the leftover is of no use. It must come before the registration is deleted. */
export function offerLeftover(row: Row, snapshot: Snapshot): boolean {
  const { checkout, index } = pathsOfSnapshot(row, snapshot);
  const { pristine } = row;
  if (!canMoveUntouched() || !pristine?.policy || snapshot.layout !== "split" || !exists(checkout))
    return false;
  return succeeds(() => linkSync(pristineIndexOf(row, pristine.since), index));
}

/** The leftovers on offer whose files were written under this profile's settings. */
export function findLeftovers(ctx: Context, profile: Profile): Leftover[] {
  if (!canRecycle(profile)) return [];
  const { commonDir, root, policy } = profile;
  const { snapshots, records, journal } = ctx.registry;
  return snapshots.untidy().flatMap((snapshot) => {
    const row = records.get(snapshot.worktreeId);
    if (row?.commonDir !== commonDir || row.root !== root || row.pristine?.policy !== policy) return [];
    const { directory, checkout, index } = pathsOfSnapshot(row, snapshot);
    const isOffered = snapshot.layout === "split" && !journal.get(row.id) && exists(index);
    return isOffered ? [{ snapshotId: snapshot.id, pristine: row.pristine, directory, checkout, index }] : [];
  });
}

/**
 * Whether a tree is passing from one task to the next just now: a removal is about to leave one, or a checkout is
 * being made just after a removal. Each of those asks for the background again as it ends.
 */
export function isTreeChangingHands(ctx: Context, { commonDir }: Profile): boolean {
  const { snapshots, records, journal, leases } = ctx.registry;
  const isHere = (id: string): boolean => records.get(id)?.commonDir === commonDir;
  const followsRemoval = snapshots.untidy().some(({ worktreeId }) => isHere(worktreeId));
  return journal.listOpen().some((id) => {
    const { verb, step } = journal.get(id) ?? {};
    const isMaking = (verb === "create" || verb === "restore") && (step === "begun" || step === "registered");
    return (verb === "remove" || (isMaking && followsRemoval)) && isHere(id) && leases.isLocked(id);
  });
}

/** Step 3. Returns the paths of the entries that have no file in the new tree. */
async function moveFiles(
  ctx: Context,
  leftover: Leftover,
  index: IndexFile,
  tree: string,
): Promise<BytePath[]> {
  const [candidates, stamps, missing]: [IndexEntry[], number[], BytePath[]] = [[], [], []];
  const yieldIfDue = yielder(ctx.signal);
  for (const entry of index.checkedOut()) {
    const [inode, seconds, nanoseconds] = index.stampOf(entry);
    // A file from the very tick of the hand-over could have been edited without getting a new time.
    if (entry.isRegularFile && seconds * 1e3 + nanoseconds / 1e6 < leftover.pristine.since) {
      candidates.push(entry);
      stamps.push(inode, seconds, nanoseconds);
    } else missing.push(entry.path);
    await yieldIfDue();
  }
  const files = {
    paths: nulTerminated(candidates.map(({ path }) => path)),
    stamps: Uint32Array.from(stamps),
  };
  // Even the background uses all cores for this, since a create that comes meanwhile waits for it.
  const moved = await moveUntouched(leftover.checkout, tree, files);
  for (const [number, entry] of candidates.entries()) {
    const at = number * NUMBERS_PER_STAMP;
    const seconds = moved[at + 1];
    if (seconds) index.setChangeTime(entry, seconds, moved[at + 2] ?? 0);
    else missing.push(entry.path);
  }
  return missing;
}

/** Steps 2 to 4, in an empty directory. The files are at the commit that the removed worktree began with. */
export async function recycleLeftover(ctx: Context, job: Job): Promise<Contents | undefined> {
  const { profile, budget, directory } = job;
  const claimed = join(directory, "old-index");
  const leftover = findLeftovers(ctx, profile).find(({ index }) =>
    succeeds(() => renameSync(index, claimed)),
  );
  // A container may have one of the files mounted. It holds no descriptor then, but would write in the next task's.
  if (!leftover || (await hasMountFrom(leftover.directory))) return undefined;
  const { commit } = leftover.pristine;
  const [contents, index] = [
    await estimateCheckout(ctx, profile, commit),
    await IndexFile.read(claimed, commit),
  ];
  rmSync(claimed);
  await makeTreeRoot(job);
  const missing = await withIdleSnapshot(ctx, leftover.snapshotId, () =>
    moveFiles(ctx, leftover, index, treeIn(directory)),
  );
  if (!missing) return undefined;
  await index.write(indexIn(directory));
  await budget.check({
    files: contents.files,
    bytes: Math.ceil((contents.bytes * missing.length) / contents.files),
  });
  await writePaths(job, commit, missing);
  return contents;
}
