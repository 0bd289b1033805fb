import type { DefineCommand } from "../context.ts";
import { describeStartUp, type Shell, shellArgument } from "../shell/shells.ts";

export const addCompletion: DefineCommand = (parent, act) => {
  parent
    .command("completion")
    .description("print only the tab completion of shell-init")
    .addArgument(shellArgument(parent))
    .addHelpText("after", describeStartUp("completion"))
    .action(
      act(async ({ output }, shell: Shell) => {
        output.print([(await import("../completion/scripts.ts")).SCRIPTS[shell]]);
      }),
    );
  parent
    .command("__complete", { hidden: true })
    .argument("[words...]")
    .action(
      act(async (context, words: string[]) => {
        const { candidates } = await import("../completion/candidates.ts");
        context.output.print(await candidates(context, parent, words));
      }),
    );
};
