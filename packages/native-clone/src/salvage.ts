import { loadAddon, run } from "./addon.ts";
import { nativePath, parentAndName } from "./arguments.ts";

/** Only Linux can prove that no process holds a file. */
export function canMoveUntouched(): boolean {
  return process.platform === "linux" && loadAddon().addon !== null;
}

/**
 * Moves files into new directories under `destination`, which must be empty. A file moves only if it still has
 * its stamp, has one link and is open in no process. No link is followed.
 *
 * `paths` are relative, sorted by their bytes, and each ends with a NUL. A stamp is three numbers: the low 32 bits
 * of the inode, and the seconds and nanoseconds of the ctime. The result has the new stamp of each file that moved,
 * and zeros for the others. With `background` it takes one core at most.
 */
export function moveUntouched(
  source: string,
  destination: string,
  files: { paths: Buffer; stamps: Uint32Array },
  { background = false } = {},
): Promise<Uint32Array> {
  return run((addon) =>
    addon.moveUntouched(
      nativePath(source),
      ...parentAndName(destination),
      files.paths,
      files.stamps,
      background,
    ),
  );
}
