// A process that we could not see, or a shell that was idle, can still write in a removed checkout after its
// snapshot was taken. So no file that was written since then is deleted, and a restore brings those back too.

import { lstatSync, mkdirSync, renameSync, rmdirSync } from "node:fs";
import { join } from "node:path";
import type { Context } from "../context.ts";
import { errnoOf } from "../errors.ts";
import type { Row } from "../registry/records.ts";
import type { Snapshot } from "../registry/snapshots.ts";
import { type BytePath, below, childOf, nameOf, toText } from "../system/byte-path.ts";
import { exists, haveSameContent } from "../system/files.ts";
import { findWorkingDirectories } from "../system/processes.ts";
import { TreeView } from "../system/tree-view.ts";
import { TreeWriter } from "../system/tree-writer.ts";
import { deleteTree, findWritten, moveEntry } from "../system/trees.ts";
import { pathsOfSnapshot } from "./directory.ts";
import { readCaptureTime } from "./manifest.ts";

/** A tree of a snapshot that is no longer needed, except for the files that were written in it since a time. */
export interface Leftover {
  root: string;
  since: number;
}

export function listLeftovers(ctx: Context, row: Row, snapshot: Snapshot): Leftover[] {
  const { checkout, included } = pathsOfSnapshot(row, snapshot);
  const capturedAt = readCaptureTime(ctx, row, snapshot);
  const leftovers = [{ root: checkout, since: capturedAt }];
  if (snapshot.sharedAt !== null) leftovers.push({ root: included, since: snapshot.sharedAt });
  return leftovers.filter(({ root }) => exists(root));
}

/** Puts a new directory with the same contents in the place of one, without the files that are saved. */
async function replaceDirectory({ root, since }: Leftover, path: BytePath, temporary: string): Promise<void> {
  const view = new TreeView(root);
  if (!view.isDirectory(path)) return;
  mkdirSync(temporary, { recursive: true });
  try {
    for (const child of await view.children(path)) {
      // A move would make a file look newly written.
      if (!view.isDirectory(child)) await deleteTree(view.at(child), { keepWrittenSince: since });
      if (exists(view.at(child))) moveEntry(view.at(child), below(temporary, nameOf(child)));
    }
    renameSync(temporary, view.at(path));
  } finally {
    if (exists(temporary)) {
      for (const name of await new TreeView(temporary).children(""))
        moveEntry(below(temporary, name), view.at(childOf(path, name)));
      rmdirSync(temporary);
    }
  }
}

/**
 * Deletes the directories that shells are sitting in. Their next write then fails, as it would after
 * `git worktree remove`, and does not go where nobody looks. Where that cannot be done, late writes still come back.
 */
export async function shutOutShells(ctx: Context, row: Row, snapshot: Snapshot): Promise<void> {
  const [leftover] = snapshot.layout === "split" ? listLeftovers(ctx, row, snapshot) : [];
  if (!leftover) return;
  for (const path of findWorkingDirectories(leftover.root)) {
    await replaceDirectory(leftover, path, join(leftover.root, "..", "next")).catch((error) => {
      if (!errnoOf(error)) throw error;
    });
  }
}

export interface LateWrite extends Leftover {
  path: BytePath;
}

export async function findLateWrites(ctx: Context, row: Row, snapshot: Snapshot): Promise<LateWrite[]> {
  const dropped = [...ctx.registry.saved.entries(snapshot, "dropped")].map(({ path }) => path);
  const found: LateWrite[] = [];
  for (const { root, since } of listLeftovers(ctx, row, snapshot)) {
    for (const path of await findWritten(root, since, [".git", ...dropped]))
      found.push({ root, since, path });
  }
  return found;
}

async function bringBackOne(
  ctx: Context,
  { root, since, path }: LateWrite,
  writer: TreeWriter,
): Promise<void> {
  const [late, saved] = [below(root, path), below(writer.root, path)];
  // A file that was made anew may lack what the saved one has, as after `echo >> file`. So both are kept.
  const isRival = lstatSync(late).birthtimeMs >= since && exists(saved);
  if (!isRival) return writer.move(late, path);
  if (await haveSameContent(late, saved)) return;
  await writer.move(late, `${path}.after-removal`);
  ctx.warnings.push(
    `Another ${toText(path)} was made after the removal. It is now ${toText(path)}.after-removal.`,
  );
}

export async function bringBackLateWrites(
  ctx: Context,
  lateWrites: LateWrite[],
  tree: string,
): Promise<void> {
  const writer = new TreeWriter(tree);
  for (const lateWrite of lateWrites) {
    await bringBackOne(ctx, lateWrite, writer).catch((error) => {
      // A file looks newly written when another of its hard links is deleted, and tidying then deletes it too.
      if (exists(below(lateWrite.root, lateWrite.path))) throw error;
    });
  }
  await writer.flushCopies();
}
