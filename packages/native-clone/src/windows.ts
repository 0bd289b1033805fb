// What only Windows needs. Elsewhere, and without the addon, each answer is empty.

import { type LinkType, loadAddon, type Path, type ProcessGroup } from "./addon.ts";
import { nativePath } from "./arguments.ts";

/** The processes that have something open at or below a path, and so keep it from being renamed. This is slow. */
export function findHolders(path: Path): number[] {
  return loadAddon().addon?.findHolders?.(nativePath(path)) ?? [];
}

/** The type that `fs.symlink` needs to make this link again, even if its target is missing. */
export function readLinkType(path: Path): LinkType | undefined {
  return loadAddon().addon?.readLinkType?.(nativePath(path));
}

/** Groups a child with all that it starts from now on. The group ends when we do, until `letOutliveUs` is called. */
export function groupProcess(pid: number): ProcessGroup | undefined {
  return loadAddon().addon?.groupProcess?.(pid);
}
