import * as z from "zod/mini";
import { MiB } from "./bytes.ts";
import { textSchema } from "./gateway-frames.ts";
import { gitOperationSchema } from "./state.ts";

/** A patch is cut here, unless the caller sets another limit. */
export const MAX_PATCH_BYTES = 64 * MiB;
export const MAX_LISTED_COMMITS = 1000;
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

const MODE_NAMES: Record<string, string> = {
  "100644": "644",
  "100755": "755",
  "120000": "link",
  "160000": "repository",
};
const OMISSIONS = { large: "too large to show", unreadable: "unreadable" };

function describeMode({ oldMode, mode }: ChangedFile): string | undefined {
  if (oldMode && mode && oldMode !== mode) return `mode ${MODE_NAMES[oldMode]} → ${MODE_NAMES[mode]}`;
  const only = mode ?? oldMode ?? "";
  if (only === "100755") return oldMode ? undefined : "executable";
  return only === "100644" ? undefined : MODE_NAMES[only];
}

/** What there is to say of a file besides its lines, such as "new" and "binary". */
export function marksOf(file: ChangedFile): string[] {
  return [
    file.change !== "modified" && (file.change === "added" ? "new" : file.change),
    file.omitted ? OMISSIONS[file.omitted] : describeMode(file),
    file.binary && !file.omitted && "binary",
    file.conflicted && "in conflict",
    file.indexOnly && "staged only",
    file.setAside && "set aside",
  ].filter((mark) => typeof mark === "string");
}

/** The `paths` of a diff, for names that a person or an agent gives without saying which are directories. */
export function asFilesOrDirectories(names: string[] | undefined): string[] | undefined {
  return names?.flatMap((name) => [name, `${name}/`]);
}
