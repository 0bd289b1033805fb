import { count } from "@openclaw/worktrees-core/protocol";
import type { Context, DefineCommand } from "../context.ts";
import { examples, JSON_OPTION } from "../terminal/help.ts";
import { EXECUTABLE, printable } from "../terminal/text.ts";

/** For `list`, where a user would otherwise wonder why some worktrees are not shown. */
export async function mentionAdoptable(context: Context): Promise<void> {
  const { length } = await context.worktrees().adoptable({ path: context.path(".") });
  if (length === 0) return;
  context.output.note(
    `This repository has ${count(length, "worktree")} that git or another tool made. To manage ${length === 1 ? "it" : "them"} here: ${EXECUTABLE} adopt --all`,
  );
}

export const addAdopt: DefineCommand = (parent, act) =>
  parent
    .command("adopt")
    .description("take over worktrees that git or another tool made")
    .argument("[path...]", "their folders, which stay where they are")
    .option("--all", "all that this repository has")
    .option(...JSON_OPTION)
    .addHelpText("after", examples(parent, "adopt ../app-hotfix", "adopt --all"))
    .action(
      act(async (context, typed: string[], { all }: { all?: boolean }) => {
        const { output } = context;
        const input = {
          paths: typed.map((path) => context.path(path)),
          repoRoot: all ? context.path(".") : undefined,
        };
        const result = await context.worktrees().adopt({ ...input, ...context.call });
        output.warn(...result.warnings);
        if (result.adopted.length + result.warnings.length === 0)
          output.remark("This repository has no worktree to adopt.");
        output.result(result, () =>
          result.adopted.map(({ name, path }) => printable(`Adopted ${path} as ${name}.`)),
        );
      }),
    );
