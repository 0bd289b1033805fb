import { toWorktreeError, WorktreeError } from "@openclaw/worktrees-core";
import { NAME_PATTERN } from "@openclaw/worktrees-core/protocol";
import type { DefineCommand } from "../context.ts";
import { BASE_OPTION, examples, JSON_OPTION, NAME_OPTION, REPO_ARGUMENT } from "../terminal/help.ts";
import { reportCheckout } from "../terminal/outcomes.ts";
import { EXECUTABLE } from "../terminal/text.ts";

export interface CreateOptions {
  name?: string;
  baseRef?: string;
}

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
  parent
    .command("create")
    .description("make a worktree on a new branch, and print its path")
    .argument(...REPO_ARGUMENT)
    .option(...NAME_OPTION)
    .option(...BASE_OPTION)
    .option(...JSON_OPTION)
    .addHelpText("after", examples(parent, "create", "create ~/code/app --name fix-login --base-ref v2.1"))
    .action(
      act(async (context, folder: string, { name, baseRef }: CreateOptions) => {
        const worktrees = context.worktrees();
        const repoRoot = context.path(folder);
        const checkout = await worktrees
          .create({ repoRoot, name, baseRef, runSetup: true, ...context.call })
          .catch((error) => {
            throw name ? error : suggestName(error, folder);
          });
        reportCheckout(context.output, checkout);
      }),
    );
