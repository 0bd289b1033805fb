// What several trees take together, when hard links and clones let them have the same data only once.

import * as native from "@openclaw/worktrees-native-clone";
import { isUnreadable, statOf } from "./files.ts";
import { hasAddon, type Measurement, measureInNode } from "./trees.ts";

/** Data that exactly these trees have. */
interface Holding {
  ids: Set<string>;
  bytes: number;
}

export interface Share {
  /** What only this tree has, and an even part of what it has with others. All shares add up to the total. */
  bytes: number;
  /** The whole of what it has with others. */
  sharedBytes: number;
}

export class DiskUse {
  /** Each tree by itself, at its full length. */
  readonly trees: ReadonlyMap<string, Measurement>;
  /** The system could not reveal clones, so the trees may take less than is counted. */
  readonly mayMissClones: boolean;
  readonly #holdings: Holding[];

  constructor(trees = new Map<string, Measurement>(), holdings: Holding[] = [], mayMissClones = false) {
    this.trees = trees;
    this.#holdings = holdings;
    this.mayMissClones = mayMissClones;
  }

  get totalBytes(): number {
    return this.#holdings.reduce((sum, { ids, bytes }) => sum + (ids.size > 0 ? bytes : 0), 0);
  }

  listShares(): Map<string, Share> {
    const shares = new Map<string, Share>();
    for (const { ids, bytes } of this.#holdings) {
      let remainder = bytes % ids.size;
      for (const id of ids) {
        const share = shares.get(id) ?? { bytes: 0, sharedBytes: 0 };
        share.bytes += Math.floor(bytes / ids.size) + (remainder-- > 0 ? 1 : 0);
        if (ids.size > 1) share.sharedBytes += bytes;
        shares.set(id, share);
      }
    }
    return shares;
  }

  /** Counts a tree as deleted, and returns the bytes that no other tree has. */
  forget(id: string): number {
    const before = this.totalBytes;
    for (const { ids } of this.#holdings) ids.delete(id);
    return before - this.totalBytes;
  }
}

/** Node can tell hard links, but not clones. */
async function measureWithoutAddon(trees: { id: string; path: string }[]): Promise<DiskUse> {
  const measurements = new Map<string, Measurement>();
  const holdings = new Map<string, Holding>();
  for (const { id, path } of trees) {
    const own = { ids: new Set([id]), bytes: 0 };
    holdings.set(id, own);
    const measurement = await measureInNode(path, [], ({ nlink, dev, ino, ctimeMs, size }) => {
      // An inode's number may be too large for a double to hold exactly.
      const key = [dev, ino, ctimeMs, size].join();
      if (nlink === 1) own.bytes += size;
      else holdings.set(key, { ids: (holdings.get(key)?.ids ?? new Set<string>()).add(id), bytes: size });
    });
    measurements.set(id, measurement);
  }
  return new DiskUse(measurements, [...holdings.values()], trees.length > 0);
}

/** Walks each tree once. One that is missing, unreadable or no directory is left out. */
export async function measureTogether(candidates: { id: string; path: string }[]): Promise<DiskUse> {
  const trees = candidates.filter(({ path }) => {
    const top = statOf(path);
    return top?.isDirectory() && !isUnreadable(top);
  });
  if (!hasAddon()) return measureWithoutAddon(trees);
  const found = await native.measureTogether(trees.map(({ path }) => path));
  const idAt = (index: number): string => trees[index]?.id ?? "";
  return new DiskUse(
    new Map(found.trees.map((size, index) => [idAt(index), size])),
    found.holdings.map(({ trees, bytes }) => ({ ids: new Set(trees.map(idAt)), bytes })),
    found.mayMissClones,
  );
}
