import * as z from "zod/mini";
import { worktreeSchema } from "./record.ts";

/** A worktree has the first of these that applies. */
export const worktreeStateSchema = z.enum([
  "removed",
  /** Its create, its restore or its setup script is under way. */
  "setting-up",
  /** Its directory is gone. */
  "missing",
  "running",
  /** Its index has unmerged files. */
  "conflict",
  /** Its setup script failed or was cut short. */
  "setup-unfinished",
  /** Its last run had an exit status other than 0, or the process that held the run died. */
  "failed",
  /** Its last run has ended. */
  "finished",
  "idle",
]);
export type WorktreeState = z.infer<typeof worktreeStateSchema>;

/** What git has begun in a worktree and not finished. */
export const gitOperationSchema = z.enum(["rebase", "merge", "cherry-pick", "revert", "bisect"]);
export type GitOperation = z.infer<typeof gitOperationSchema>;

export const listedWorktreeSchema = z.extend(worktreeSchema, {
  state: worktreeStateSchema,
  /** The exit status of its last run, if that has ended and reported one. */
  exitCode: z.optional(z.number()),
  operation: z.optional(gitOperationSchema),
});
export type ListedWorktree = z.infer<typeof listedWorktreeSchema>;
