import { shortId } from "@openclaw/worktrees-core/protocol";
import type { DefineCommand } from "../context.ts";
import { BASE_OPTION, examples, JSON_OPTION, PROFILE_OPTION, REPO_ARGUMENT } from "../terminal/help.ts";
import { printable } from "../terminal/text.ts";

interface WarmOptions {
  baseRef?: string;
  sourceProfile?: string[];
  count?: number;
}

export const addWarm: DefineCommand = (parent, act) =>
  parent
    .command("warm")
    .description("prepare now, so that the next create is instant")
    .argument(...REPO_ARGUMENT)
    .option(...BASE_OPTION)
    .option(...PROFILE_OPTION)
    .option("--count <number>", "how many creates at once should be instant (default: 1)", Number)
    .option(...JSON_OPTION)
    .addHelpText("after", examples(parent, "warm --count 8", "warm ~/code/app --base-ref v2.1"))
    .action(
      act(async (context, folder: string, { sourceProfile, ...options }: WarmOptions) => {
        const source = { repoRoot: context.path(folder), sourceProfiles: sourceProfile };
        const result = await context.worktrees().warm({ ...source, ...options, ...context.call });
        context.output.warn(...result.warnings);
        context.output.result(result, () => [
          result.ready
            ? `Ready at commit ${shortId(result.commit)}${result.spares > 1 ? `, with ${result.spares} spares` : ""}.`
            : `Nothing prepared: ${printable(result.reason ?? "")}`,
        ]);
      }),
    );
