import type { DefineCommand } from "../context.ts";
import { examples } from "../terminal/help.ts";

export const addHook: DefineCommand = (parent, act) => {
  const hook = parent
    .command("hook")
    .description("answer Claude Code's worktree hooks")
    .addHelpText("afterAll", examples(parent, `hook create <<< '{"cwd":".","name":"Fix login"}'`));
  hook
    .command("create")
    .description('WorktreeCreate: read {"cwd", "name"} on stdin, and print the path')
    .action(act(async (context) => (await import("../agents/hooks.ts")).createForHook(context)));
  hook
    .command("remove")
    .description('WorktreeRemove: read {"worktree_path"} on stdin, save the worktree and remove it')
    .action(act(async (context) => (await import("../agents/hooks.ts")).removeForHook(context)));
  hook
    .command("checkpoint")
    .description('PreToolUse: read {"cwd"} on stdin, and take a checkpoint if something has changed')
    .action(act(async (context) => (await import("../agents/hooks.ts")).checkpointForHook(context)));
};
