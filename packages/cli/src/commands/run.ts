import { WorktreeError } from "@openclaw/worktrees-core";
import type { Command } from "commander";
import { splitArgv } from "../argv.ts";
import type { DefineCommand } from "../context.ts";
import { examples, REPO_ARGUMENT } from "../terminal/help.ts";
import { EXECUTABLE } from "../terminal/text.ts";
import { addCreateOptions, type CreateOptions, toCreateInput } from "./create-options.ts";

export const addRun: DefineCommand = (parent, act) =>
  addCreateOptions(parent.command("run"))
    .summary("run a command in a worktree of its own")
    .description(
      "Run a command in a new worktree, or in the one with that name. Afterwards the worktree is removed, unless it holds unpushed work, is in use, or was made by create.",
    )
    .usage("[options] [repo-root] -- <command...>")
    .argument(...REPO_ARGUMENT)
    .argument("[command...]", "the program and its arguments, after --")
    .addHelpText("after", examples(parent, "run -- claude", "run ~/code/app --name fix-login -- npm test"))
    .action(
      act(async (context, _folder: string, _words: string[], options: CreateOptions, command: Command) => {
        const { after } = splitArgv(command);
        const [program, ...args] = after;
        const [folder = ".", ...extra] = command.args.slice(0, command.args.length - after.length);
        if (!program || extra.length > 0) {
          const hint = `For example: ${EXECUTABLE} run -- npm test`;
          throw new WorktreeError("invalid-argument", "Put the command to run after --.", hint);
        }
        const { runInWorktree } = await import("../agents/run.ts");
        await runInWorktree(context, toCreateInput(context.path(folder), options), program, args);
      }),
    );
