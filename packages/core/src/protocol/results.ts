import * as z from "zod/mini";
import { runEndCleanupSchema, worktreeSchema } from "./record.ts";

export const backendSchema = z.enum(["btrfs", "apfs", "refs", "reflink"]);

export const checkoutResultSchema = z.extend(worktreeSchema, {
  /** Whether the worktree is new, was live already, or came back from its snapshot. */
  outcome: z.enum(["created", "reused", "restored"]),
  /** The branch or the pull request's ref that a new worktree's HEAD was taken from, if that is not the base. */
  startedFrom: z.optional(z.string()),
  /** The worktree is on no branch, so `branch` is only the one on its record. */
  isDetached: z.optional(z.boolean()),
  /** How the files got there. `existing`: the worktree was already live. */
  method: z.enum(["prepared", "recycled", "clone", "git", "existing"]),
  warnings: z.array(z.string()),
});
export type CheckoutResult = z.infer<typeof checkoutResultSchema>;

export const setupResultSchema = z.extend(worktreeSchema, { warnings: z.array(z.string()) });
export type SetupResult = z.infer<typeof setupResultSchema>;

export const removeResultSchema = z.object({
  removed: z.boolean(),
  snapshotRef: z.optional(z.string()),
  /** Why the snapshot failed. Nothing was removed, unless the call was forced. */
  snapshotError: z.optional(z.string()),
  /** What is gone for good: sockets and pipes, or all uncommitted files after force. Directories end in `/`. */
  discarded: z.array(z.string()),
  /** Ignored directories, large files and nested repositories. They are kept as long as the snapshot. */
  setAside: z.array(z.string()),
  /** Dependency and tool caches, which are kept for a shorter time, and then rebuilt by a restore. */
  caches: z.array(z.string()),
  /** After a forced removal without a snapshot, the refs that hold the worktree's commits. */
  keptRefs: z.optional(z.array(z.string())),
  /** The worktree's branch, if that was not ours to delete or the caller asked to keep it. */
  keptBranch: z.optional(z.string()),
  /** The processes that `stop` ended. */
  stopped: z.optional(z.array(z.string())),
  warnings: z.array(z.string()),
});
export type RemoveResult = z.infer<typeof removeResultSchema>;

export const removalPlanSchema = z.object({
  /** Changed and untracked files that go into the snapshot commit. */
  saved: z.array(z.string()),
  /** Small ignored, provisioned and private files, which go into the registry. */
  kept: z.array(z.string()),
  setAside: z.array(z.string()),
  caches: z.array(z.string()),
  discarded: z.array(z.string()),
  unpushedCommits: z.number(),
  /** An unfinished `merge`, `rebase`, `cherry-pick`, `revert` or `bisect`. */
  operation: z.optional(z.string()),
  /** Why the removal would be refused as things stand: a lock, or a process at work in the checkout. */
  obstacle: z.optional(z.string()),
  /** The branch that is checked out, which need not be the worktree's own. */
  headBranch: z.optional(z.string()),
  /** Give it to the removal, which is then refused with `changed` unless this plan still holds. */
  planId: z.string(),
});
export type RemovalPlan = z.infer<typeof removalPlanSchema>;

export const losslessResultSchema = z.object({
  removed: z.boolean(),
  cleanup: runEndCleanupSchema,
  /** These are as for `remove`, but present only when there are any. */
  setAside: z.optional(z.array(z.string())),
  caches: z.optional(z.array(z.string())),
  discarded: z.optional(z.array(z.string())),
  keptBranch: z.optional(z.string()),
  warnings: z.optional(z.array(z.string())),
});
export type LosslessResult = z.infer<typeof losslessResultSchema>;

export const purgeResultSchema = z.object({
  id: z.string(),
  name: z.string(),
  /** What the snapshot held outside the repository. */
  keptBytes: z.number(),
  warnings: z.array(z.string()),
});
export type PurgeResult = z.infer<typeof purgeResultSchema>;

/** The ids of the worktrees that a cleanup may touch, and how. */
export const cleanupChoiceSchema = z.strictObject({
  remove: z.array(z.string()),
  expire: z.array(z.string()),
  dropCaches: z.array(z.string()),
});
export type CleanupChoice = z.infer<typeof cleanupChoiceSchema>;

export const gcResultSchema = z.object({
  /** The ids of the worktrees that were removed, or that a dry run would remove. */
  removed: z.array(z.string()),
  /** Interrupted operations and leftover directories that were dealt with. */
  orphansDeleted: z.number(),
  snapshotsPruned: z.number(),
  templatesRetired: z.number(),
  /** Each worktree that is removed (`idle`, `count`, `size`) and each snapshot that is deleted (`expired`). */
  actions: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      reason: z.enum(["idle", "count", "size", "expired"]),
      /** For `size`: about what the removal frees, which leaves out all that the snapshot keeps. */
      freedBytes: z.optional(z.number()),
      /** As in the result of a removal, when there are any. */
      discarded: z.optional(z.array(z.string())),
      warnings: z.optional(z.array(z.string())),
    }),
  ),
  /** The caches that are deleted from snapshots which stay. */
  cachesDropped: z.array(z.object({ id: z.string(), name: z.string(), paths: z.array(z.string()) })),
  outcome: z.enum(["completed", "deferred", "partial"]),
  issues: z.array(
    z.object({
      id: z.optional(z.string()),
      stage: z.string(),
      outcome: z.enum(["deferred", "failed"]),
      reason: z.string(),
    }),
  ),
  issueCount: z.number(),
  /** Worktrees that were due, but locked or in use. */
  protectedCount: z.number(),
  limitsSatisfied: z.boolean(),
  /** What holds up each limit that stays unmet, as a number of worktrees or as bytes. */
  unmetLimits: z.array(
    z.object({
      limit: z.enum(["count", "size"]),
      manual: z.number(),
      /** Session and Workboard worktrees that had to stay. */
      automatic: z.number(),
      snapshots: z.number(),
    }),
  ),
  /** The warnings that belong to no action, such as those from finishing an interrupted restore. */
  warnings: z.array(z.string()),
});
export type GcResult = z.infer<typeof gcResultSchema>;

export const branchesResultSchema = z.object({
  branches: z.array(z.object({ name: z.string(), kind: z.enum(["local", "remote", "tag"]) })),
  /** What a create without a base starts from, as far as that is known without a fetch. It is listed first. */
  defaultBranch: z.optional(z.string()),
  headBranch: z.optional(z.string()),
  /** The setting in force in this repository, for `branchOf`. */
  branchPrefix: z.optional(z.string()),
  repositoryStatus: z.optional(z.enum(["git", "not_git", "unavailable"])),
});
export type BranchesResult = z.infer<typeof branchesResultSchema>;

export const progressSchema = z.object({
  step: z.enum([
    "wait",
    "fetch",
    "checkout",
    "provision",
    "setup",
    "teardown",
    "land",
    "snapshot",
    "restore",
    "cleanup",
  ]),
  /** A short sentence for people, or a piece of a script's output when `output` is set. */
  message: z.string(),
  output: z.optional(z.boolean()),
});
export type Progress = z.infer<typeof progressSchema>;
