import { randomUUID } from "node:crypto";
import { renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { errnoOf } from "../errors.ts";
import { WINDOWS } from "./platform.ts";
import { renameOnWindows } from "./windows-rename.ts";

/** A rename that means the same on every system. On Windows it fails with `busy` if something stays open. */
export const renameEntry: (from: string | Buffer, to: string | Buffer) => void = WINDOWS
  ? renameOnWindows
  : renameSync;

/** Linux compares the mounts before it looks for the file, so renaming one that is not there tells them apart. */
export function shareMount(first: string, second: string): boolean {
  const name = randomUUID();
  try {
    renameSync(join(first, name), join(second, name));
  } catch (error) {
    if (errnoOf(error) === "EXDEV") return false;
  }
  return true;
}

/** Two bind mounts of one volume have the same device, and two Btrfs subvolumes have the same mount. */
export function canRenameBetween(first: string, second: string): boolean {
  return statSync(first).dev === statSync(second).dev && shareMount(first, second);
}
