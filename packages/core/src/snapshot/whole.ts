// On Btrfs a checkout is a subvolume, and nothing can be renamed from it into the next one: a restore would have
// to clone every file that was set aside. But there the tracked files cost next to no space. So such a checkout
// stays whole for as long as caches do, and a restore puts the subvolume itself back.
// On any volume, a checkout that cannot be split without loss stays whole until its snapshot ends.

import { constants, rmSync, utimesSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { installIndex } from "../checkout/checkout.ts";
import { type Context, worktreeGit } from "../context.ts";
import { indexIn } from "../directories.ts";
import { readIntoIndex } from "../git/read-tree.ts";
import { writeGitFile } from "../git/registration.ts";
import type { Pristine, Row } from "../registry/records.ts";
import type { SavedEntry } from "../registry/saved.ts";
import type { Snapshot } from "../registry/snapshots.ts";
import { below } from "../system/byte-path.ts";
import { exists, isSpecial } from "../system/files.ts";
import { findProcessesIn, findWorkingDirectories } from "../system/processes.ts";
import { TreeView } from "../system/tree-view.ts";
import { TreeWriter } from "../system/tree-writer.ts";
import { findWritten, flushEntry, flushTree, measure, moveEntry } from "../system/trees.ts";
import { hasSetAside, homeOf, pathsOfSnapshot } from "./directory.ts";
import { pristineIndexOf } from "./examine.ts";
import { type Manifest, readCaptureTime, readManifest } from "./manifest.ts";

/** An unsplittable checkout keeps its caches too, since setup could not rebuild them without touching the rest. */
export function setLayout(ctx: Context, snapshot: Snapshot, layout: Snapshot["layout"]): void {
  const { saved, snapshots } = ctx.registry;
  for (const entry of layout === "unsplittable" ? saved.entries(snapshot, "cache") : [])
    saved.changeKind(snapshot, { ...entry, kind: "aside" });
  snapshots.update(snapshot.id, { layout, isTidy: false });
}

/** Puts on record that a checkout stays whole, and keeps the index that goes with it. */
export async function keepWhole(
  ctx: Context,
  row: Row,
  snapshot: Snapshot,
  layout: "whole" | "unsplittable",
): Promise<void> {
  const { checkout, index, temporary } = pathsOfSnapshot(row, snapshot);
  const pristineIndex = pristineIndexOf(row, readManifest(ctx, row, snapshot).base.since ?? 0);
  // A checkout with nothing set aside and nobody in it is about to be deleted, and so needs no index.
  const mayStay =
    hasSetAside(ctx, snapshot) || layout === "unsplittable" || findWorkingDirectories(checkout).length > 0;
  if (mayStay && exists(pristineIndex)) {
    await copyFile(pristineIndex, temporary, constants.COPYFILE_FICLONE);
    await flushEntry(temporary);
    moveEntry(temporary, index);
  }
  ctx.registry.transaction(() => setLayout(ctx, snapshot, layout));
}

/**
 * Copies these entries out of a whole checkout, so that it can be deleted. Returns false if that would lose
 * something: what a copy cannot keep, or a change that was made, or may yet be made, after the snapshot.
 */
export async function tryCopyOut(
  ctx: Context,
  row: Row,
  snapshot: Snapshot,
  entries: SavedEntry[],
): Promise<boolean> {
  const paths = pathsOfSnapshot(row, snapshot);
  const capturedAt = readCaptureTime(ctx, row, snapshot);
  if (!(await isUntouched(ctx, snapshot, paths.checkout, capturedAt))) return false;
  const present = entries.filter(({ path }) => exists(below(paths.checkout, path)));
  for (const { path } of present) if (!(await measure(below(paths.checkout, path))).isCopyable) return false;
  for (const entry of present) {
    const home = homeOf(paths, { ...snapshot, layout: "split" }, entry);
    await new TreeWriter(home).copy(below(paths.checkout, entry.path), entry.path);
  }
  if (present.length > 0) await flushTree(paths.directory);
  return true;
}

async function isUntouched(
  ctx: Context,
  snapshot: Snapshot,
  checkout: string,
  since: number,
): Promise<boolean> {
  if ((await findProcessesIn(checkout)).length > 0) return false;
  // This shows a directory that was moved or deleted, whose files look as old as ever.
  if ((await measure(checkout)).lastChangeMs >= since) return false;
  const caches = [...ctx.registry.saved.entries(snapshot, "cache")].map(({ path }) => path);
  return (await findWritten(checkout, since, caches)).length === 0;
}

/** Whether a restore can put the kept checkout back. It cannot once someone has deleted a cache from it. */
export function canReuseWhole(ctx: Context, row: Row, snapshot: Snapshot): boolean {
  const { checkout, index } = pathsOfSnapshot(row, snapshot);
  if (snapshot.layout === "split" || !exists(checkout)) return false;
  // Without its index, every file would count as changed at the next removal.
  if (snapshot.layout === "whole" && !exists(index) && !hasSetAside(ctx, snapshot)) return false;
  const view = new TreeView(checkout);
  return [...ctx.registry.saved.entries(snapshot, "cache")].every(({ path }) => view.stat(path));
}

/** Joins the kept checkout to its new git directory. It stays where it is, so that a restore can still be undone. */
export async function attachWhole(
  ctx: Context,
  row: Row,
  snapshot: Snapshot,
  { base }: Manifest,
  scratchDir: string,
): Promise<Pristine> {
  const { checkout, index } = pathsOfSnapshot(row, snapshot);
  const view = new TreeView(checkout);
  if (!view.isDirectory(".git")) writeGitFile(checkout, row.gitDir);
  // The removal has said that sockets and pipes are dropped, and a stale one would keep its server from starting.
  for (const { location, path } of ctx.registry.saved.entries(snapshot, "absent")) {
    const stats = location === "tree" ? view.stat(path) : undefined;
    if (stats && isSpecial(stats)) rmSync(view.at(path));
  }
  const [copy, since] = [indexIn(scratchDir), exists(index) ? (base.since ?? 0) : 0];
  if (exists(index)) await copyFile(index, copy, constants.COPYFILE_FICLONE);
  else await readIntoIndex(worktreeGit(ctx, row, checkout).with({ indexFile: copy }), base.commit);
  utimesSync(copy, since / 1000, Math.floor(since) / 1000);
  await installIndex(copy, row.gitDir);
  return { ...base, since };
}
