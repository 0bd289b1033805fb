// A restore must copy the included directories that a snapshot shares with others, which takes as long as an install.
// But a spare has the source's copy of them, and few files differ from that:
// 1. Once a snapshot is shared, the background compares it with the source, byte for byte, and notes what differs.
// 2. A restore checks that neither the source nor the spare's copy has changed since, and copies only those paths.

import { createHash } from "node:crypto";
import { lstatSync, type Stats, writeFileSync } from "node:fs";
import type { Job } from "../checkout/checkout.ts";
import type { Context } from "../context.ts";
import { treeIn } from "../directories.ts";
import { largeAmong } from "../provision/ahead.ts";
import { Copier } from "../provision/copier.ts";
import { listDirectories } from "../provision/directory.ts";
import { readNote, renewCopies } from "../provision/renew.ts";
import type { Ahead } from "../registry/pools.ts";
import type { Row } from "../registry/records.ts";
import type { Snapshot } from "../registry/snapshots.ts";
import { ancestorsOf, type BytePath, isWithin, parentOf } from "../system/byte-path.ts";
import { haveSameContent, permissionsOf, readIfPresent } from "../system/files.ts";
import type { Listing } from "../system/listing.ts";
import { TreeView } from "../system/tree-view.ts";
import { TreeWriter } from "../system/tree-writer.ts";
import { deleteEntry, flushEntry, measureTree, moveEntry, openUp, setMode } from "../system/trees.ts";
import { awaitNextTick } from "../system/volume-clock.ts";
import { yielder } from "../system/yield.ts";
import { pathsOfSnapshot } from "./directory.ts";

/** Past this many, copying the paths one by one is no quicker than copying the directory. */
const MAX_DIFFERING = 2000;

/** How one shared directory differs from the source's. */
interface Likeness {
  /** The hash of the source's listing at the time. */
  source: string;
  /** The topmost paths that differ, or that only one side has. */
  differing: BytePath[];
}

/** A snapshot's shared files, and the likeness of each large directory among them. */
export interface Compared {
  shared: TreeView;
  likenesses: ReadonlyMap<BytePath, Likeness>;
}

function hashOf({ text }: Listing): string {
  return createHash("sha256").update(text).digest("hex");
}

/** Undefined if there is nothing that a spare could help with. */
export function readCompared(row: Row, snapshot: Snapshot): Compared | undefined {
  const { shared, likeness } = pathsOfSnapshot(row, snapshot);
  const text = snapshot.sharedAt === null ? undefined : readIfPresent(likeness);
  return text ? { shared: new TreeView(shared), likenesses: new Map(JSON.parse(text)) } : undefined;
}

/** Tells which files need not be read: those that are hard links to ones that an earlier snapshot found equal. */
function knownEqualIn(
  earlier: Compared | undefined,
  top: BytePath,
  source: string,
): (path: BytePath, stats: Stats) => boolean {
  const likeness = earlier?.likenesses.get(top);
  if (!earlier || likeness?.source !== source) return () => false;
  const differing = new Set(likeness.differing);
  return (path, { ino, nlink }) =>
    nlink > 1 && !isWithin(differing, path) && earlier.shared.stat(path)?.ino === ino;
}

async function findDiffering(
  ctx: Context,
  [shared, source]: [TreeView, TreeView],
  top: BytePath,
  isKnownEqual: (path: BytePath, stats: Stats) => boolean,
): Promise<BytePath[]> {
  const [differing, directories]: [BytePath[], BytePath[]] = [[], [top]];
  async function isAlike(path: BytePath): Promise<boolean> {
    const ours = shared.stat(path);
    if (ours?.isFile() && isKnownEqual(path, ours)) return true;
    const theirs = source.stat(path);
    if (!ours || ours.mode !== theirs?.mode) return false;
    if (ours.isDirectory()) return directories.push(path) > 0;
    if (ours.isFile() && Math.abs(ours.mtimeMs - theirs.mtimeMs) >= 1) return false;
    return haveSameContent(shared.at(path), source.at(path));
  }
  const yieldIfDue = yielder(ctx.signal);
  // The loop also visits the directories that `isAlike` adds.
  for (const directory of directories) {
    if (differing.length > MAX_DIFFERING) break;
    for (const path of new Set([
      ...(await shared.children(directory)),
      ...(await source.children(directory)),
    ])) {
      if (!(await isAlike(path))) differing.push(path);
      await yieldIfDue();
    }
  }
  return differing;
}

