import { isAbsolute, relative, sep } from "node:path";

/** What Node's filesystem calls take. */
export type Path = string | Buffer;

/** This compares the text and follows no link, so it is for real paths. */
export function isAtOrBelow(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

export function isBelow(folder: string, path: string): boolean {
  return isAtOrBelow(folder, path) && relative(folder, path) !== "";
}
