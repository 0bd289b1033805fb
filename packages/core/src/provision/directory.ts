// Making a directory in a checkout equal to the one at the same path in the source.

import { lstatSync, mkdirSync, readdirSync } from "node:fs";
import { canCopyTree, copyTree } from "@openclaw/worktrees-native-clone";
import type { Context } from "../context.ts";
import { errnoOf, throwIfAborted } from "../errors.ts";
import { type BytePath, childOf } from "../system/byte-path.ts";
import { exists, permissionsOf, statOf, unlessGone } from "../system/files.ts";
import {
  entriesOf,
  type Group,
  groupsOf,
  type ListedEntry,
  type Listing,
  listTree,
} from "../system/listing.ts";
import { forEachAtOnce } from "../system/tasks.ts";
import type { TreeView } from "../system/tree-view.ts";
import { copyLeaf, deleteEntry, deleteTree, openUp, setMode } from "../system/trees.ts";
import { yielder } from "../system/yield.ts";

export const CONCURRENT_COPIES = 8;

/** The addon works on one tree with all cores. A few more fill the pauses between small ones. */
export function treesAtOnce(ctx: Context): number {
  return ctx.isBackground ? 1 : 4;
}

export interface Sides {
  source: TreeView;
  copy: TreeView;
}

/** A directory in which something has changed. */
interface Difference {
  directory: BytePath;
  /** What the source has there now. */
  entries: ListedEntry[];
  /** Those of the entries that are new or have changed. */
  changed: Set<ListedEntry>;
}

function pathOfGroup(top: BytePath, relative: BytePath): BytePath {
  return relative === "" ? top : childOf(top, relative);
}

/** The listings of several directories, by their paths. */
export type Listings = ReadonlyMap<BytePath, Listing>;

export function totalOf(listings: Listings, measure: "entries" | "bytes"): number {
  return [...listings.values()].reduce((sum, listing) => sum + listing[measure], 0);
}

/** Lists each of these directories that is still there. */
export async function listDirectories(
  ctx: Context,
  view: TreeView,
  paths: BytePath[],
): Promise<Map<BytePath, Listing>> {
  const listings = new Map<BytePath, Listing>();
  await forEachAtOnce(paths, treesAtOnce(ctx), async (path) => {
    throwIfAborted(ctx.signal);
    const listing = await unlessGone(listTree(view.at(path), { background: ctx.isBackground }));
    if (listing) listings.set(path, listing);
  });
  return listings;
}

/** Everything in the directory at `top`, one directory at a time. */
export function* eachListed(top: BytePath, { text }: Listing): Generator<ListedEntry[]> {
  for (const [relative, group] of groupsOf(text)) yield entriesOf(pathOfGroup(top, relative), group);
}

/** Compares two listings of the directory at `top`. Parents come first. */
export async function findDifferences(top: BytePath, before: Buffer, now: Buffer): Promise<Difference[]> {
  if (before.equals(now)) return [];
  const old: ReadonlyMap<BytePath, Group> = groupsOf(before);
  const differences: Difference[] = [];
  const yieldIfDue = yielder();
  for (const [relative, group] of groupsOf(now)) {
    if (old.get(relative) === group) continue;
    const directory = pathOfGroup(top, relative);
    const unchanged = new Set(entriesOf(directory, old.get(relative)).map(({ field }) => field));
    const entries = entriesOf(directory, group);
    const changed = new Set(entries.filter(({ field }) => !unchanged.has(field)));
    differences.push({ directory, entries, changed });
    await yieldIfDue();
  }
  return differences;
}

/**
 * It goes by what the copy really holds, and not by the old listing, since a file may have come or gone between that
 * listing and the copying. Returns the entries that it wrote.
 */
async function patchOne(
  ctx: Context,
  { source, copy }: Sides,
  difference: Difference,
): Promise<ListedEntry[]> {
  const { directory, entries, changed } = difference;
  const place = copy.at(directory);
  if (!statOf(place)?.isDirectory()) {
    await deleteEntry(place);
    mkdirSync(place, 0o700);
  }
  openUp(place);
  const current = new Set(entries.filter((entry) => !changed.has(entry)).map(({ path }) => path));
  for (const name of readdirSync(place, "latin1"))
    if (!current.has(childOf(directory, name))) await deleteEntry(copy.at(childOf(directory, name)));

  const lacking = entries.filter(({ path }) => !exists(copy.at(path)));
  await forEachAtOnce(lacking, CONCURRENT_COPIES, async ({ path, kind }) => {
    throwIfAborted(ctx.signal);
    if (kind === "directory") return mkdirSync(copy.at(path), 0o700);
    const stats = statOf(source.at(path));
    if (stats?.isFile() || stats?.isSymbolicLink())
      await unlessGone(copyLeaf(source.at(path), copy.at(path), stats));
  });
  setMode(place, permissionsOf(statOf(source.at(directory)) ?? lstatSync(place)));
  return lacking;
}

/** Returns the entries that it wrote. */
export async function patchDirectory(
  ctx: Context,
  sides: Sides,
  differences: Difference[],
): Promise<ListedEntry[]> {
  const written: ListedEntry[][] = [];
  const yieldIfDue = yielder(ctx.signal);
  for (const difference of differences) {
    written.push(await patchOne(ctx, sides, difference));
    await yieldIfDue();
  }
  return written.flat();
}

/** The copy must not exist yet, and its parent must. */
export async function copyDirectory(
  ctx: Context,
  sides: Sides,
  path: BytePath,
  listing: Listing,
): Promise<void> {
  if (canCopyTree()) {
    try {
      await copyTree(sides.source.at(path), sides.copy.at(path), { background: ctx.isBackground });
      return;
    } catch (error) {
      // The addon gives up when a file is deleted or replaced under it, as in the cache of a running server.
      if (!["ENOENT", "EBUSY"].includes(errnoOf(error) ?? "")) throw error;
      await deleteTree(sides.copy.at(path));
    }
  }
  await patchDirectory(ctx, sides, await findDifferences(path, Buffer.alloc(0), listing.text));
}
