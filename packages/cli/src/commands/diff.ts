import { type DiffInput, type WorktreeDiff, WorktreeError } from "@openclaw/worktrees-core";
import {
  asFilesOrDirectories,
  count,
  listSome,
  MAX_PATCH_BYTES,
  MiB,
  shortId,
} from "@openclaw/worktrees-core/protocol";
import { InvalidArgumentError, Option } from "commander";
import type { Context, DefineCommand } from "../context.ts";
import { patchLines, statLines, summaryLines } from "../terminal/diff.ts";
import { collectValues, examples, HERE_ARGUMENT, JSON_OPTION } from "../terminal/help.ts";
import type { Output } from "../terminal/output.ts";
import { EXECUTABLE } from "../terminal/text.ts";

interface DiffOptions {
  stat?: boolean;
  committed?: boolean;
  uncommitted?: boolean;
  checkpoint?: number;
  since?: number;
  file?: string[];
}

function toNumber(text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a checkpoint's number, from `checkpoint --list`.");
}

/** `rewind` takes a checkpoint's number in this place, so people will try it here. */
async function findOther(context: Context, typed: string): Promise<string> {
  try {
    return (await context.find(typed)).id;
  } catch (error) {
    if (!(error instanceof WorktreeError && error.code === "not-found" && /^\d+$/.test(typed))) throw error;
    const hint = `For a checkpoint, use --checkpoint ${typed} to see it, or --since ${typed} for what has changed after it.`;
    throw new WorktreeError("not-found", error.message, hint);
  }
}

/** Work that an agent has wiped out is no longer in the diff, but may be in a checkpoint. */
async function mentionCheckpoints(
  context: Context,
  { id, checkpoint, from, paths }: DiffInput,
): Promise<void> {
  if (checkpoint || from || paths) return;
  const { length } = await context.worktrees().checkpoints({ id });
  if (length > 0)
    context.output.note(
      `It has ${count(length, "checkpoint")}, for --checkpoint and --since. To list them: ${EXECUTABLE} checkpoint ${shortId(id)} --list`,
    );
}

/** With two worktrees, the diff leads from the first to the second. A `--file` may name a directory. */
async function toInput(
  context: Context,
  first: string,
  second: string | undefined,
  options: DiffOptions,
): Promise<DiffInput> {
  const { committed, uncommitted, checkpoint, since, file } = options;
  const { id } = await context.find(first);
  const isComparison = second !== undefined || since !== undefined;
  return {
    id: second === undefined ? id : await findOther(context, second),
    checkpoint,
    from: isComparison ? { id, checkpoint: since } : undefined,
    only: committed ? "committed" : uncommitted ? "uncommitted" : undefined,
    paths: asFilesOrDirectories(file),
  };
}

function describeNoFiles(
  { from, only, paths }: DiffInput,
  { commitCount, uncommittedFiles, notSaved }: WorktreeDiff,
): string {
  if (paths) return "No changes to those paths. A path starts at the checkout's root.";
  if (from) return notSaved ? "No difference in what could be compared." : "The two have the same files.";
  if (only) return `No ${only} changes.`;
  return commitCount + uncommittedFiles > 0
    ? "Taken together, these change no file."
    : "No changes since it left its base.";
}

function warnOfGaps(
  output: Output,
  { files, truncated, operation, notSaved }: WorktreeDiff,
  stat: boolean,
): void {
  if (operation === "rebase")
    output.warn("A rebase is unfinished, so the commits that it has yet to replay are not shown.");
  if (notSaved) output.warn(`A checkpoint does not hold these, so they are left out: ${listSome(notSaved)}`);
  if (truncated) output.warn("The patch is too large, and was cut short. --stat lists every file.");
  const omitted = files.filter((file) => file.omitted).map(({ path }) => path);
  if (omitted.length > 0 && !stat)
    output.warn(`The patch only names what is too large or unreadable: ${listSome(omitted)}`);
}

async function showDiff(context: Context, input: DiffInput, stat: boolean): Promise<void> {
  const { output } = context;
  // A pipe gets git's own bytes and nothing else, for `git apply`.
  const exact = !process.stdout.isTTY && !output.json && !stat;
  const diff = await context.worktrees().diff({ ...input, patch: !stat, exact, ...context.call });
  if (exact && diff.truncated) {
    const hint = "See the large files with --stat. To take them, commit them in the worktree.";
    const message = `The patch is over ${MAX_PATCH_BYTES / MiB} MiB, so none was written.`;
    throw new WorktreeError("invalid-argument", message, hint);
  }
  if (output.json) {
    const { patch, truncated, ...list } = diff;
    output.result(stat ? list : diff);
  } else {
    // In a comparison, a count of one side's uncommitted files would read as a difference.
    const summary = summaryLines(input.from ? { ...diff, uncommittedFiles: 0 } : diff);
    if (exact) {
      for (const line of summary) output.note(line);
      process.stdout.write(diff.patch, "latin1");
    } else {
      const body = stat ? await statLines(diff) : patchLines(diff);
      output.print([...summary, ...(summary.length > 0 && body.length > 0 ? [""] : []), ...body]);
    }
    if (diff.files.length === 0) output.note(describeNoFiles(input, diff));
    await mentionCheckpoints(context, input);
  }
  warnOfGaps(output, diff, stat);
}

export const addDiff: DefineCommand = (parent, act) =>
  parent
    .command("diff")
    .description("show the work in a live or removed worktree, or compare two")
    .argument(...HERE_ARGUMENT)
    .argument("[other]", "show how this worktree differs from the first")
    .option("--stat", "list the commits and the changed files only")
    .addOption(new Option("--committed", "only what is in its commits").conflicts("uncommitted"))
    .option("--uncommitted", "only what is not")
    .option("--checkpoint <n>", "the work as it was at a checkpoint", toNumber)
    .option("--since <n>", "what has changed since a checkpoint", toNumber)
    .option("--file <path>", "only this file or directory; can be repeated", collectValues)
    .option(...JSON_OPTION)
    .addHelpText(
      "after",
      examples(
        parent,
        "diff fix-login --stat",
        "diff try-1 try-2",
        "diff fix-login --since 3",
        "diff fix-login | git apply",
      ),
    )
    .action(
      act(async (context, first: string, second: string | undefined, options: DiffOptions) =>
        showDiff(context, await toInput(context, first, second, options), options.stat === true),
      ),
    );
