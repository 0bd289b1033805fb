import type { DefineCommand } from "../context.ts";
import { BASE_OPTION, examples, JSON_OPTION, REPO_ARGUMENT } from "../terminal/help.ts";
import { printable, shortId } from "../terminal/text.ts";

export const addWarm: DefineCommand = (parent, act) =>
  parent
    .command("warm")
    .description("prepare now, so that the next create is instant")
    .argument(...REPO_ARGUMENT)
    .option(...BASE_OPTION)
    .option(...JSON_OPTION)
    .addHelpText("after", examples(parent, "warm", "warm ~/code/app --base-ref v2.1"))
    .action(
      act(async (context, folder: string, { baseRef }: { baseRef?: string }) => {
        const worktrees = context.worktrees();
        const result = await worktrees.warm({ repoRoot: context.path(folder), baseRef, ...context.call });
        context.output.warn(...result.warnings);
        context.output.result(result, () => [
          result.ready
            ? `Ready at commit ${shortId(result.commit)}.`
            : `Nothing prepared: ${printable(result.reason ?? "")}`,
        ]);
      }),
    );
