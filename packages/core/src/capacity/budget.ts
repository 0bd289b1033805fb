import type { Context } from "../context.ts";
import type { Repository } from "../git/repository.ts";
import { GiB, KiB } from "../protocol/bytes.ts";
import { nearestExisting } from "../system/files.ts";
import { reserveOf } from "../system/space.ts";
import { measureTree } from "../system/trees.ts";
import type { Claim } from "./claim.ts";

const INDEX_BYTES_PER_FILE = 160;
export const CLONE_BYTES_PER_FILE = KiB;
const MIN_SETUP_BYTES = 4 * GiB;
/** With room for so many times the last estimate, the source is taken not to have outgrown it. */
const AMPLE_ROOM = 2;

export interface Size {
  bytes: number;
  files: number;
}

/** What a new checkout has yet to write. Each step checks again just before it writes. */
export class Budget {
  /** The size of the files that are yet to be provisioned or restored. */
  extraBytes = 0;
  setupBytes = 0;

  constructor(
    private readonly ctx: Context,
    private readonly claim: Claim,
    private readonly repo: Repository,
    private readonly root: string,
  ) {}

  /** Claims twice the estimate, since filters, line endings and block sizes all add to it. */
  check({ bytes, files }: Size = { bytes: 0, files: 0 }): Promise<void> {
    return this.claim.require([
      [this.root, 2 * (bytes + this.extraBytes) + this.setupBytes],
      [this.repo.commonDir, 2 * files * INDEX_BYTES_PER_FILE],
      [this.repo.sourceRoot, 0],
      [this.ctx.registry.path, 0],
    ]);
  }

  checkClone({ files }: Size): Promise<void> {
    return this.check({ bytes: files * CLONE_BYTES_PER_FILE, files });
  }
}

/**
 * The room that a setup script needs on the volume of `root`. The source is walked for this, unless that was done of
 * late and there is so much room that its exact size does not matter.
 */
export async function estimateSetup(ctx: Context, sourceRoot: string, root: string): Promise<number> {
  const { sourceSizes } = ctx.registry;
  const recent = sourceSizes.recent(sourceRoot, ctx.now());
  if (recent !== undefined) {
    const [need, space] = [Math.max(MIN_SETUP_BYTES, recent), await ctx.readSpace(nearestExisting(root))];
    if (space.freeBytes - reserveOf(space) >= AMPLE_ROOM * need) return need;
  }
  const bytes = await measureTree(sourceRoot, { withoutGit: true });
  sourceSizes.set(sourceRoot, bytes, ctx.now());
  return Math.max(MIN_SETUP_BYTES, bytes);
}
