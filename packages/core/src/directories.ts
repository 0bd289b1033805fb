import { randomUUID } from "node:crypto";
import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Context } from "./context.ts";
import type { Row } from "./registry/records.ts";
import type { ScratchRow } from "./registry/scratch.ts";
import { exists } from "./system/files.ts";
import { deleteEntry, deleteTree } from "./system/trees.ts";

// Our own directories under a root. Each is on record before it exists: as scratch, in an intent, as a prepared
// checkout or as a snapshot's. So cleanup finds what a crash has left, and never deletes anything else.

/** The one directory under a root that stock OpenClaw's cleanup leaves alone. */
export function workDirectory(root: string): string {
  return join(root, ".templates");
}

/** False when the volume is not mounted, or the whole root was deleted. */
export function rootIsPresent(row: Row): boolean {
  return exists(workDirectory(row.root));
}

export function newScratchPath(root: string, label: string): string {
  return join(workDirectory(root), `${label}-${randomUUID().slice(0, 13)}`);
}

/** Where a directory of ours holds a checkout that is not at a worktree's path. */
export function treeIn(directory: string): string {
  return join(directory, "tree");
}

/** Where it holds the index that goes with that checkout. */
export function indexIn(directory: string): string {
  return join(directory, "index");
}

export function makePrivateDirectory(path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  mkdirSync(path, 0o700);
}

/** Makes a directory that becomes trash if this process dies. */
export function openScratch(ctx: Context, path: string): string {
  ctx.registry.scratch.hold(path);
  makePrivateDirectory(path);
  return path;
}

/** Leaves a directory for the background to delete. */
export function markAsTrash(ctx: Context, path: string): void {
  ctx.registry.scratch.markAsTrash(path);
  ctx.requestBackground();
}

/** Marks a directory as trash. If the disk is too full to put that on record, deletes it at once. */
export async function trashOrDelete(ctx: Context, path: string): Promise<void> {
  try {
    markAsTrash(ctx, path);
  } catch {
    await deleteTree(path);
  }
}

/**
 * Gives `work` a private directory for a few small files. This writes nothing to the registry, so calls that only
 * read can use it too.
 */
export async function withTemporary<T>(ctx: Context, work: (directory: string) => Promise<T>): Promise<T> {
  const path = ctx.registry.holders.makeTemporary();
  try {
    return await work(path);
  } finally {
    await deleteEntry(path);
  }
}

/**
 * This lock is held to delete anything in one of our directories, so that two processes do not make each other
 * fail.
 */
export function withDeletionLock<T>(ctx: Context, path: string, work: () => Promise<T>): Promise<T> {
  return ctx.registry.leases.withLock(`delete ${path}`, ctx.signal, work);
}

/** Deletes a directory that is on record as scratch or trash, unless it is in use. True if a dead process left it. */
export async function deleteIfUnused(ctx: Context, { path, holder }: ScratchRow): Promise<boolean> {
  const { scratch, holders } = ctx.registry;
  // Our own scratch is in use only while it exists: a full disk can keep us from deleting its row afterwards.
  const isInUse = holder === holders.self ? exists(path) : holder && holders.isAlive(holder);
  if (isInUse) return false;
  return withDeletionLock(ctx, path, async () => {
    // Its holder may have put it to use, and then exited, since we read the list.
    if (scratch.get(path)?.holder !== holder) return false;
    await deleteTree(path);
    scratch.forget(path);
    return holder !== null && holder !== holders.self;
  });
}

/** Deletes trash, and the scratch of dead processes. Returns how many of the latter it found. */
export async function deleteTrash(
  ctx: Context,
  onFailure: (error: unknown) => void = () => {},
): Promise<number> {
  let orphans = await ctx.registry.holders.deleteDead();
  for (const directory of ctx.registry.scratch.all())
    if (await deleteIfUnused(ctx, directory).catch(onFailure)) orphans++;
  return orphans;
}
