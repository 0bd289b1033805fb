import { type WorktreeDiff, WorktreeError } from "@openclaw/worktrees-core";
import { MAX_PATCH_BYTES, MiB } from "@openclaw/worktrees-core/protocol";
import type { DefineCommand } from "../context.ts";
import { examples, ID_ARGUMENT, JSON_OPTION } from "../terminal/help.ts";
import { table } from "../terminal/table.ts";
import { paint, printable } from "../terminal/text.ts";

function colour(line: string): string {
  if (/^(diff |index |--- |\+\+\+ )/.test(line)) return paint("bold", line);
  if (line.startsWith("@@")) return paint("cyan", line);
  if (line.startsWith("+")) return paint("green", line);
  return line.startsWith("-") ? paint("red", line) : line;
}

function patchLines({ patch }: WorktreeDiff): string[] {
  if (!patch) return [];
  return patch
    .replace(/\n$/, "")
    .split(/\r?\n/)
    .map((line) => colour(printable(line, "\t")));
}

async function statLines({ files }: WorktreeDiff): Promise<string[]> {
  if (files.length === 0) return [];
  return table(files, [
    { title: "ADDED", cell: (file) => (file.binary ? "binary" : `+${file.additions}`), style: () => "green" },
    { title: "DELETED", cell: (file) => (file.binary ? "" : `-${file.deletions}`), style: () => "red" },
    { title: "FILE", cell: (file) => file.path },
  ]);
}

export const addDiff: DefineCommand = (parent, act) =>
  parent
    .command("diff")
    .description("show the work in a live or removed worktree")
    .argument(...ID_ARGUMENT)
    .option("--stat", "list the changed files only")
    .option(...JSON_OPTION)
    .addHelpText("after", examples(parent, "diff fix-login --stat", "diff fix-login | git apply"))
    .action(
      act(async (context, typed: string, { stat }: { stat?: boolean }) => {
        const { output } = context;
        const { id } = await context.find(typed);
        // A pipe gets git's own bytes, for `git apply`.
        const exact = !process.stdout.isTTY && !output.json && !stat;
        const diff = await context.worktrees().diff({ id, exact, ...context.call });
        if (exact && diff.truncated) {
          const hint = "See the large files with --stat. To take them, commit them in the worktree.";
          throw new WorktreeError(
            "invalid-argument",
            `The patch is over ${MAX_PATCH_BYTES / MiB} MiB, so none was written.`,
            hint,
          );
        }
        if (exact) process.stdout.write(diff.patch, "latin1");
        else if (output.json) output.result(stat ? { base: diff.base, files: diff.files } : diff);
        else output.print(stat ? await statLines(diff) : patchLines(diff));
        if (diff.files.length === 0 && !output.json) output.note("No changes since it left its base.");
        if (diff.truncated && !stat) {
          output.warn("The patch is too large, and was cut short. --stat lists every file.");
        }
      }),
    );
