import { chmodSync, constants, lstatSync, rmdirSync, type Stats, statfsSync } from "node:fs";
import {
  chmod,
  copyFile,
  lstat,
  mkdir,
  open,
  readdir,
  readlink,
  rmdir,
  unlink,
  utimes,
} from "node:fs/promises";
import * as native from "@openclaw/worktrees-native-clone";
import { errnoOf } from "../errors.ts";
import { type BytePath, below, bufferOf, childOf, parentOf } from "./byte-path.ts";
import {
  BTRFS_MAGIC,
  isOurs,
  isSpecial,
  isUnreadable,
  permissionsOf,
  statOf,
  succeeds,
  unlessGone,
} from "./files.ts";
import type { Path } from "./paths.ts";
import { WINDOWS } from "./platform.ts";
import { renameEntry } from "./renames.ts";
import { makeLink, readLinkType } from "./symlinks.ts";

const SUBVOLUME_INODE = 256;

export function hasAddon(): boolean {
  return native.addonStatus().available;
}

async function childrenOf(directory: Path): Promise<[name: BytePath, path: Buffer][]> {
  const names = await readdir(directory, "latin1");
  return names.map((name) => [name, below(directory, name)]);
}

/** Gives us the rights that reading, moving or emptying an entry takes, if it is ours. */
export function openUp(path: Path, stats: Stats = lstatSync(path)): void {
  const needed = stats.isDirectory() ? 0o700 : 0o400;
  if ((stats.mode & needed) !== needed) setMode(path, stats.mode | needed, stats);
}

/** Leaves a link and another user's entry as they are, since we cannot change their modes. */
export function setMode(path: Path, mode: number, stats: Stats = lstatSync(path)): void {
  if (!stats.isSymbolicLink() && isOurs(stats) && permissionsOf(stats) !== mode) chmodSync(path, mode);
}

/** Moving a directory to another parent takes the right to write in it, which its owner may have given up. */
export function moveEntry(from: Path, to: Path): void {
  const stats = lstatSync(from);
  const isClosed = stats.isDirectory() && (stats.mode & 0o700) !== 0o700;
  let at = from;
  if (isClosed) openUp(from, stats);
  try {
    renameEntry(from, to);
    at = to;
  } finally {
    if (isClosed) setMode(at, permissionsOf(stats));
  }
}

export interface Deletion {
  /** Keeps each file that was written from this time on, by the volume's clock, or is open for writing. */
  keepWrittenSince?: number;
}

/**
 * Deletes a file or a small tree, without the addon's thread and without following links. Another program may be
 * deleting it too, as `git gc` does a registration that has lost its checkout.
 */
export function deleteEntry(path: Path, options: Deletion = {}): Promise<void> {
  return unlessGone(deletePresent(path, options));
}

async function deletePresent(path: Path, options: Deletion): Promise<void> {
  const stats = statOf(path);
  if (!stats) return;
  const { keepWrittenSince = Infinity } = options;
  if (!stats.isDirectory()) return stats.ctimeMs < keepWrittenSince ? unlink(path) : undefined;
  openUp(path, stats);
  for (const [, child] of await childrenOf(path)) await deleteEntry(child, options);
  if (keepWrittenSince === Infinity || (await childrenOf(path)).length === 0) await rmdir(path);
}

export function deleteTree(path: Path, options: Deletion = {}): Promise<void> {
  return hasAddon() ? native.deleteTree(path, options) : deleteEntry(path, options);
}

/** Deletes the directories above a path for as long as they are empty, and are in `among` if that is given. */
export function deleteEmptyParents(root: string, path: BytePath, among?: ReadonlySet<BytePath>): void {
  let at = parentOf(path);
  while (at !== "" && among?.has(at) !== false && succeeds(() => rmdirSync(below(root, at))))
    at = parentOf(at);
}

/** Visits every entry of a tree that can be read, without the addon. `visit` returns false to pass over one. */
async function walk(root: Path, visit: (path: BytePath, stats: Stats) => boolean, path = ""): Promise<void> {
  const place = below(root, path);
  const stats = await lstat(place).catch(() => undefined);
  if (!stats || !visit(path, stats) || !stats.isDirectory()) return;
  for (const name of await readdir(place, "latin1").catch(() => []))
    await walk(root, visit, childOf(path, name));
}

export interface Measurement {
  /** The lengths of its files. */
  bytes: number;
  /** When an entry was last written, made or deleted. */
  lastChangeMs: number;
  /** False if a copy would lose something: a socket, a pipe, a device, or another user's ownership. */
  isCopyable: boolean;
}

/** Measures a file or a tree, without its top-level `.git` when asked. What cannot be read counts as nothing. */
export async function measure(path: Path, { withoutGit = false } = {}): Promise<Measurement> {
  const skip = withoutGit ? [".git"] : [];
  const top = statOf(path);
  if (hasAddon() && top?.isDirectory() && !isUnreadable(top)) return native.measureTree(path, { skip });
  return measureInNode(path, skip);
}

