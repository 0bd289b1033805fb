// Checking the paths that a client sends.

import { realpath } from "node:fs/promises";
import { basename, dirname, isAbsolute, join } from "node:path";
import { expandHome, HOME_PREFIX } from "../config/settings.ts";
import { isAtOrBelow } from "../system/paths.ts";
import { GatewayError } from "./errors.ts";

/** A client cannot know the Gateway's working directory, so a relative path is always a mistake. */
export function absolutePath(field: string, path: string): string {
  if (HOME_PREFIX.test(path)) return expandHome(path, process.env);
  if (isAbsolute(path) && !path.includes("\0")) return path;
  // A person may have typed the path into a form, so the message does not use the param's name.
  throw new GatewayError("INVALID_REQUEST", `${JSON.stringify(path)} is not an absolute path.`, {
    code: "INVALID_PARAMS",
    hint: "Give the full path of the folder on the Gateway's machine.",
    field,
  });
}

/** Follows links as far as the path exists. `..` after a missing folder leads nowhere. */
export async function realPathOf(path: string): Promise<string | undefined> {
  try {
    return await realpath(path);
  } catch {
    if (dirname(path) === path || basename(path) === "..") return undefined;
    const parent = await realPathOf(dirname(path));
    return parent && join(parent, basename(path));
  }
}

/** The real path of `path` when that is one of the roots or lies below one. Use it in place of `path`. */
export async function confine(path: string, roots: readonly string[]): Promise<string | undefined> {
  const [real, ...realRoots] = await Promise.all([path, ...roots].map(realPathOf));
  if (real === undefined) return undefined;
  return realRoots.some((root) => root !== undefined && isAtOrBelow(root, real)) ? real : undefined;
}
