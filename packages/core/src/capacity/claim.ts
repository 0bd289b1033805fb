import type { Context } from "../context.ts";
import { WorktreeError } from "../errors.ts";
import { formatBytes, MiB } from "../protocol/bytes.ts";
import { measureSnapshots } from "../snapshot/directory.ts";
import { nearestExisting } from "../system/files.ts";
import { reserveOf, type Space } from "../system/space.ts";
import { reclaimSpace } from "./reclaim.ts";

const REMOVAL_RESERVE = 128 * MiB;

/** Bytes that will be written at a path. With 0, its volume must still have its reserve. */
export type Need = [path: string, bytes: number];

/**
 * A `removal` keeps only a small reserve, so it works on a nearly full disk. `background` work fails when space is
 * short, where the others first delete trash, caches and spares to make room.
 */
export type Purpose = "checkout" | "snapshot" | "background";

interface Volume extends Space {
  path: string;
  bytes: number;
}

/** The space that one operation has been promised, which other processes count as taken. */
export class Claim {
  #tokens: string[] = [];

  constructor(
    private readonly ctx: Context,
    private readonly purpose: Purpose,
  ) {}

  /** Replaces the claim, or fails with `no-space`. */
  async require(needs: Need[]): Promise<void> {
    let shortage = await this.#take(needs);
    if (shortage && this.purpose !== "background") {
      for await (const _ of reclaimSpace(this.ctx, shortage.volume)) {
        shortage = await this.#take(needs);
        if (!shortage) break;
      }
    }
    if (!shortage) return;
    const snapshots = await measureSnapshots(this.ctx);
    const held =
      snapshots.count > 0
        ? ` The snapshots of removed worktrees hold ${formatBytes(snapshots.keptBytes)}.`
        : "";
    const { path, freeBytes, bytes } = shortage;
    const reserve = this.#reserve(shortage);
    throw new WorktreeError(
      "no-space",
      `Not enough space on the volume of ${path}: ${formatBytes(freeBytes)} is free, and ` +
        `${formatBytes(bytes + reserve)} is needed, of which ${formatBytes(reserve)} is kept in reserve.${held}`,
      "Free some space there, remove and purge worktrees that you no longer need (openclaw-worktrees list --status), " +
        "or set worktreeRoot to a larger volume.",
    );
  }

  release(): void {
    for (const token of this.#tokens) this.ctx.registry.leases.release(token);
  }

  #reserve(space: Space): number {
    return this.purpose === "snapshot" ? REMOVAL_RESERVE : reserveOf(space);
  }

  /** Returns the first volume that is short, with all that is asked of it. */
  async #take(needs: Need[]): Promise<Volume | undefined> {
    const { registry, readSpace } = this.ctx;
    const volumes = new Map<string, Volume>();
    const readings = needs.map(async ([path, bytes]) => ({
      ...(await readSpace(nearestExisting(path))),
      path,
      bytes,
    }));
    for (const reading of await Promise.all(readings)) {
      const volume = volumes.get(reading.volume);
      if (volume) volume.bytes += reading.bytes;
      else volumes.set(reading.volume, reading);
    }
    for (const id of volumes.keys()) await registry.leases.dropDeadOn("space", id);

    let tokens: string[] = [];
    const shortage = registry.transaction(() => {
      this.release();
      for (const volume of volumes.values()) {
        // A removal gives space back, so it does not queue behind creates.
        const others = this.purpose === "snapshot" ? [] : registry.leases.on("space", volume.volume);
        const bytes = others.reduce((sum, lease) => sum + lease.bytes, volume.bytes);
        if (volume.freeBytes < bytes + this.#reserve(volume)) return { ...volume, bytes };
      }
      tokens = [...volumes.values()].map(({ volume, bytes }) => registry.leases.add("space", volume, bytes));
      return undefined;
    });
    // The tokens are replaced only after the transaction, since one that fails brings the old rows back.
    this.#tokens = tokens;
    return shortage;
  }
}

export async function withClaim<T>(
  ctx: Context,
  purpose: Purpose,
  work: (claim: Claim) => Promise<T>,
): Promise<T> {
  const claim = new Claim(ctx, purpose);
  try {
    return await work(claim);
  } finally {
    claim.release();
  }
}
