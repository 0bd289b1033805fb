import type { Stats } from "node:fs";
import { type BytePath, toText } from "../system/byte-path.ts";
import { permissionsOf } from "../system/files.ts";

/** `commit`: into the snapshot commit. `keep`: into the registry. `aside`: moved, as it is. */
export type Fate = "absent" | "directory" | "commit" | "keep" | "aside";

/** A path and what a removal does with it. Much smaller than a `Stats`, as there may be very many. */
export interface Item {
  path: BytePath;
  fate: Fate;
  /**
   * For what is set aside: a `cache` is deleted before the snapshot expires, and an `included` one was provisioned.
   */
  role?: "cache" | "included";
  type: "file" | "link" | "directory";
  mode: number;
  size: number;
  mtimeMs: number;
  ctimeMs: number;
}

export function itemOf(path: BytePath, fate: Fate, stats?: Stats): Item {
  if (!stats) return { path, fate, type: "file", mode: 0, size: 0, mtimeMs: 0, ctimeMs: 0 };
  const type = stats.isDirectory() ? "directory" : stats.isSymbolicLink() ? "link" : "file";
  const { size, mtimeMs, ctimeMs } = stats;
  return {
    path,
    fate,
    type,
    mode: permissionsOf(stats),
    size: type === "directory" ? 0 : size,
    mtimeMs,
    ctimeMs,
  };
}

export function bytesOf(items: readonly Item[], ...fates: Fate[]): number {
  return items.reduce((sum, item) => (fates.includes(item.fate) ? sum + item.size : sum), 0);
}

/** Paths for people to read. Directories end in a slash. */
export function namesOf(items: readonly Item[]): string[] {
  return items.map(({ path, type }) => toText(path) + (type === "directory" ? "/" : "")).sort();
}

export function isLeaf(entry: Pick<Stats, "isFile" | "isSymbolicLink">): boolean {
  return entry.isFile() || entry.isSymbolicLink();
}

export function listSetAsideDirectories(items: Iterable<Item>): BytePath[] {
  return [...items]
    .filter(({ fate, type }) => fate === "aside" && type === "directory")
    .map(({ path }) => path);
}
