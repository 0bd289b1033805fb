import { randomUUID } from "node:crypto";
import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Context } from "./context.ts";
import type { Row } from "./registry/records.ts";
import type { ScratchRow } from "./registry/scratch.ts";
import { exists } from "./system/files.ts";
import { deleteEntry, deleteTree } from "./system/trees.ts";

// An area is a directory of ours. It is always on record: as scratch, in an intent, or as a prepared checkout.

/** The one directory under a root that stock OpenClaw's cleanup leaves alone. */
export function workDirectory(root: string): string {
  return join(root, ".templates");
}

export function rootOf(row: Pick<Row, "path">): string {
  return dirname(dirname(row.path));
}

/** False when the volume is not mounted, or the whole root was deleted. */
export function rootIsPresent(row: Row): boolean {
  return exists(workDirectory(rootOf(row)));
}

export function newAreaPath(root: string, label: string): string {
  return join(workDirectory(root), `${label}-${randomUUID().slice(0, 13)}`);
}

export function treeIn(area: string): string {
  return join(area, "tree");
}

export function indexIn(area: string): string {
  return join(area, "index");
}

export function makeArea(path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  mkdirSync(path, 0o700);
}

export function openScratch(ctx: Context, path: string): string {
  ctx.registry.scratch.hold(path);
  makeArea(path);
  return path;
}

/** Leaves an area for the background to delete. */
export function trash(ctx: Context, path: string): void {
  ctx.registry.scratch.markAsTrash(path);
  ctx.requestBackground();
}

/** The same, but if the disk is too full to put that on record, it frees the space at once. */
export async function discard(ctx: Context, path: string): Promise<void> {
  try {
    trash(ctx, path);
  } catch {
    await deleteTree(path);
  }
}

/** A private directory for a few small files. */
export async function withTemporary<T>(ctx: Context, work: (directory: string) => Promise<T>): Promise<T> {
  const path = openScratch(ctx, join(ctx.stateDir, "state", `worktrees-tmp-${randomUUID()}`));
  try {
    return await work(path);
  } finally {
    await deleteEntry(path);
    ctx.registry.scratch.forget(path);
  }
}

/** Held while something is deleted in one of our directories, so that two processes do not fail each other. */
export function withDeletionLock<T>(ctx: Context, path: string, work: () => Promise<T>): Promise<T> {
  return ctx.registry.leases.withLock(`delete ${path}`, ctx.signal, work);
}

/** Deletes a directory that is on record as scratch or trash, unless it is in use. True if it was an orphan. */
export async function sweepOne(ctx: Context, { path, holder }: ScratchRow): Promise<boolean> {
  const { scratch, holders } = ctx.registry;
  // A full disk can keep us from forgetting what we have deleted.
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
export async function sweep(ctx: Context, onFailure: (error: unknown) => void = () => {}): Promise<number> {
  let orphans = 0;
  for (const directory of ctx.registry.scratch.all())
    if (await sweepOne(ctx, directory).catch(onFailure)) orphans++;
  return orphans;
}
