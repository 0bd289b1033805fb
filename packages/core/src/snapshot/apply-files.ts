import {
  closeSync,
  fchmodSync,
  fstatSync,
  futimesSync,
  mkdirSync,
  openSync,
  rmSync,
  type Stats,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import type { Context } from "../context.ts";
import { type BlobSink, readBlobs } from "../git/objects.ts";
import type { Git } from "../git/run.ts";
import type { Row } from "../registry/records.ts";
import type { SavedEntry, SnapshotKey } from "../registry/saved.ts";
import { type BytePath, below, parentOf } from "../system/byte-path.ts";
import { statOf } from "../system/files.ts";
import { renameEntry } from "../system/renames.ts";
import { makeLink, typeInMode } from "../system/symlinks.ts";
import { TreeView } from "../system/tree-view.ts";
import { deleteEntry, openUp, setMode } from "../system/trees.ts";
import { type YieldIfDue, yielder } from "../system/yield.ts";

/** `replaced` is the pristine file that was in its place, which the index still describes. */
type Written = SavedEntry & { replaced?: Stats };

/**
 * git compares sizes and whole seconds, and a new file often gets the inode of the one that was just deleted. So a
 * file that git could not tell from the pristine one is dated a second later.
 */
function timeOf(file: number, { mtimeMs, replaced }: Written): Date {
  const isSameSecond = replaced && Math.floor(replaced.mtimeMs / 1000) === Math.floor(mtimeMs / 1000);
  return new Date(isSameSecond && fstatSync(file).size === replaced.size ? mtimeMs + 1000 : mtimeMs);
}

function createFile(path: Buffer, entry: Written): BlobSink {
  const file = openSync(path, "wx", 0o600);
  return {
    write: (data) => writeFileSync(file, data),
    end() {
      fchmodSync(file, entry.mode);
      futimesSync(file, new Date(), timeOf(file, entry));
      closeSync(file);
    },
  };
}

async function writeFromChunks(
  ctx: Context,
  snapshot: SnapshotKey,
  entry: Written,
  path: Buffer,
  yieldIfDue: YieldIfDue,
): Promise<void> {
  const chunks = ctx.registry.saved.chunks(snapshot, entry.number);
  if (entry.kind === "link") return makeLink(Buffer.concat([...chunks]), path, typeInMode(entry.mode));
  const file = createFile(path, entry);
  try {
    for (const chunk of chunks) {
      file.write(chunk);
      await yieldIfDue();
    }
  } finally {
    file.end();
  }
}

/** The kinds of entry that are written. The others were set aside, and are moved back later. */
const WRITTEN_KINDS = ["absent", "directory", "blob", "file", "link"] as const;

/** Turns a new git directory into the saved one, but for what was set aside. */
export async function applyGitFiles(ctx: Context, row: Row, snapshot: SnapshotKey): Promise<void> {
  // These came from the source, and the snapshot has the worktree's own.
  for (const name of ["config.worktree", "info"]) await deleteEntry(join(row.gitDir, name));
  const yieldIfDue = yielder(ctx.signal);
  for (const entry of ctx.registry.saved.entries(snapshot, "directory", "file", "link")) {
    await yieldIfDue();
    if (entry.location !== "git") continue;
    const [path, temporary] = [below(row.gitDir, entry.path), below(row.gitDir, `${entry.path}.lock`)];
    if (entry.kind === "directory") {
      mkdirSync(path, { recursive: true });
      continue;
    }
    // Other git commands may be reading this HEAD, so each file is put in place in one step.
    rmSync(temporary, { force: true });
    await writeFromChunks(ctx, snapshot, entry, temporary, yieldIfDue);
    renameEntry(temporary, path);
  }
}

/**
 * Turns a pristine checkout into the saved one, but for what was set aside and the directories' modes.
 * Each directory is made real before anything in it, so no write passes through a link.
 */
export async function applyFiles(
  ctx: Context,
  git: Git,
  snapshot: SnapshotKey,
  tree: string,
  entries: Iterable<SavedEntry> = ctx.registry.saved.entries(snapshot, ...WRITTEN_KINDS, "dropped"),
): Promise<void> {
  const blobs: (Written & { oid: string })[] = [];
  const listed = new Map<BytePath, Set<BytePath>>();
  const view = new TreeView(tree);
  /** Whether the directory lists this very name. Where case is ignored, a missing `a` still leads to the file `A`. */
  async function isSpelledSo(path: BytePath): Promise<boolean> {
    const parent = parentOf(path);
    if (!listed.has(parent)) listed.set(parent, new Set(await view.children(parent)));
    return listed.get(parent)?.has(path) === true;
  }
  const yieldIfDue = yielder(ctx.signal);
  for (const entry of entries) {
    await yieldIfDue();
    if (entry.location !== "tree") continue;
    const path = view.at(entry.path);
    const existing = statOf(path);
    if (entry.kind === "absent" && existing && !(await isSpelledSo(entry.path))) continue;
    // A directory in the place of a dropped cache has been rebuilt, and stays.
    if ((entry.kind === "directory" || entry.kind === "dropped") && existing?.isDirectory()) {
      openUp(path, existing);
      continue;
    }
    if (existing) await deleteEntry(path);
    if (entry.kind === "directory") mkdirSync(path);
    else if (entry.kind === "file" || entry.kind === "link")
      await writeFromChunks(ctx, snapshot, { ...entry, replaced: existing }, path, yieldIfDue);
    else if (entry.oid) blobs.push({ ...entry, oid: entry.oid, replaced: existing });
  }
  await readBlobs(git, blobs, (entry) => {
    // Where case is ignored, the file may have been saved under two spellings.
    rmSync(view.at(entry.path), { force: true });
    return createFile(view.at(entry.path), entry);
  });
}

/** This comes last in a restore, since a read-only directory takes no more entries. */
export async function applyDirectoryModes(ctx: Context, snapshot: SnapshotKey, tree: string): Promise<void> {
  const [view, yieldIfDue] = [new TreeView(tree), yielder()];
  for (const { location, path, mode } of ctx.registry.saved.entries(snapshot, "directory")) {
    if (location === "tree" && view.isDirectory(path)) setMode(view.at(path), mode);
    await yieldIfDue();
  }
}
