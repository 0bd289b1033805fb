import { toWorktreeError, WorktreeError } from "@openclaw/worktrees-core";
import { NAME_PATTERN } from "@openclaw/worktrees-core/protocol";
import type { DefineCommand } from "../context.ts";
import { examples, JSON_OPTION, REPO_ARGUMENT } from "../terminal/help.ts";
import { reportCheckout } from "../terminal/outcomes.ts";
import { EXECUTABLE } from "../terminal/text.ts";
import { addCreateOptions, type CreateOptions, toCreateInput } from "./create-options.ts";

/** The other commands take a name where `create` takes a folder, so `create fix-login` is an easy slip. */
function suggestName(error: unknown, folder: string): unknown {
  const { code, message } = toWorktreeError(error);
  if (code !== "no-such-folder" || !NAME_PATTERN.test(folder)) return error;
  return new WorktreeError(
    code,
    message,
    `If that is the worktree's name: ${EXECUTABLE} create --name ${folder}`,
  );
}

export const addCreate: DefineCommand = (parent, act) =>
  addCreateOptions(parent.command("create"))
    .description("make a worktree, and print its path")
    .argument(...REPO_ARGUMENT)
    .option(...JSON_OPTION)
    .addHelpText(
      "after",
      examples(
        parent,
        "create",
        "create ~/code/app --name fix-login --base-ref v2.1",
        "create --branch feat/ABC-123",
        "create --pr 123",
      ),
    )
    .action(
      act(async (context, folder: string, options: CreateOptions) => {
        const worktrees = context.worktrees();
        const checkout = await worktrees
          .create({ ...toCreateInput(context.path(folder), options), runSetup: true, ...context.call })
          .catch((error) => {
            throw options.name ? error : suggestName(error, folder);
          });
        reportCheckout(context.output, checkout);
        if (context.startedIn(checkout.path) && checkout.outcome !== "reused")
          context.output.remark("Your shell is still in the old folder. Enter the new one with cd.");
      }),
    );
