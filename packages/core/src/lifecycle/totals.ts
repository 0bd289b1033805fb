import type { CleanupInput } from "../api.ts";
import type { Context } from "../context.ts";
import { GiB } from "../protocol/bytes.ts";
import type { GcResult } from "../protocol/results.ts";
import type { Row } from "../registry/records.ts";
import { DiskUse } from "../system/disk-use.ts";

/** What counts towards cleanup's targets, as a pass goes on. */
export class Totals {
  /** The live checkouts and the snapshots together. Without a size target, nothing is measured. */
  bytes = 0;
  checkouts = new DiskUse();
  /** The bytes of the caches of each worktree that the pass has removed. `bytes` leaves them out. */
  readonly newCaches = new Map<Row, number>();
  readonly maxCount: number;
  readonly maxBytes: number;
  #live: Row[];

  constructor({ settings }: Context, live: Row[], limits: CleanupInput["limits"]) {
    this.#live = live;
    this.maxCount = (limits?.maxCount ?? settings["worktrees.cleanup.maxCount"]) || Infinity;
    this.maxBytes =
      (limits?.maxTotalSizeGb ?? settings["worktrees.cleanup.maxTotalSizeGb"]) * GiB || Infinity;
  }

  exceeded(): "count" | "size" | undefined {
    if (this.#live.length > this.maxCount) return "count";
    return this.bytes > this.maxBytes ? "size" : undefined;
  }

  /** Counts a worktree as removed, and returns the bytes that this frees. */
  subtract({ id }: Row, keptBytes: number): number {
    const freedBytes = this.checkouts.forget(id) - keptBytes;
    this.#live = this.#live.filter((row) => row.id !== id);
    this.bytes -= freedBytes;
    return freedBytes;
  }

  listUnmet(): GcResult["unmetLimits"] {
    const addUp = (weigh: (row: Row) => number): { manual: number; automatic: number } => {
      const sums = { manual: 0, automatic: 0 };
      for (const row of this.#live) sums[row.ownerKind === "manual" ? "manual" : "automatic"] += weigh(row);
      return sums;
    };
    const unmet: GcResult["unmetLimits"] = [];
    if (this.#live.length > this.maxCount) unmet.push({ limit: "count", ...addUp(() => 1), snapshots: 0 });
    if (this.bytes > this.maxBytes) {
      const shares = this.checkouts.listShares();
      const { manual, automatic } = addUp(({ id }) => shares.get(id)?.bytes ?? 0);
      unmet.push({ limit: "size", manual, automatic, snapshots: this.bytes - manual - automatic });
    }
    return unmet;
  }
}
