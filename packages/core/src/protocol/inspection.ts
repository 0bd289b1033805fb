import * as z from "zod/mini";
import { makeCleanupRules } from "./cleanup-rules.ts";
import { backendSchema } from "./results.ts";

/** Facts that cost git calls. A removed or missing worktree has only those that still apply. */
export const detailsSchema = z.object({
  id: z.string(),
  changedFiles: z.optional(z.number()),
  /** Commits that no remote-tracking branch has. */
  unpushedCommits: z.optional(z.number()),
  /** Commits against the base branch as it is now. */
  ahead: z.optional(z.number()),
  behind: z.optional(z.number()),
  /** It has commits of its own and the base branch has them all: by merge, rebase or squash. */
  merged: z.optional(z.boolean()),
  running: z.boolean(),
  lock: z.optional(z.object({ kind: z.enum(["run", "foreign"]), reason: z.string() })),
  /**
   * The checkout, or what a removed worktree keeps outside git. When all worktrees are read at once, data that several
   * checkouts share is divided evenly among them. With `ids`, each has its full length.
   */
  sizeBytes: z.optional(z.number()),
  /** The whole of the data that it shares with other checkouts. It is absent with `ids`. */
  sharedBytes: z.optional(z.number()),
  /** This system does not reveal cloned files, so they are counted in each checkout. */
  mayUseLess: z.optional(z.boolean()),
  /** For a removed worktree, the part of `sizeBytes` that is caches. */
  cacheBytes: z.optional(z.number()),
  expiresAt: z.optional(z.number()),
  /** Why cleanup leaves a live worktree alone. `recent`: not idle yet, though a limit may take it. */
  keptBecause: z.optional(z.enum(["manual", "running", "locked", "recent"])),
  /** Why the other facts could not be read. */
  error: z.optional(z.string()),
});
export type WorktreeDetails = z.infer<typeof detailsSchema>;

export const cleanupLimitsSchema = z.object(makeCleanupRules());
export type CleanupLimits = z.infer<typeof cleanupLimitsSchema>;

/** What counts towards the cleanup limits. */
export const usageSchema = z.object({
  count: z.number(),
  totalBytes: z.number(),
  /** Each checkout's part of the total, as in the details of all worktrees. */
  sizes: z.array(z.object({ id: z.string(), sizeBytes: z.number(), sharedBytes: z.number() })),
  mayUseLess: z.boolean(),
});
export type Usage = z.infer<typeof usageSchema>;

export const diagnosisSchema = z.object({
  stateDir: z.string(),
  gitVersion: z.string(),
  addon: z.object({ available: z.boolean(), reason: z.optional(z.string()) }),
  /** The configured root first, then any other that still holds worktrees. */
  roots: z.array(
    z.object({
      path: z.string(),
      /** `prepared`: no cloning, so a checkout is made ahead. `off`: by the setting. */
      acceleration: z.union([backendSchema, z.enum(["prepared", "off"])]),
      /** Why the root has no faster kind of acceleration. */
      reason: z.optional(z.string()),
      freeBytes: z.number(),
      reserveBytes: z.number(),
    }),
  ),
  /** What is prepared ahead, and the most that all of it may take. */
  pools: z.array(
    z.object({
      repository: z.string(),
      isSparse: z.boolean(),
      hasTemplate: z.boolean(),
      spares: z.number(),
      bytes: z.number(),
    }),
  ),
  poolBudgetBytes: z.number(),
  /** What the snapshots of removed worktrees hold outside their repositories, and how much of it is caches. */
  snapshots: z.object({ count: z.number(), keptBytes: z.number(), cacheBytes: z.number() }),
  /** The worktrees that stock OpenClaw made in this state directory, which we leave alone. */
  stockWorktrees: z.object({ live: z.number(), removed: z.number() }),
  problems: z.array(z.object({ message: z.string(), hint: z.string() })),
});
export type Diagnosis = z.infer<typeof diagnosisSchema>;
