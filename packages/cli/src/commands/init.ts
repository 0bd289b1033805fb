import type { InitFile } from "@openclaw/worktrees-core";
import type { DefineCommand } from "../context.ts";
import { examples, JSON_OPTION, REPO_ARGUMENT } from "../terminal/help.ts";
import { printable } from "../terminal/text.ts";

const HEADINGS: Record<InitFile["outcome"], (path: string) => string> = {
  written: (path) => `Wrote ${path}:`,
  planned: (path) => `Would write ${path}:`,
  exists: (path) => `${path} exists, and stays as it is. A new one would have:`,
};

function describe({ path, content, outcome }: InitFile): string[] {
  const lines = content.trimEnd().split("\n");
  return [
    HEADINGS[outcome](printable(path)),
    "",
    ...lines.map((line) => line && `    ${printable(line)}`),
    "",
  ];
}

export const addInit: DefineCommand = (parent, act) =>
  parent
    .command("init")
    .description("write a project's .worktreeinclude and setup script")
    .argument(...REPO_ARGUMENT)
    .option("--dry-run", "only show what would be written")
    .option(...JSON_OPTION)
    .addHelpText("after", examples(parent, "init --dry-run", "init ~/code/app"))
    .action(
      act(async (context, folder: string, { dryRun }: { dryRun?: boolean }) => {
        const repoRoot = context.path(folder);
        const result = await context.worktrees().init({ repoRoot, dryRun, ...context.call });
        context.output.result(result, () =>
          result.files.length > 0
            ? result.files.flatMap(describe).slice(0, -1)
            : ["Nothing to write: found no lockfile, folder of dependencies or ignored .env file."],
        );
        context.output.warn(...result.warnings);
      }),
    );
