import * as z from "zod/mini";

export const ownerKindSchema = z.enum(["manual", "session", "workboard"]);
export type OwnerKind = z.infer<typeof ownerKindSchema>;

export const runEndCleanupSchema = z.object({
  outcome: z.enum([
    "removed-lossless",
    "retained-busy",
    "retained-dirty",
    "retained-unpushed",
    "retained-provisioned-drift",
    "failed",
  ]),
  at: z.number(),
  reason: z.optional(z.string()),
});
export type RunEndCleanup = z.infer<typeof runEndCleanupSchema>;

/** Exactly stock OpenClaw's record. Parsing one of our richer results with it strips our additions. */
export const recordSchema = z.object({
  id: z.string(),
  name: z.string(),
  repoFingerprint: z.string(),
  repoRoot: z.string(),
  path: z.string(),
  branch: z.string(),
  baseRef: z.string(),
  ownerKind: ownerKindSchema,
  ownerId: z.optional(z.string()),
  snapshotRef: z.optional(z.string()),
  createdAt: z.number(),
  lastActiveAt: z.number(),
  removedAt: z.optional(z.number()),
  runEndCleanup: z.optional(runEndCleanupSchema),
});
export type WorktreeRecord = z.infer<typeof recordSchema>;

export const worktreeSchema = z.extend(recordSchema, {
  /**
   * `missing`: live in the registry, but its directory is gone. `creating`: its create has not ended, so only a
   * list that asks for those has it.
   */
  status: z.enum(["active", "missing", "removed", "creating"]),
  /** Set while a live worktree's setup script has not succeeded: it was cut short, failed or could not run. */
  setupUnfinished: z.optional(z.boolean()),
  /** When a removed worktree stops being restorable. */
  expiresAt: z.optional(z.number()),
});
export type Worktree = z.infer<typeof worktreeSchema>;
