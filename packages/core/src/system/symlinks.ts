// Windows has three types of link, and one must be made as the right type whether or not its target exists yet.
// Most users may make only junctions, which is why pnpm uses those.

import { readlinkSync, symlinkSync } from "node:fs";
import { isAbsolute, join, relative } from "node:path";
import { type LinkType, readLinkType as readNatively } from "@openclaw/worktrees-native-clone";
import { type BytePath, toBytes, toText } from "./byte-path.ts";
import { leadsToDirectory, leadsToFile } from "./files.ts";
import type { Path } from "./paths.ts";
import { WINDOWS } from "./platform.ts";

/** A link's permissions mean nothing, so its saved mode holds its type, in the bits above them. */
const TYPES = [undefined, "file", "dir", "junction"] as const;
const TYPE_SHIFT = 12;

/** Without the addon it goes by the target. A junction's is always absolute. */
function guessType(link: Path): LinkType {
  if (leadsToFile(link)) return "file";
  if (isAbsolute(readlinkSync(link))) return "junction";
  return leadsToDirectory(link) ? "dir" : "file";
}

/** Undefined where links have no type. */
export function readLinkType(link: Path): LinkType | undefined {
  return WINDOWS ? (readNatively(link) ?? guessType(link)) : undefined;
}

export function modeWithType(mode: number, type: LinkType | undefined): number {
  return mode | (TYPES.indexOf(type) << TYPE_SHIFT);
}

export function typeInMode(mode: number): LinkType | undefined {
  return TYPES[mode >> TYPE_SHIFT];
}

export function makeLink(target: Buffer, link: Path, type: LinkType | undefined): void {
  // Node takes a junction's paths only as text.
  if (!WINDOWS) symlinkSync(target, link);
  else
    symlinkSync(String(target), String(link), type ?? (isAbsolute(String(target)) ? "junction" : undefined));
}

/**
 * Gives the target in the tree `to` for a target in the tree `from`, and leaves one elsewhere as it is. It stays
 * absolute, as a junction's must. Undefined unless this is Windows and the target is absolute.
 */
export function moveDrivePath(target: BytePath, from: BytePath, to: BytePath): BytePath | undefined {
  if (!WINDOWS || !isAbsolute(target)) return undefined;
  const way = relative(toText(from), toText(target));
  const isOutside = isAbsolute(way) || /^(\.\.|\.git)(\\|$)/.test(way);
  return isOutside ? target : toBytes(join(toText(to), way));
}
