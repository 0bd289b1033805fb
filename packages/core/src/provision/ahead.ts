// A spare gets its own copy of the large included directories, so that a create need only check them:
// 1. In the background, each is listed in the source, and then copied. A note beside the spare's tree keeps the
//    listing.
// 2. At the create, the source is listed again, and renew.ts copies what differs between the two listings.
// Small directories and loose files, which is where secrets are, are never copied ahead.

import type { Budget } from "../capacity/budget.ts";
import { type Context, worktreeGit } from "../context.ts";
import { treeIn } from "../directories.ts";
import type { Repository } from "../git/repository.ts";
import { listTracked } from "../git/status.ts";
import { MiB } from "../protocol/bytes.ts";
import type { Row } from "../registry/records.ts";
import { ancestorsOf, type BytePath, isWithin, parentOf } from "../system/byte-path.ts";
import type { Listing } from "../system/listing.ts";
import { waitForAll } from "../system/tasks.ts";
import { TreeView } from "../system/tree-view.ts";
import { deleteTree } from "../system/trees.ts";
import { awaitNextTick } from "../system/volume-clock.ts";
import { Copier, type Suspects } from "./copier.ts";
import { listDirectories } from "./directory.ts";
import { readNote, renewCopies, writeNote } from "./renew.ts";
import { selectProvisioned } from "./select.ts";

/** A directory is large if it reaches either of these. */
const LARGE = { entries: 200, bytes: 16 * MiB };

/** What a spare holds besides its commit's files. */
export interface Ahead {
  sourceRoot: string;
  bytes: number;
  /** The directories that were copied. */
  paths: BytePath[];
  /** The directories that were made to hold them. */
  parents: BytePath[];
}

async function listLarge(ctx: Context, repo: Repository): Promise<Map<BytePath, Listing>> {
  const source = new TreeView(repo.sourceRoot);
  const directories = source.subdirectoriesAmong((await selectProvisioned(ctx, repo)).paths);
  const all = [...(await listDirectories(ctx, source, directories))];
  return new Map(all.filter(([, { entries, bytes }]) => entries >= LARGE.entries || bytes >= LARGE.bytes));
}

/** Whether `copyAhead` would find anything to copy. It walks the included directories. */
export async function wantsCopyAhead(ctx: Context, repo: Repository): Promise<boolean> {
  return (await listLarge(ctx, repo)).size > 0;
}

/** Whether the spare in `directory` has just what `copyAhead` would give it now. It walks the source, not the spare. */
export async function isAheadCurrent(
  ctx: Context,
  repo: Repository,
  directory: string,
  ahead: Ahead | undefined,
): Promise<boolean> {
  if (ahead && ahead.sourceRoot !== repo.sourceRoot) return false;
  const [large, copied] = [await listLarge(ctx, repo), new Set(ahead?.paths)];
  const view = new TreeView(treeIn(directory));
  function isCurrent([path, { text }]: [BytePath, Listing]): boolean {
    if (copied.has(path)) return readNote(view.root, path)?.listing.equals(text) === true;
    // It was rightly left out if the spare's commit has something in its way.
    const above = [...ancestorsOf([path])];
    return view.stat(path) !== undefined || above.some((at) => view.stat(at)?.isDirectory() === false);
  }
  return [...copied].every((path) => large.has(path)) && [...large].every(isCurrent);
}

/** Step 1, for the spare in `directory`. `previous` is what it holds already. Undefined if it ends up with nothing. */
export async function copyAhead(
  ctx: Context,
  { repo, root }: { repo: Repository; root: string },
  directory: string,
  budget: Budget,
  previous?: Ahead,
): Promise<Ahead | undefined> {
  const [tree, large] = [treeIn(directory), await listLarge(ctx, repo)];
  // A write in the same tick as the listing might leave a file's stamp as it is, so it must not come after the copy.
  if (large.size > 0) await awaitNextTick(directory);
  const copier = new Copier(ctx, repo.sourceRoot, tree, budget);
  const kept = await renewCopies(ctx, root, copier, previous?.paths ?? [], large);
  const lacking = [...large].filter(([path]) => !kept.has(path) && copier.makeRoomFor(path));
  const held = new Map([...kept, ...(await copier.copyDirectories(new Map(lacking)))]);
  let bytes = 0;
  for (const [path, listing] of large) {
    const suspects = held.get(path);
    if (!suspects) continue;
    writeNote(tree, path, { listing: listing.text, suspects });
    bytes += listing.bytes;
  }
  const made = new Set([...(previous?.parents ?? []), ...copier.madeParents]);
  const parents = [...ancestorsOf(held.keys())].filter((path) => made.has(path));
  return held.size > 0 ? { sourceRoot: repo.sourceRoot, bytes, paths: [...held.keys()], parents } : undefined;
}

/** Deletes all at or below `path` but the `tracked` files. `above` has the directories that hold those. */
async function deleteUntracked(
  view: TreeView,
  path: BytePath,
  tracked: ReadonlySet<BytePath>,
  above: ReadonlySet<BytePath>,
): Promise<void> {
  if (tracked.has(path) || !view.stat(path)) return;
  if (!above.has(path) || !view.isDirectory(path)) return deleteTree(view.at(path));
  for (const child of await view.children(path)) await deleteUntracked(view, child, tracked, above);
}

/**
 * Step 2. Of the directories that were copied ahead, those that are `wanted` are made equal to the source's, and the
 * rest are taken out.
 */
export async function takeOverAhead(
  ctx: Context,
  row: Row,
  copier: Copier,
  ahead: Ahead,
  wanted: readonly BytePath[],
): Promise<Suspects> {
  const selected = new Set(ahead.sourceRoot === row.sourceRoot ? wanted : []);
  const [view, made] = [new TreeView(copier.copy.root), new Set([...ahead.paths, ...ahead.parents])];
  const topmost = [...made].filter((path) => !isWithin(made, parentOf(path)));
  const [listings, trackedPaths] = await waitForAll([
    listDirectories(
      ctx,
      copier.source,
      ahead.paths.filter((path) => selected.has(path)),
    ),
    listTracked(worktreeGit(ctx, row, view.root), topmost),
  ]);
  // The spare may since have moved to a commit that tracks files there.
  const [tracked, above] = [new Set(trackedPaths), ancestorsOf(trackedPaths)];
  const isOurs = (path: BytePath): boolean => !tracked.has(path) && !above.has(path);
  for (const path of ahead.paths) if (!isOurs(path)) await deleteUntracked(view, path, tracked, above);
  for (const path of ahead.parents) if (isOurs(path)) copier.madeParents.add(path);
  return renewCopies(ctx, row.root, copier, ahead.paths.filter(isOurs), listings);
}

/** For a checkout that is not to be provisioned, but was made from a spare that had been. It needs its index. */
export async function discardAhead(
  ctx: Context,
  row: Row,
  tree: string,
  ahead: Ahead,
  budget: Budget,
): Promise<void> {
  await takeOverAhead(ctx, row, new Copier(ctx, ahead.sourceRoot, tree, budget), ahead, []);
}
