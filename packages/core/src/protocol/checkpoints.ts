import * as z from "zod/mini";
import { checkoutResultSchema } from "./results.ts";

export const checkpointSchema = z.object({
  /** A worktree's checkpoints count from 1, and no number is used twice. */
  number: z.number(),
  createdAt: z.number(),
  /** What asked for it. Those of `run` and `hook` are the first to go when there are too many. */
  cause: z.enum(["manual", "run", "hook", "rewind", "land"]),
  message: z.optional(z.string()),
  /** Its tree has the files, and its first parent is `head.commit`. The repository does not have it. */
  commit: z.string(),
  head: z.object({ commit: z.optional(z.string()), branch: z.optional(z.string()) }),
  /** How many files differ from HEAD. A rename is one. */
  files: z.number(),
  /** What it added to the disk. */
  bytes: z.number(),
});
export type Checkpoint = z.infer<typeof checkpointSchema>;

export const checkpointResultSchema = z.extend(checkpointSchema, {
  /** False if `ifChanged` found no change, and this is the latest checkpoint. */
  isNew: z.boolean(),
  /** Ignored directories, caches, nested repositories and large files. Directories end in `/`. */
  notSaved: z.array(z.string()),
  warnings: z.array(z.string()),
});
export type CheckpointResult = z.infer<typeof checkpointResultSchema>;

export const rewindResultSchema = z.object({
  to: checkpointSchema,
  /** The state just before the rewind. */
  undo: checkpointSchema,
  /** What was neither changed nor deleted, because one of the two checkpoints does not hold it. */
  leftAlone: z.array(z.string()),
  warnings: z.array(z.string()),
});
export type RewindResult = z.infer<typeof rewindResultSchema>;

export const forkResultSchema = z.object({
  worktrees: z.array(checkoutResultSchema),
  /** Nested repositories, and ignored directories and large ignored files that are no dependencies. */
  notCopied: z.array(z.string()),
  warnings: z.array(z.string()),
});
export type ForkResult = z.infer<typeof forkResultSchema>;