/** The same without the addon. It shows `visitFile` each regular file. */
export async function measureInNode(
  path: Path,
  skip: string[],
  visitFile?: (stats: Stats) => void,
): Promise<Measurement> {
  const total = { bytes: 0, lastChangeMs: 0, isCopyable: true };
  await walk(path, (name, stats) => {
    if (skip.includes(name)) return false;
    if (stats.isFile()) {
      total.bytes += stats.size;
      visitFile?.(stats);
    }
    if (isSpecial(stats) || stats.uid !== (process.getuid?.() ?? stats.uid)) total.isCopyable = false;
    total.lastChangeMs = Math.max(total.lastChangeMs, Math.min(stats.mtimeMs, stats.ctimeMs));
    return true;
  });
  return total;
}

export async function measureTree(path: Path, options: { withoutGit?: boolean } = {}): Promise<number> {
  return (await measure(path, options)).bytes;
}

/** The files and links that `keepWrittenSince` would keep, apart from those at or below `skip`. */
export async function findWritten(root: string, since: number, skip: BytePath[] = []): Promise<BytePath[]> {
  if (hasAddon()) {
    const found = await native.findWritten(root, since, { skip: skip.map(bufferOf) });
    return found.map((path) => path.toString("latin1"));
  }
  const [skipped, written] = [new Set(skip), [] as BytePath[]];
  await walk(root, (path, stats) => {
    if (skipped.has(path)) return false;
    if ((stats.isFile() || stats.isSymbolicLink()) && stats.ctimeMs >= since) written.push(path);
    return true;
  });
  return written;
}

/** Nothing can be renamed into or out of a Btrfs subvolume, but it can be deleted in one step. */
export function isSubvolume(path: string): boolean {
  return statOf(path)?.ino === SUBVOLUME_INODE && statfsSync(path).type === BTRFS_MAGIC;
}

/** Makes a new file that shares the blocks of another where the volume allows that, and is otherwise a copy. */
export async function cloneOrCopy(from: Path, to: Path): Promise<void> {
  const copy = (): Promise<void> => copyFile(from, to, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
  // A clone fails between volumes, for one. If there is a real fault, the copy meets it too.
  return native.canCloneFile() ? native.cloneFile(from, to).catch(copy) : copy();
}

/** Copies one file or link, by reflink where the volume has them. Fails when the destination exists. */
export async function copyLeaf(from: Path, to: Path, stats: Stats): Promise<void> {
  if (stats.isSymbolicLink()) return makeLink(await readlink(from, "buffer"), to, readLinkType(from));
  await cloneOrCopy(from, to);
  await utimes(to, stats.atimeMs / 1000, stats.mtimeMs / 1000);
}

async function copyEntry(from: Path, to: Path): Promise<void> {
  const stats = await lstat(from);
  if (stats.isSymbolicLink()) return copyLeaf(from, to, stats);
  if (isSpecial(stats)) return;
  if (isUnreadable(stats)) openUp(from, stats);
  if (stats.isDirectory()) {
    await mkdir(to, 0o700);
    for (const [name, child] of await childrenOf(from)) await copyEntry(child, below(to, name));
    await utimes(to, stats.atimeMs / 1000, stats.mtimeMs / 1000);
  } else {
    await copyLeaf(from, to, stats);
  }
  await chmod(to, permissionsOf(stats));
  if (isUnreadable(stats)) await chmod(from, permissionsOf(stats));
}

/** Makes a copy of a file or a tree appear at `to`, whole or not at all, by way of the path `temporary`. */
export async function copyWhole(from: Path, to: Path, temporary: string): Promise<void> {
  await deleteTree(temporary);
  if (native.canCopyTree() && lstatSync(from).isDirectory()) {
    await native.copyTree(from, temporary).catch(async (error) => {
      // The addon never changes a mode, so it cannot copy what the owner has made unreadable.
      if (errnoOf(error) !== "EACCES") throw error;
      await deleteTree(temporary);
      await copyEntry(from, temporary);
    });
  } else {
    await copyEntry(from, temporary);
  }
  moveEntry(temporary, to);
}

/**
 * Makes `from` appear at `to`, whole or not at all. Across volumes, Btrfs subvolumes included, that is a
 * copy and `from` stays: returns true then, and the caller flushes before deleting it.
 */
export async function transfer(from: Path, to: Path, temporary: string): Promise<boolean> {
  try {
    moveEntry(from, to);
    return false;
  } catch (error) {
    if (errnoOf(error) !== "EXDEV") throw error;
  }
  await copyWhole(from, to, temporary);
  return true;
}

/** Returns once a file's data, or a directory's list of names, would survive a power cut. */
export async function flushEntry(path: Path): Promise<void> {
  // Windows flushes only what is open for writing, and git's packs are read-only.
  const stats = WINDOWS ? statOf(path) : undefined;
  const isReadOnly = stats?.isFile() && (stats.mode & 0o200) === 0;
  if (isReadOnly) await chmod(path, 0o666);
  // Some entries cannot be opened for this: those without read permission, and directories on Windows.
  const handle = await open(path, WINDOWS ? "r+" : "r").catch(() => undefined);
  if (isReadOnly) await chmod(path, 0o444);
  await handle?.sync().finally(() => handle.close());
}

/** Returns once everything in a tree would survive a power cut. */
export async function flushTree(root: string): Promise<void> {
  if (hasAddon()) return native.flushTree(root);
  const paths: BytePath[] = [];
  await walk(root, (path, stats) => (stats.isFile() || stats.isDirectory()) && paths.push(path) > 0);
  for (const path of paths) await flushEntry(below(root, path));
}
