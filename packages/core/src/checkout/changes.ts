import { constants } from "node:fs";
import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { canCompareTree, compareTree } from "@openclaw/worktrees-native-clone";
import { errnoOf } from "../errors.ts";
import { type Entry, GITLINK, readEntries, staleEntries, withExactIndex } from "../git/entries.ts";
import { eachDirectoryOf } from "../git/ls-tree.ts";
import { readIntoIndex } from "../git/read-tree.ts";
import type { Git } from "../git/run.ts";
import { listTopmostUnindexed, listTracked } from "../git/status.ts";
import type { Pristine } from "../registry/records.ts";
import { ancestorsOf, type BytePath, childOf, isWithin, nameOf, parentOf } from "../system/byte-path.ts";
import { exists, isUnreadable } from "../system/files.ts";
import { GIT_SEES_EVERY_CHANGE } from "../system/platform.ts";
import { waitForAll } from "../system/tasks.ts";
import type { TreeView } from "../system/tree-view.ts";
import { findWritten } from "../system/trees.ts";
import { yielder } from "../system/yield.ts";
import { IndexFile, postdateIndex } from "./index-file.ts";

/** Allows for the time between making a file and finishing it. */
const WRITE_SLACK_MS = 250;

/** How a tree differs from its pristine state, whatever git's index and ignore rules now say. */
export interface Changes {
  /** Entries of the pristine commit whose files were written, chmod-ed, replaced or deleted. */
  touched: Map<BytePath, Entry>;
  /** The topmost paths that the pristine commit does not have. */
  added: Set<BytePath>;
  /** Directories of the pristine commit whose entries or mode changed. */
  directories: Set<BytePath>;
  /** Directories of the pristine commit that are not there. */
  missing: Set<BytePath>;
}

function noChanges(): Changes {
  return { touched: new Map(), added: new Set(), directories: new Set(), missing: new Set() };
}

/**
 * Finds what git cannot see: modes of directories, nested `.git`s and sockets. Only recently changed
 * directories are read. Returns their changed files, since git compares whole seconds and so misses one
 * that was touched within the second of its checkout.
 */
async function scanDirectories(
  git: Git,
  view: TreeView,
  pristine: Pristine,
  changes: Changes,
): Promise<Set<BytePath>> {
  const written = new Set<BytePath>();
  const isGitlink = new Map<BytePath, boolean>([["", false]]);
  await eachDirectoryOf(git, pristine.commit, ({ path, mode }) => isGitlink.set(path, mode === GITLINK));
  const recent = Math.floor(pristine.since / 1000) * 1000 - WRITE_SLACK_MS;
  const closed = new Set<BytePath>();
  const yieldIfDue = yielder(git.options.signal);
  for (const [directory, gitlink] of isGitlink) {
    await yieldIfDue();
    if (isWithin(closed, directory)) continue;
    const stats = view.stat(directory);
    if (!stats?.isDirectory() || isUnreadable(stats)) {
      closed.add(directory);
      (stats ? changes.added : changes.missing).add(directory);
      continue;
    }
    if (stats.ctimeMs < recent && !gitlink) continue;
    if (stats.ctimeMs >= pristine.since) changes.directories.add(directory);
    for (const path of await view.children(directory)) {
      if (gitlink) changes.added.add(directory);
      if (gitlink || isGitlink.has(path)) continue;
      const child = view.stat(path);
      // The checkout's own `.git` is made afresh, unless a repository has taken its place.
      if (!child || (path === ".git" && !child.isDirectory())) continue;
      if (nameOf(path) === ".git" || !(child.isFile() || child.isSymbolicLink())) changes.added.add(path);
      else if (child.ctimeMs >= pristine.since) written.add(path);
      await yieldIfDue();
    }
  }
  return written;
}

/**
 * For a git that knows a file only by its size and the second of its mtime. It misses an edit that keeps both, and
 * the files of two directories that have changed places. A directory may have been moved if it and its parent changed.
 */
async function findUnseenByGit(
  git: Git,
  view: TreeView,
  since: number,
  changes: Changes,
): Promise<BytePath[]> {
  const hasNewEntries = (directory: BytePath): boolean => (view.stat(directory)?.mtimeMs ?? 0) >= since;
  const moved = new Set(
    [...changes.directories].filter((path) => path !== "" && hasNewEntries(parentOf(path))),
  );
  const [written, tracked] = await waitForAll([
    findWritten(view.root, since, [".git", ...changes.added]),
    moved.size > 0 ? listTracked(git) : [],
  ]);
  return [
    ...written,
    ...tracked.filter((path) => isWithin(moved, path) && view.stat(path)?.isDirectory() === false),
  ];
}

