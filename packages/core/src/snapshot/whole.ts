// On Btrfs a checkout is a subvolume, and nothing can be renamed from it into the next one: a restore would have
// to clone every file that was set aside. But there the tracked files cost next to no space. So such a checkout
// stays whole for as long as caches do, and a restore puts the subvolume itself back.

import { constants, utimesSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { installIndex } from "../checkout/checkout.ts";
import type { Context } from "../context.ts";
import { writeGitFile } from "../git/registration.ts";
import type { Pristine, Row } from "../registry/records.ts";
import { MOVED_KINDS } from "../registry/saved.ts";
import type { Snapshot } from "../registry/snapshots.ts";
import { below } from "../system/byte-path.ts";
import { exists, statOf } from "../system/files.ts";
import { flushEntry, isSubvolume } from "../system/trees.ts";
import { pathsOfSnapshot } from "./directory.ts";
import type { Examination } from "./examine.ts";
import type { Manifest } from "./manifest.ts";
import { listTreePaths } from "./tidy.ts";

/** Decides whether a checkout stays whole, and if so keeps the index that goes with it. */
export async function keepWholeIfCheap(
  row: Row,
  snapshot: Snapshot,
  examination: Examination,
): Promise<boolean> {
  const { inventory, pristineIndex } = examination;
  const { tree, index } = pathsOfSnapshot(row, snapshot);
  if (!pristineIndex || inventory.discarded.length > 0 || !isSubvolume(tree)) return false;
  if (![...inventory.items.values()].some(({ fate }) => fate === "aside")) return false;
  await copyFile(pristineIndex, index, constants.COPYFILE_FICLONE);
  await flushEntry(index);
  return true;
}

/** False, too, when someone has deleted part of it to free space. */
export function isStillWhole(ctx: Context, row: Row, snapshot: Snapshot): boolean {
  const { tree, index } = pathsOfSnapshot(row, snapshot);
  if (!snapshot.isWhole || !exists(index) || !statOf(join(tree, ".git"))?.isFile()) return false;
  return listTreePaths(ctx, snapshot, ...MOVED_KINDS).every((path) => statOf(below(tree, path)));
}

/** Joins the kept checkout to its new git directory. It stays where it is, so that a restore can still be undone. */
export async function attachWhole(
  row: Row,
  snapshot: Snapshot,
  { base }: Manifest,
  scratchDir: string,
): Promise<Pristine> {
  const { tree, index } = pathsOfSnapshot(row, snapshot);
  const [copy, since] = [join(scratchDir, "index"), base.since ?? 0];
  writeGitFile(tree, row.gitDir);
  await copyFile(index, copy, constants.COPYFILE_FICLONE);
  utimesSync(copy, since / 1000, Math.floor(since) / 1000);
  await installIndex(copy, row.gitDir);
  return { ...base, since };
}
