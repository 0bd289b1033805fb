import { toNamespacedPath } from "node:path";
import { WINDOWS } from "./platform.ts";

/**
 * A path inside a checkout, with `/` separators and one character for each byte. File names need not
 * be UTF-8, and unlike a Buffer this form can be a key in a Map or a string in JSON. The root is "".
 */
export type BytePath = string;

export function toBytes(text: string): BytePath {
  return Buffer.from(text).toString("latin1");
}

export function bufferOf(path: BytePath): Buffer {
  return Buffer.from(path, "latin1");
}

/** For people to read: bytes that are not UTF-8 become U+FFFD. */
export function toText(path: BytePath): string {
  return bufferOf(path).toString();
}

/** The argument for a filesystem call on `path` below the directory `root`. */
export function below(root: string | Buffer, path: BytePath): Buffer {
  const top = typeof root === "string" ? toBytes(root) : root.toString("latin1");
  const bytes = bufferOf(path === "" ? top : `${top}/${path}`);
  // A path of more than 259 characters needs the `\\?\` form, which Node 20 gives only to a string.
  return WINDOWS ? Buffer.from(toNamespacedPath(bytes.toString())) : bytes;
}

export function childOf(parent: BytePath, name: BytePath): BytePath {
  return parent === "" ? name : `${parent}/${name}`;
}

export function parentOf(path: BytePath): BytePath {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}

export function nameOf(path: BytePath): BytePath {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Whether the path, or a directory above it, is in the set. */
export function isWithin(set: Pick<ReadonlySet<BytePath>, "size" | "has">, path: BytePath): boolean {
  if (set.size === 0) return false;
  for (let at = path; at !== ""; at = parentOf(at)) if (set.has(at)) return true;
  return false;
}

/** Every directory above the paths, the root included. */
export function ancestorsOf(paths: Iterable<BytePath>): Set<BytePath> {
  const ancestors = new Set<BytePath>();
  for (const path of paths)
    for (let at = parentOf(path); !ancestors.has(at); at = parentOf(at)) ancestors.add(at);
  return ancestors;
}

/** Input for a git command that reads with `-z`. */
export function nulTerminated(fields: readonly BytePath[]): Buffer {
  return bufferOf(fields.map((field) => `${field}\0`).join(""));
}
