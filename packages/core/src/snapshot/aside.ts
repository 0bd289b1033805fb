// Moving what is set aside out of a removed checkout, and back into a restored one. Both run after the point of
// no return, and can be run again after a crash at any moment.

import { mkdirSync } from "node:fs";
import type { Context } from "../context.ts";
import { errnoOf } from "../errors.ts";
import type { Row } from "../registry/records.ts";
import { MOVED_KINDS, type SavedEntry } from "../registry/saved.ts";
import type { Snapshot } from "../registry/snapshots.ts";
import { type BytePath, below, parentOf, toText } from "../system/byte-path.ts";
import { exists } from "../system/files.ts";
import { TreeWriter } from "../system/tree-writer.ts";
import { isSubvolume, moveEntry, openUp, setMode } from "../system/trees.ts";
import { yielder } from "../system/yield.ts";
import { homeOf, listSetAside, pathsOfSnapshot, type SnapshotPaths } from "./directory.ts";
import { keepWhole } from "./whole.ts";

/** Does nothing if the move has been made already. */
function moveBetween(from: string, to: string, path: BytePath): void {
  if (!exists(below(from, path)) || exists(below(to, path))) return;
  mkdirSync(below(to, parentOf(path)), { recursive: true, mode: 0o700 });
  openUp(below(from, parentOf(path)));
  moveEntry(below(from, path), below(to, path));
}

/** Moves all the entries out of the checkout or none. Another user's directory cannot be moved, nor can a mount. */
async function trySplit(paths: SnapshotPaths, snapshot: Snapshot, entries: SavedEntry[]): Promise<boolean> {
  const yieldIfDue = yielder();
  try {
    for (const entry of entries) {
      moveBetween(paths.checkout, homeOf(paths, snapshot, entry), entry.path);
      await yieldIfDue();
    }
    return true;
  } catch (error) {
    if (!errnoOf(error)) throw error;
    for (const entry of entries) moveBetween(homeOf(paths, snapshot, entry), paths.checkout, entry.path);
    return false;
  }
}

/** Takes what is set aside out of the git directory and the checkout, so that both can be deleted. */
export async function setAside(ctx: Context, row: Row, snapshot: Snapshot): Promise<void> {
  const paths = pathsOfSnapshot(row, snapshot);
  const writer = new TreeWriter(paths.git);
  for (const { path } of listSetAside(ctx, snapshot, "git")) {
    if (exists(below(row.gitDir, path)) && !exists(below(paths.git, path)))
      await writer.move(below(row.gitDir, path), path);
  }
  await writer.flushCopies();

  if (snapshot.layout !== "split") return;
  const entries = listSetAside(ctx, snapshot, "tree");
  const isWhole = isSubvolume(paths.checkout) && !exists(paths.tree);
  if (isWhole) await keepWhole(ctx, row, snapshot, "whole");
  else if (!(await trySplit(paths, snapshot, entries))) await keepWhole(ctx, row, snapshot, "unsplittable");
}

/**
 * Puts all that was set aside into a checkout and its git directory, in the place of what is there.
 * It has the directories `inPlace` already.
 */
export async function bringBack(
  ctx: Context,
  row: Row,
  snapshot: Snapshot,
  tree: string,
  inPlace: readonly BytePath[] = [],
): Promise<void> {
  const paths = pathsOfSnapshot(row, snapshot);
  const writers = { tree: new TreeWriter(tree), git: new TreeWriter(row.gitDir) };
  const yieldIfDue = yielder();
  for (const entry of ctx.registry.saved.entries(snapshot, ...MOVED_KINDS)) {
    const { location, path, kind, mode } = entry;
    const [home, writer] = [homeOf(paths, snapshot, entry), writers[location]];
    if (location === "tree" && inPlace.includes(path)) setMode(below(tree, path), mode);
    else if (exists(below(home, path))) {
      openUp(below(home, parentOf(path)));
      // A shared file is copied, so that no checkout can ever write to it.
      await (home === paths.shared
        ? writer.copy(below(home, path), path)
        : writer.move(below(home, path), path));
      setMode(below(writer.root, path), mode);
    } else if (kind !== "cache" && !exists(below(writer.root, path))) {
      ctx.warnings.push(`${toText(path)} was set aside in ${paths.directory}, but is no longer there.`);
    }
    await yieldIfDue();
  }
  for (const writer of Object.values(writers)) await writer.flushCopies();
}
