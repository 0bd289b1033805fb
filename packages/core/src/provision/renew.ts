// Bringing a directory that was copied ahead up to date with the source.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Context } from "../context.ts";
import { newScratchPath, openScratch, trashOrDelete, treeIn } from "../directories.ts";
import { errnoOf } from "../errors.ts";
import { type BytePath, bufferOf } from "../system/byte-path.ts";
import { exists, statOf } from "../system/files.ts";
import type { Listing } from "../system/listing.ts";
import { TreeView } from "../system/tree-view.ts";
import { deleteEmptyParents, deleteTree, moveEntry } from "../system/trees.ts";
import type { Copier, Suspects } from "./copier.ts";
import { findDifferences, type Listings, patchDirectory } from "./directory.ts";

/** A patch goes file by file, so once a quarter of the entries and this many have changed, a new copy is quicker. */
const MIN_CHANGES_TO_REPLACE = 500;

/** What is known of one directory that was copied ahead. */
interface Note {
  /** The source, just before it was copied. */
  listing: Buffer;
  /** The entries to redirect, once the checkout's path is known. */
  suspects: BytePath[];
}

function noteFile(tree: string, path: BytePath): string {
  return join(dirname(tree), `included-${createHash("sha1").update(path).digest("hex")}`);
}

/** The file is one line of JSON, and then the listing's text. */
export function writeNote(tree: string, path: BytePath, { listing, suspects }: Note): void {
  writeFileSync(noteFile(tree, path), Buffer.concat([bufferOf(`${JSON.stringify(suspects)}\n`), listing]));
}

/** Undefined if the note was deleted, or was cut short by a power cut. */
export function readNote(tree: string, path: BytePath): Note | undefined {
  const bytes = exists(noteFile(tree, path)) ? readFileSync(noteFile(tree, path)) : undefined;
  const end = bytes?.indexOf("\n") ?? -1;
  if (!bytes || end < 0) return undefined;
  return { suspects: JSON.parse(bytes.toString("latin1", 0, end)), listing: bytes.subarray(end + 1) };
}

/** Takes a directory out of a tree, with the directories above it that this leaves empty. */
async function discardDirectory(ctx: Context, root: string, tree: string, path: BytePath): Promise<void> {
  const view = new TreeView(tree);
  if (!view.isDirectory(path)) return;
  const trash = openScratch(ctx, newScratchPath(root, "trash"));
  try {
    moveEntry(view.at(path), treeIn(trash));
  } catch (error) {
    // Nothing can be renamed out of a Btrfs subvolume.
    if (errnoOf(error) !== "EXDEV") throw error;
    await deleteTree(view.at(path));
  } finally {
    await trashOrDelete(ctx, trash);
  }
  deleteEmptyParents(tree, path);
}

/** Patches a copy to match a new listing of the source. Returns its suspects, or undefined if it must be replaced. */
async function patch(
  ctx: Context,
  copier: Copier,
  path: BytePath,
  listing: Listing | undefined,
): Promise<BytePath[] | undefined> {
  const note = readNote(copier.copy.root, path);
  if (!listing || !note || !new TreeView(copier.copy.root).isDirectory(path)) return undefined;
  const differences = await findDifferences(path, note.listing, listing.text);
  if (differences.length === 0) return note.suspects;
  const changed = differences.flatMap((difference) => [...difference.changed]);
  if (changed.length > Math.max(MIN_CHANGES_TO_REPLACE, listing.entries / 4)) return undefined;
  await copier.requireSpace(
    changed.reduce((sum, { path }) => sum + (statOf(copier.source.at(path))?.size ?? 0), 0),
  );
  const written = await patchDirectory(ctx, copier, differences);
  return [...new Set([...note.suspects, ...(await copier.redirector.findSuspects(path, [written]))])];
}

/** Patches each directory that `listings` still has, and discards the rest. */
export async function renewCopies(
  ctx: Context,
  root: string,
  copier: Copier,
  paths: BytePath[],
  listings: Listings,
): Promise<Suspects> {
  const kept = new Map<BytePath, BytePath[]>();
  for (const path of paths) {
    const suspects = await patch(ctx, copier, path, listings.get(path));
    if (suspects) kept.set(path, suspects);
    else await discardDirectory(ctx, root, copier.copy.root, path);
  }
  return kept;
}
