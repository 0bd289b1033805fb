import type { DefineCommand } from "../context.ts";
import { describeStartUp, type Shell, shellArgument } from "../shell/shells.ts";

export const addShellInit: DefineCommand = (parent, act) =>
  parent
    .command("shell-init")
    .description("print what a shell needs for switch and tab completion")
    .addArgument(shellArgument(parent))
    .addHelpText("after", describeStartUp("shell-init"))
    .action(
      act(async ({ output }, shell: Shell) => {
        const { FUNCTIONS } = await import("../shell/functions.ts");
        const { SCRIPTS } = await import("../completion/scripts.ts");
        output.print([FUNCTIONS[shell], SCRIPTS[shell]]);
      }),
    );
