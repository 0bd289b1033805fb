import type { Context } from "../context.ts";
import type { Repository } from "../git/repository.ts";
import { GiB, KiB } from "../protocol/bytes.ts";
import { measureTree } from "../system/trees.ts";
import type { Claim } from "./claim.ts";

const INDEX_BYTES_PER_FILE = 160;
export const CLONE_BYTES_PER_FILE = KiB;
const MIN_SETUP_BYTES = 4 * GiB;

export interface Size {
  bytes: number;
  files: number;
}

/** What a new checkout has yet to write. Each step checks again just before it writes. */
export class Budget {
  /** The size of the files that are yet to be provisioned or restored. */
  extraBytes = 0;
  setupBytes = 0;
  readonly #ctx: Context;
  readonly #claim: Claim;
  readonly #repo: Repository;
  readonly #root: string;

  constructor(ctx: Context, claim: Claim, repo: Repository, root: string) {
    this.#ctx = ctx;
    this.#claim = claim;
    this.#repo = repo;
    this.#root = root;
  }

  /** Claims twice the estimate, since filters, line endings and block sizes all add to it. */
  check({ bytes, files }: Size = { bytes: 0, files: 0 }): Promise<void> {
    return this.#claim.require([
      [this.#root, 2 * (bytes + this.extraBytes) + this.setupBytes],
      [this.#repo.commonDir, 2 * files * INDEX_BYTES_PER_FILE],
      [this.#repo.sourceRoot, 0],
      [this.#ctx.registry.path, 0],
    ]);
  }

  checkClone({ files }: Size): Promise<void> {
    return this.check({ bytes: files * CLONE_BYTES_PER_FILE, files });
  }
}

export async function estimateSetup({ sourceRoot }: Pick<Repository, "sourceRoot">): Promise<number> {
  return Math.max(MIN_SETUP_BYTES, await measureTree(sourceRoot, { withoutGit: true }));
}
