import { basename, dirname, isAbsolute, resolve, toNamespacedPath } from "node:path";
import type { Backend, Path } from "./addon.ts";
import { invalidArgument } from "./errors.ts";

const BACKENDS: Partial<Record<NodeJS.Platform, Backend[]>> = {
  linux: ["btrfs", "reflink"],
  darwin: ["apfs"],
  win32: ["refs"],
};

const windows = process.platform === "win32";

/**
 * An empty path would mean the working directory, and the system would cut one short at a NUL.
 * Latin-1 gives each byte a character of its own, so `node:path` can work on bytes that are not UTF-8.
 */
function absolute(path: Path): string {
  const text = Buffer.isBuffer(path) ? path.toString(windows ? "utf8" : "latin1") : path;
  if (typeof text !== "string" || text === "" || text.includes("\0")) {
    throw invalidArgument(`A path must be a non-empty string without NUL; got ${JSON.stringify(text)}.`);
  }
  if (Buffer.isBuffer(path) && !isAbsolute(text)) {
    throw invalidArgument(`A path in a Buffer must be absolute; got ${JSON.stringify(text)}.`);
  }
  return resolve(text);
}

/** Turns text that came from `absolute(original)` back into bytes, if that is what it stands for. */
function encodeLike(original: Path, text: string): Path {
  return Buffer.isBuffer(original) && !windows ? Buffer.from(text, "latin1") : text;
}

export function nativePath(path: Path): Path {
  return encodeLike(path, toNamespacedPath(absolute(path)));
}

export function parentAndName(path: Path): [parent: Path, name: Path] {
  const full = absolute(path);
  if (dirname(full) === full) throw invalidArgument(`${full} is a filesystem root; name a directory in it.`);
  return [encodeLike(path, toNamespacedPath(dirname(full))), encodeLike(path, basename(full))];
}

export function nativeRelativePaths(paths: Buffer[]): Path[] {
  return windows ? paths.map((path) => path.toString()) : paths;
}

/** Takes apart what the addon's `findWritten` returns. */
export function splitRelativePaths(joined: Buffer): Buffer[] {
  const bytes = windows ? Buffer.from(joined.toString("utf16le")) : joined;
  const paths: Buffer[] = [];
  for (let start = 0; start < bytes.length; ) {
    const end = bytes.indexOf(0, start);
    paths.push(bytes.subarray(start, end));
    start = end + 1;
  }
  return paths;
}

/** Refuses NaN: no ctime is at or after that, so every file would count as safe to delete. */
export function validTime(milliseconds: number): number {
  if (typeof milliseconds === "number" && !Number.isNaN(milliseconds)) return milliseconds;
  throw invalidArgument(`A time must be a number of milliseconds since 1970; got ${String(milliseconds)}.`);
}

export function localBackend(backend: Backend): Backend {
  if (BACKENDS[process.platform]?.includes(backend)) return backend;
  throw invalidArgument(
    `There is no "${backend}" back end on ${process.platform}; use the one from probe().`,
  );
}
