import { toWorktreeError, WorktreeError } from "@openclaw/worktrees-core";
import type { Context, DefineCommand } from "../context.ts";
import { canMoveShell, moveShell } from "../shell/directory.ts";
import { findMainCheckout } from "../shell/main-checkout.ts";
import { describeStartUp } from "../shell/shells.ts";
import { examples } from "../terminal/help.ts";
import { EXECUTABLE } from "../terminal/text.ts";
import { requireFolder } from "./path.ts";

/** What a shell reports of a command that Ctrl-C has ended. */
const CANCELLED = 130;

async function findFolder(context: Context, typed: string): Promise<string> {
  try {
    return requireFolder(await context.find(typed));
  } catch (error) {
    // A removed worktree may have been on the branch that the main checkout has now.
    const isAbsent = ["not-found", "not-live"].includes(toWorktreeError(error).code);
    const main = isAbsent ? await findMainCheckout(context) : undefined;
    if (main?.branch !== typed) throw error;
    return main.path;
  }
}

/** It is a failure, so that a script does not run its next command in the wrong folder. */
function cannotMoveShell(): WorktreeError {
  const message = "switch cannot change this shell's directory without the function from shell-init.";
  const hint = `${describeStartUp("shell-init").trim()}\nIn a script, use: cd "$(${EXECUTABLE} path <id>)"`;
  return new WorktreeError("invalid-config", message, hint);
}

export const addSwitch: DefineCommand = (parent, act) =>
  parent
    .command("switch")
    .description("take your shell to a worktree")
    .argument("[id]", "a worktree, or the main checkout's branch (default: choose from a list)")
    .addHelpText(
      "after",
      `${examples(parent, "switch fix-login", "switch main", "switch")}\n${describeStartUp("shell-init")}`,
    )
    .action(
      act(async (context, typed: string | undefined) => {
        if (!canMoveShell()) throw cannotMoveShell();
        const path =
          typed === undefined
            ? await (await import("../shell/picker.ts")).pickCheckout(context)
            : await findFolder(context, typed);
        if (path === undefined) process.exitCode = CANCELLED;
        else moveShell(path);
      }),
    );
