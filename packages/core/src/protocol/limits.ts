import { MiB } from "./bytes.ts";

export const MAX_CHECKPOINT_MESSAGE = 1000;
export const MAX_FORKS = 32;
export const MAX_COMMIT_MESSAGE = 65_536;
/** A patch is cut here, unless the caller sets another limit. */
export const MAX_PATCH_BYTES = 64 * MiB;
export const MAX_LISTED_COMMITS = 1000;