/** Step 1. If the source changes meanwhile, its listing never matches again, and so the note is never used. */
export async function noteLikeness(
  ctx: Context,
  row: Row,
  snapshot: Snapshot,
  earlier: Compared | undefined,
): Promise<void> {
  const paths = pathsOfSnapshot(row, snapshot);
  const [shared, source] = [new TreeView(paths.shared), new TreeView(row.repoRoot)];
  const included = [...ctx.registry.saved.entries(snapshot, "included")].map(({ path }) => path);
  const tops = source.subdirectoriesAmong(shared.subdirectoriesAmong(included));
  const listings = largeAmong(await listDirectories(ctx, source, tops));
  await awaitNextTick(paths.directory);
  const likenesses: [BytePath, Likeness][] = [];
  for (const [top, listing] of listings) {
    const hash = hashOf(listing);
    const differing = await findDiffering(ctx, [shared, source], top, knownEqualIn(earlier, top, hash));
    if (differing.length <= MAX_DIFFERING) likenesses.push([top, { source: hash, differing }]);
  }
  if (likenesses.length === 0) return;
  writeFileSync(paths.temporary, JSON.stringify(likenesses));
  await flushEntry(paths.temporary);
  moveEntry(paths.temporary, paths.likeness);
}

/** `tops` are the directories that hold the paths. */
async function copyDiffering(
  ctx: Context,
  copier: Copier,
  shared: TreeView,
  tops: ReadonlySet<BytePath>,
  differing: BytePath[],
): Promise<void> {
  const saved = new Set(differing.filter((path) => shared.stat(path)));
  let bytes = 0;
  for (const path of saved)
    bytes += shared.isDirectory(path) ? await measureTree(shared.at(path)) : lstatSync(shared.at(path)).size;
  await copier.requireSpace(bytes);
  const [{ copy }, writer, yieldIfDue] = [copier, new TreeWriter(copier.copy.root), yielder(ctx.signal)];
  for (const path of differing) {
    openUp(copy.at(parentOf(path)));
    await (saved.has(path) ? writer.copy(shared.at(path), path) : deleteEntry(copy.at(path)));
    await yieldIfDue();
  }
  // A read-only directory was opened up for the writes.
  for (const path of ancestorsOf(differing))
    if (isWithin(tops, path)) setMode(copy.at(path), permissionsOf(lstatSync(shared.at(path))));
  await writer.flushCopies();
}

/**
 * Step 2, for a checkout that was a spare. Returns the directories that it now has just as they were saved. All others
 * that were copied ahead are taken out.
 */
export async function restoreOntoAhead(
  ctx: Context,
  { profile, budget, directory }: Job,
  ahead: Ahead,
  { shared, likenesses }: Compared,
): Promise<BytePath[]> {
  const copier = new Copier(ctx, ahead.sourceRoot, treeIn(directory), budget);
  const wanted = ahead.paths.filter((path) => likenesses.has(path) && shared.isDirectory(path));
  const listings = await listDirectories(ctx, copier.source, copier.source.subdirectoriesAmong(wanted));
  const usable = [...listings].filter(
    ([path, listing]) =>
      likenesses.get(path)?.source === hashOf(listing) &&
      readNote(copier.copy.root, path)?.listing.equals(listing.text),
  );
  const kept = [...(await renewCopies(ctx, profile.root, copier, ahead.paths, new Map(usable))).keys()];
  const differing = kept.flatMap((path) => likenesses.get(path)?.differing ?? []);
  await copyDiffering(ctx, copier, shared, new Set(kept), differing);
  return kept;
}
