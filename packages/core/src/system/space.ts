import { stat, statfs } from "node:fs/promises";
import { GiB } from "../protocol/bytes.ts";
import { BTRFS_MAGIC } from "./files.ts";

export interface Space {
  /** Equal for two paths that draw on the same free space. */
  volume: string;
  totalBytes: number;
  freeBytes: number;
}

/** Reads the space of the volume that holds an existing path. */
export type SpaceReader = (path: string) => Space | Promise<Space>;

export async function readSpace(path: string): Promise<Space> {
  const [volume, { dev }] = await Promise.all([statfs(path), stat(path)]);
  return {
    // Each Btrfs subvolume has a device number of its own. Telling Btrfs volumes apart by size can
    // only take two for one, which errs towards asking for more space.
    volume: volume.type === BTRFS_MAGIC ? `btrfs:${volume.blocks}` : String(dev),
    totalBytes: volume.blocks * volume.bsize,
    freeBytes: volume.bavail * volume.bsize,
  };
}

export function reserveOf({ totalBytes }: Space): number {
  return Math.min(Math.max(totalBytes / 10, 4 * GiB), 16 * GiB);
}
