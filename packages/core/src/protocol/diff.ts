import * as z from "zod/mini";
import { textSchema } from "./gateway-frames.ts";
import { gitOperationSchema } from "./state.ts";

const MAX_PATHS = 1000;

/** A worktree as it is now, as it was removed, or as it was at one of its checkpoints. */
const sideSchema = z.strictObject({ id: textSchema, checkpoint: z.optional(z.int().check(z.gte(1))) });
export type DiffSide = z.infer<typeof sideSchema>;

export const diffParamsSchema = z.extend(sideSchema, {
  /** Compares with this, and not with the point where the worktree left its base. */
  from: z.optional(sideSchema),
  /** Compares the base with HEAD, or HEAD with the files. It cannot be given with `from`. */
  only: z.optional(z.enum(["committed", "uncommitted"])),
  /** Only these paths, from the checkout's root. A directory's ends in `/`, and a renamed file needs both of its own. */
  paths: z.optional(z.array(z.string()).check(z.maxLength(MAX_PATHS))),
  /** False lists the files, and leaves the patch empty. */
  patch: z.optional(z.boolean()),
});
export type DiffParams = z.infer<typeof diffParamsSchema>;

export const changedFileSchema = z.object({
  path: z.string(),
  additions: z.number(),
  deletions: z.number(),
  binary: z.boolean(),
  change: z.enum(["added", "deleted", "modified", "renamed"]),
  oldPath: z.optional(z.string()),
  /** git's modes, such as `100755`. A side that lacks the file has none. */
  oldMode: z.optional(z.string()),
  mode: z.optional(z.string()),
  /** Whether commits change it, and whether uncommitted work does. Both can be true. */
  committed: z.boolean(),
  uncommitted: z.boolean(),
  /** The file is as HEAD has it, so what is shown is its staged version. */
  indexOnly: z.optional(z.boolean()),
  conflicted: z.optional(z.boolean()),
  /** A removal kept it outside the snapshot's commit. */
  setAside: z.optional(z.boolean()),
  /** The submodule or nested repository that it is in. */
  repository: z.optional(z.string()),
  /** Why its content was not read. The patch only names it, as it does a binary file. */
  omitted: z.optional(z.enum(["large", "unreadable"])),
});
export type ChangedFile = z.infer<typeof changedFileSchema>;

const commitSchema = z.object({ id: z.string(), subject: z.string(), author: z.string(), at: z.number() });
export type ListedCommit = z.infer<typeof commitSchema>;

export const diffSchema = z.object({
  /** The commit that the comparison starts from. */
  base: z.string(),
  /** The commit that the worktree is on, or the empty tree if its branch has none. */
  head: z.string(),
  files: z.array(changedFileSchema),
  patch: z.string(),
  /** The patch was cut at the size limit. `files` is always complete. */
  truncated: z.boolean(),
  /** The worktree's own commits, the newest first. With `from`, only those that the other side lacks. */
  commits: z.array(commitSchema),
  /** It is more than the length of `commits` when that list was cut. */
  commitCount: z.number(),
  /** How many files differ from HEAD. One whose edit undoes a commit counts here, and is not in `files`. */
  uncommittedFiles: z.number(),
  /** During a rebase, the commits that are yet to be replayed are not in the diff. */
  operation: z.optional(gitOperationSchema),
  /** The large files, caches and repositories that a checkpoint does not hold. Their changes are not in the diff. */
  notSaved: z.optional(z.array(z.string())),
});
export type WorktreeDiff = z.infer<typeof diffSchema>;
