// A checkpoint holds only what differs from its base. To compare two, each is spelled out in full.

import type { Context } from "../context.ts";
import { type Entry, GITLINK } from "../git/entries.ts";
import { eachFileOf } from "../git/ls-tree.ts";
import type { Git } from "../git/run.ts";
import { MOVED_KINDS, type SavedEntry, type SnapshotKey } from "../registry/saved.ts";
import { ancestorsOf, type BytePath, isWithin } from "../system/byte-path.ts";
import { yielder } from "../system/yield.ts";

/** A file or a link: as a checkout of the base has it, or as it was saved. */
export type Leaf = Entry | SavedEntry;

export interface Layout {
  leaves: Map<BytePath, Leaf>;
  /** The mode is known only of those that had changed since the checkout was made. */
  directories: Map<BytePath, number | undefined>;
  /** What was there and is not in the checkpoint, such as an ignored directory. */
  unsaved: Set<BytePath>;
}

export function isSaved(leaf: Leaf): leaf is SavedEntry {
  return "kind" in leaf;
}

/** True only if that is certain without reading either. */
export function isSameLeaf(a: Leaf, b: Leaf | undefined): boolean {
  return a.oid !== null && a.oid === b?.oid && a.mode === b.mode;
}

export async function listBase(git: Git, commit: string): Promise<Entry[]> {
  const entries: Entry[] = [];
  await eachFileOf(git, commit, { withSizes: false }, (entry) => entries.push(entry));
  return entries;
}

export async function readLayout(ctx: Context, checkpoint: SnapshotKey, base: Entry[]): Promise<Layout> {
  const layout: Layout = { leaves: new Map(), directories: new Map(), unsaved: new Set() };
  /** The base has no say at these paths, or below them. */
  const overridden = new Set<BytePath>();
  const yieldIfDue = yielder(ctx.signal);
  for (const entry of ctx.registry.saved.entries(checkpoint)) {
    const { location, path, kind, mode } = entry;
    if (location !== "tree") continue;
    if (kind === "directory") layout.directories.set(path, mode);
    else overridden.add(path);
    if (kind === "blob" || kind === "file" || kind === "link") layout.leaves.set(path, entry);
    if (MOVED_KINDS.some((moved) => moved === kind)) layout.unsaved.add(path);
    await yieldIfDue();
  }

  const directories = ancestorsOf(base.map(({ path }) => path));
  for (const entry of base) {
    if (entry.mode === GITLINK) directories.add(entry.path);
    else if (!layout.directories.has(entry.path) && !isWithin(overridden, entry.path))
      layout.leaves.set(entry.path, entry);
    await yieldIfDue();
  }
  for (const path of directories)
    if (!layout.directories.has(path) && !isWithin(overridden, path)) layout.directories.set(path, undefined);
  return layout;
}