/** A directory that was moved in from elsewhere brings old times with it, and shows only by its files. */
function findMovedInRepositories(view: TreeView, { touched, added }: Changes): void {
  const seen = new Set<BytePath>([""]);
  for (const path of touched.keys()) {
    for (let at = parentOf(path); !seen.has(at); at = parentOf(at)) {
      seen.add(at);
      if (!isWithin(added, at) && view.stat(childOf(at, ".git"))) added.add(childOf(at, ".git"));
    }
  }
}

function splitPaths(joined: Buffer): Set<BytePath> {
  return new Set(joined.toString("latin1").split("\0").slice(0, -1));
}

/**
 * The quick way, in one walk by the addon. Undefined where that cannot be used, or cannot read everything. A file or a
 * directory whose ctime is `since` or later counts as changed. With `isComplete`, the tree then had only what the
 * index has, or more only at its top, so a directory that has not changed is not listed.
 */
export async function compareDirectly(
  view: TreeView,
  index: IndexFile | undefined,
  { since, isComplete }: { since: number; isComplete: boolean },
): Promise<Changes | undefined> {
  if (!index || !canCompareTree()) return undefined;
  const found = await compareTree(view.root, index.describeFiles(), { since, isComplete }).catch((error) => {
    if (errnoOf(error) !== "EACCES") throw error;
  });
  if (!found) return undefined;
  const changes = {
    ...noChanges(),
    added: splitPaths(found.added),
    directories: splitPaths(found.changedDirectories),
    missing: splitPaths(found.missing),
  };
  const yieldIfDue = yielder();
  for (const position of found.touched) {
    const entry = index.entryAt(position);
    if (entry.mode !== GITLINK || view.stat(entry.path)?.isDirectory() === false)
      changes.touched.set(entry.path, entry);
    await yieldIfDue();
  }
  // A submodule is checked out as an empty directory.
  for (const path of index.submodules) {
    const stats = view.stat(path);
    if (!stats && view.isDirectory(parentOf(path))) changes.missing.add(path);
    if (!stats?.isDirectory() || isUnreadable(stats)) continue;
    if (stats.ctimeMs >= since) changes.directories.add(path);
    if ((await view.children(path)).length === 0) changes.added.delete(path);
  }
  if (!view.isDirectory(".git")) changes.added.delete(".git");
  // Once the view has listed a directory, it tells apart names that differ only in case.
  for (const path of ancestorsOf(changes.added)) if (view.isDirectory(path)) await view.children(path);
  return changes;
}

/**
 * Compares a tree with the index that it was checked out with. No file is read and no filter runs. Without
 * that index, every file counts as touched.
 */
export async function findChanges(
  treeGit: Git,
  view: TreeView,
  pristine: Pristine,
  pristineIndex: string,
  temporary: string,
  { isComplete = false } = {},
): Promise<Changes> {
  const index = await IndexFile.readIfSimple(pristineIndex, pristine.commit);
  const found = await compareDirectly(view, index, { since: pristine.since, isComplete });
  if (found) return found;

  const indexFile = join(temporary, "pristine");
  const git = withExactIndex(treeGit, indexFile);
  if (exists(pristineIndex)) await copyFile(pristineIndex, indexFile, constants.COPYFILE_FICLONE);
  else await readIntoIndex(git, pristine.commit);

  postdateIndex(indexFile, Date.now());

  const changes = noChanges();
  const [stale, others, written] = await waitForAll([
    // A directory that we cannot enter counts as added, and so is kept whole.
    staleEntries(git, [], (path) => !view.canEnter(parentOf(path))),
    listTopmostUnindexed(git),
    scanDirectories(git, view, pristine, changes),
  ]);
  for (const other of others) changes.added.add(other);
  for (const entry of stale) changes.touched.set(entry.path, entry);
  if (!GIT_SEES_EVERY_CHANGE)
    for (const path of await findUnseenByGit(git, view, pristine.since, changes)) written.add(path);
  const unexplained = new Set(
    [...written].filter((path) => !changes.touched.has(path) && !changes.added.has(path)),
  );
  for (const entry of await readEntries(git, unexplained)) changes.touched.set(entry.path, entry);
  // What is still unexplained counts as added. git may spell a name in another Unicode form than the volume does,
  // and it misses a file that is made while it looks.
  for (const path of unexplained) if (!changes.touched.has(path)) changes.added.add(path);
  findMovedInRepositories(view, changes);
  return changes;
}
