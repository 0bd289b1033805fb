import type { DefineCommand } from "../context.ts";
import { examples, ID_ARGUMENT, JSON_OPTION } from "../terminal/help.ts";
import { reportCheckout } from "../terminal/outcomes.ts";

export const addRestore: DefineCommand = (parent, act) =>
  parent
    .command("restore")
    .description("bring back a removed worktree, and print its path")
    .argument(...ID_ARGUMENT)
    .option("--index", "stage again what was staged")
    .option(...JSON_OPTION)
    .addHelpText("after", examples(parent, "restore fix-login", "restore fix-login --index"))
    .action(
      act(async (context, typed: string, { index }: { index?: boolean }) => {
        const { id } = await context.find(typed);
        const checkout = await context.worktrees().restore({ id, index, ...context.call });
        reportCheckout(context.output, checkout);
      }),
    );
