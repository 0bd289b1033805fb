// A spare gets its own copy of the large included directories, so that a create need only check them:
// 1. In the background, each is listed in the source, and then copied. A note beside the spare's tree keeps the
//    listing.
// 2. At the create, the source is listed again, and renew.ts copies what differs between the two listings.
// Small directories and loose files, which is where secrets are, are never copied ahead.

import type { Job } from "../checkout/checkout.ts";
import type { Context } from "../context.ts";
import { treeIn } from "../directories.ts";
import type { Repository } from "../git/repository.ts";
import { MiB } from "../protocol/bytes.ts";
import type { Ahead, Prepared } from "../registry/pools.ts";
import { ancestorsOf, type BytePath } from "../system/byte-path.ts";
import type { Listing } from "../system/listing.ts";
import { TreeView } from "../system/tree-view.ts";
import { hasAddon } from "../system/trees.ts";
import { awaitNextTick } from "../system/volume-clock.ts";
import { Copier, type Suspects } from "./copier.ts";
import { type Listings, listDirectories } from "./directory.ts";
import { readNote, renewCopies, writeNote } from "./renew.ts";
import { selectProvisioned } from "./select.ts";

/** A directory is large if it reaches either of these. */
const LARGE = { entries: 200, bytes: 16 * MiB };

/** Without the addon none counts, since only a signature can tell that nobody has touched a copy. */
export function largeAmong(listings: Listings): Listings {
  const isLarge = ({ entries, bytes }: Listing): boolean => entries >= LARGE.entries || bytes >= LARGE.bytes;
  return new Map([...listings].filter(([, listing]) => hasAddon() && isLarge(listing)));
}

/** The source's directories that are worth copying ahead. */
export async function listLarge(ctx: Context, repo: Repository): Promise<Listings> {
  const source = new TreeView(repo.sourceRoot);
  const directories = source.subdirectoriesAmong((await selectProvisioned(ctx, repo)).paths);
  return largeAmong(await listDirectories(ctx, source, directories));
}

/** Whether a spare has just what `copyAhead` would give it for these listings of the source. */
export function isAheadCurrent({ directory, ahead }: Prepared, sourceRoot: string, large: Listings): boolean {
  if (ahead && ahead.sourceRoot !== sourceRoot) return false;
  const [copied, view] = [new Set(ahead?.paths), new TreeView(treeIn(directory))];
  function isCurrent([path, { text }]: [BytePath, Listing]): boolean {
    if (copied.has(path)) return readNote(view.root, path)?.listing.equals(text) === true;
    // It was rightly left out if the spare's commit has something in its way.
    const above = [...ancestorsOf([path])];
    return view.stat(path) !== undefined || above.some((at) => view.stat(at)?.isDirectory() === false);
  }
  return [...copied].every((path) => large.has(path)) && [...large].every(isCurrent);
}

/** Step 1, for the spare in the job's directory, which holds `previous` already. Undefined if it ends up with nothing. */
export async function copyAhead(
  ctx: Context,
  { profile, budget, directory }: Job,
  large: Listings,
  previous: Ahead | undefined,
): Promise<Ahead | undefined> {
  const [tree, { sourceRoot }] = [treeIn(directory), profile.repo];
  // A write in the same tick as the listing might leave a file's stamp as it is, so it must not come after the copy.
  if (large.size > 0) await awaitNextTick(directory);
  const copier = new Copier(ctx, sourceRoot, tree, budget);
  const renewable = previous?.sourceRoot === sourceRoot ? large : new Map();
  const kept = await renewCopies(ctx, profile.root, copier, previous?.paths ?? [], renewable);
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
  return held.size > 0 ? { sourceRoot, bytes, paths: [...held.keys()], parents } : undefined;
}

/** Step 2. Of the directories that were copied ahead, those in `listings` are patched to match, and the rest go. */
export async function takeOverAhead(
  ctx: Context,
  root: string,
  copier: Copier,
  ahead: Ahead,
  listings: Listings,
): Promise<Suspects> {
  for (const path of ahead.parents) copier.madeParents.add(path);
  return renewCopies(ctx, root, copier, ahead.paths, listings);
}
