// Yarn's Plug'n'Play files name each package by a relative path. One that leads out of the source, as to Yarn's
// global cache, leads somewhere else from a checkout. Texts and paths here are byte strings.

import { posix } from "node:path";
import { MiB } from "../protocol/bytes.ts";
import { type BytePath, parentOf } from "../system/byte-path.ts";

/** The file lists every package, so that of a large workspace is far longer than a launcher. */
export const MAX_PNP_BYTES = 128 * MiB;
const PNP_FILE = /(^|\/)\.pnp\.(c?js|data\.json)$/;
/** The second form is that of Yarn 1. */
const LOCATION = /("packageLocation": ?"|packageLocation: path\.resolve\(__dirname, ")([^"\\\n]+)/g;
/** Yarn reads `<base>/__virtual__/<name>/<number>/<rest>` as `<rest>`, that many directories above `<base>`. */
const VIRTUAL = /^(.*)(\/(?:__virtual__|\$\$virtual)\/[^/]+)\/(\d+)\/(.*)$/;

export function isPnpFile(path: BytePath): boolean {
  return PNP_FILE.test(path);
}

/** The text of the file at `path`, for a copy of the checkout `from` that will be at `to`. */
export function relocatePackages(path: BytePath, text: string, from: BytePath, to: BytePath): string {
  /** `start` is the directory of the checkout that the way starts from. */
  function relocate(start: BytePath, way: BytePath): BytePath {
    const target = posix.join(from, start, way);
    if (`${target}/`.startsWith(`${from}/`)) return way;
    return posix.relative(posix.join(to, start), target) + (way.endsWith("/") ? "/" : "");
  }
  return text.replace(LOCATION, (whole, key: string, location: string) => {
    if (!location.startsWith(".")) return whole;
    const [, base, name, climbs, rest] = location.match(VIRTUAL) ?? [];
    if (base === undefined) return key + relocate(parentOf(path), location);
    const way = relocate(posix.join(parentOf(path), base), "../".repeat(Number(climbs)) + rest);
    const down = way.replace(/^(\.\.\/)*/, "");
    return `${key}${base}${name}/${(way.length - down.length) / "../".length}/${down}`;
  });
}
