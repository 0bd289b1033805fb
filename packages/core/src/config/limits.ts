const SECOND = 1000;
export const HOUR = 3600 * SECOND;
export const DAY = 24 * HOUR;

export const IDLE_MS = 7 * DAY;
export const RETENTION_MS = 30 * DAY;
/** The count and size targets never take a worktree that was active this recently. */
export const RECENTLY_ACTIVE_MS = HOUR;
/** The caches of this many of a repository's latest removals stay, for this long. */
export const CACHE_RETENTION = { removals: 3, ms: 7 * DAY };
export const POOL_LIMITS = {
  spares: 32,
  /** Worktrees that were made within this time of each other are one burst. */
  burstMs: 600 * SECOND,
  /** A pool shrinks to one spare when its demand has not come again for this long. */
  idleMs: 6 * HOUR,
  /** A pool that is unused for this long is deleted. */
  retiredMs: 7 * DAY,
};

export interface TimeLimits {
  /** How long git may take to write a checkout's files. */
  checkoutMs: number;
  /** How long any other git command may take. */
  gitMs: number;
  /** How long a remote may go without reporting progress. */
  stallMs: number;
}

export const TIME_LIMITS: TimeLimits = {
  checkoutMs: 300 * SECOND,
  gitMs: 120 * SECOND,
  stallMs: 20 * SECOND,
};
