// Both directions run after the point of no return, and can be run again after a crash at any moment.

import { chmodSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Context } from "../context.ts";
import type { Row } from "../registry/records.ts";
import { MOVED_KINDS } from "../registry/saved.ts";
import type { Snapshot } from "../registry/snapshots.ts";
import { type BytePath, below, parentOf, toText } from "../system/byte-path.ts";
import { exists, statOf } from "../system/files.ts";
import { findProcessesIn } from "../system/processes.ts";
import {
  copyWhole,
  deleteEntry,
  deleteTree,
  findWritten,
  flushTree,
  openUp,
  transfer,
} from "../system/trees.ts";
import { yielder } from "../system/yield.ts";
import { pathsOfSnapshot, placeOf } from "./directory.ts";
import { readManifest } from "./manifest.ts";
import { listTreePaths, trimTree } from "./tidy.ts";

/** How often a restore goes back for what a shell in the removed checkout has written meanwhile. */
const LATE_ROUNDS = 3;

/**
 * Moves the entries that are to be set aside into the snapshot's directory, before the git directory is deleted.
 * Those of the checkout are there already when `tree` is the snapshot's own.
 */
export async function setAside(ctx: Context, row: Row, snapshot: Snapshot, tree: string): Promise<void> {
  const paths = pathsOfSnapshot(row, snapshot);
  let hasCopied = false;
  for (const entry of ctx.registry.saved.entries(snapshot, ...MOVED_KINDS)) {
    const home = entry.location === "tree" ? tree : row.gitDir;
    const [from, to] = [below(home, entry.path), placeOf(paths, entry)];
    if (home === paths.tree || !exists(from) || exists(to)) continue;
    mkdirSync(below(paths[entry.location], parentOf(entry.path)), { recursive: true, mode: 0o700 });
    openUp(below(home, parentOf(entry.path)));
    if (await transfer(from, to, join(paths.directory, "copy"))) hasCopied = true;
  }
  if (hasCopied) await flushTree(paths.directory);
}

/** Makes a path a real directory that we can write in, so that no write below it passes through a link. */
async function makeDirectory(root: string, path: BytePath): Promise<void> {
  if (path !== "") await makeDirectory(root, parentOf(path));
  const stats = statOf(below(root, path));
  if (stats?.isDirectory()) return openUp(below(root, path), stats);
  await deleteEntry(below(root, path));
  mkdirSync(below(root, path));
}

/** Puts `from` in the place of whatever is at a path. Returns true if it made a copy, and so `from` stays. */
async function replace(
  from: Buffer,
  root: string,
  path: BytePath,
  { mustCopy = false } = {},
): Promise<boolean> {
  const [to, temporary] = [below(root, path), join(root, ".openclaw-restoring")];
  await makeDirectory(root, parentOf(path));
  if (exists(to)) await deleteTree(to);
  if (!mustCopy) return transfer(from, to, temporary);
  await copyWhole(from, to, temporary);
  return true;
}

/** Brings back the files that were written in the removed checkout after its snapshot was taken. */
async function bringBackLateWrites(ctx: Context, row: Row, snapshot: Snapshot, tree: string): Promise<void> {
  const removed = pathsOfSnapshot(row, snapshot).tree;
  const { capturedAt } = readManifest(ctx, row, snapshot);
  if (capturedAt === undefined) return;
  const skip = listTreePaths(ctx, snapshot, ...MOVED_KINDS, "dropped");
  for (let round = 1; round <= LATE_ROUNDS && exists(removed); round++) {
    for (const path of await findWritten(removed, capturedAt, skip)) {
      if (await replace(below(removed, path), tree, path)) {
        await flushTree(tree);
        await deleteEntry(below(removed, path));
      }
    }
    if ((await findProcessesIn(removed)).length === 0) return;
    // A shell still stands there. Once its directory is gone, its writes fail and are no longer lost.
    const stillThere = skip.filter((path) => exists(below(removed, path)));
    await trimTree(removed, stillThere, capturedAt);
  }
}

/** Puts all that was set aside into a checkout and its git directory, in the place of what is there. */
export async function bringBack(ctx: Context, row: Row, snapshot: Snapshot, tree: string): Promise<void> {
  const paths = pathsOfSnapshot(row, snapshot);
  const homesWithCopies = new Set<string>();
  const yieldIfDue = yielder();
  for (const entry of ctx.registry.saved.entries(snapshot, ...MOVED_KINDS, "shared")) {
    const { location, path, kind, mode } = entry;
    const [from, home] = [placeOf(paths, entry), location === "tree" ? tree : row.gitDir];
    const stats = statOf(from);
    if (stats) {
      if (kind !== "shared") openUp(below(paths[location], parentOf(path)));
      if (await replace(from, home, path, { mustCopy: kind === "shared" })) homesWithCopies.add(home);
      if (!stats.isSymbolicLink()) chmodSync(below(home, path), mode);
    } else if (kind !== "cache" && !exists(below(home, path))) {
      ctx.warnings.push(`${toText(path)} was set aside in ${paths.directory}, but is no longer there.`);
    }
    await yieldIfDue();
  }
  for (const home of homesWithCopies) await flushTree(home);
  await bringBackLateWrites(ctx, row, snapshot, tree);
}
