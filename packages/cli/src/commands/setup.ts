import type { DefineCommand } from "../context.ts";
import { examples, ID_ARGUMENT, JSON_OPTION } from "../terminal/help.ts";
import { printable } from "../terminal/text.ts";

export const addSetup: DefineCommand = (parent, act) =>
  parent
    .command("setup")
    .description("run the setup script again in a worktree")
    .argument(...ID_ARGUMENT)
    .option(...JSON_OPTION)
    .addHelpText("after", examples(parent, "setup fix-login", "setup ."))
    .action(
      act(async (context, typed: string) => {
        const { id } = await context.find(typed);
        const result = await context.worktrees().setup({ id, ...context.call });
        context.output.warn(...result.warnings);
        context.output.result(result, () => [`${printable(result.name)} is set up.`]);
      }),
    );
