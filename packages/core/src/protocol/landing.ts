import * as z from "zod/mini";
import { textSchema } from "./gateway-frames.ts";
import { MAX_COMMIT_MESSAGE } from "./limits.ts";

export const landParamsSchema = z.strictObject({
  id: textSchema,
  /** A local branch. Default: that of an unfinished landing, or else the one that the worktree started from. */
  into: z.optional(textSchema),
  /** The `head` of a diff that was reviewed. If the worktree has left that commit, the call fails with `changed`. */
  head: z.optional(textSchema),
  /** Lands the work as one commit. */
  squash: z.optional(z.boolean()),
  /** The message of that commit. Default: the messages of the commits that it replaces. */
  message: z.optional(z.string().check(z.maxLength(MAX_COMMIT_MESSAGE))),
  /** First ends the processes that are at work in the checkout. It never overrides a lock. */
  stop: z.optional(z.boolean()),
});
export type LandParams = z.infer<typeof landParamsSchema>;

export const landResultSchema = z.object({
  /** False when the rebase has stopped at a conflict. Once that is resolved and staged, the same call goes on. */
  landed: z.boolean(),
  into: z.string(),
  /** How many of the worktree's commits the branch has gained. */
  commits: z.number(),
  /** The last of them. */
  commit: z.optional(z.string()),
  conflicts: z.array(z.string()),
  /** The number of the checkpoint that this call began with. */
  checkpoint: z.optional(z.number()),
  removed: z.boolean(),
  /** Why the worktree is still there, although its commits have landed. */
  keptBecause: z.optional(z.string()),
  warnings: z.array(z.string()),
});
export type LandResult = z.infer<typeof landResultSchema>;
