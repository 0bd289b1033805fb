import * as z from "zod/mini";

export const NAME_PATTERN = /^[a-z0-9][a-z0-9-]{0,63}$/;
export const NAME_RULE =
  "Use 1 to 64 lowercase letters, digits and hyphens, starting with a letter or digit.";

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

/** Makes any text a valid name; empty when it has no letter or digit to keep. */
export function toName(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-/, "")
    .slice(0, 64)
    .replace(/-$/, "");
}

export function nameOfPullRequest(number: number): string {
  return `pr-${number}`;
}

export const BRANCH_PREFIX = "openclaw";

/** The branch of a new worktree. A prefix that does not end in `/`, `-` or `_` is followed by a slash. */
export function branchOf(name: string, prefix: string = BRANCH_PREFIX): string {
  return /(^|[/_-])$/.test(prefix) ? prefix + name : `${prefix}/${name}`;
}
