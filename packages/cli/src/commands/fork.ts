import { existsSync } from "node:fs";
import { toWorktreeError, WorktreeError } from "@openclaw/worktrees-core";
import { listSome, MAX_FORKS } from "@openclaw/worktrees-core/protocol";
import type { Context, DefineCommand } from "../context.ts";
import { examples, JSON_OPTION } from "../terminal/help.ts";
import { describeCheckout } from "../terminal/outcomes.ts";
import { printable } from "../terminal/text.ts";

function parseCount(text = "1"): number {
  if (/^\d+$/.test(text)) return Number(text);
  const hint = `Give a whole number from 1 to ${MAX_FORKS}.`;
  throw new WorktreeError("invalid-argument", `--count cannot be ${JSON.stringify(text)}.`, hint);
}

/** A worktree's id, or else the path of a folder, which may be in a checkout that is not managed. */
async function findSource(context: Context, typed: string): Promise<string> {
  try {
    return (await context.find(typed)).id;
  } catch (error) {
    if (toWorktreeError(error).code === "not-found" && existsSync(context.path(typed)))
      return context.path(typed);
    throw error;
  }
}

export const addFork: DefineCommand = (parent, act) =>
  parent
    .command("fork")
    .description("make worktrees with another's commits, uncommitted work and dependencies")
    .argument("[id|path]", "a worktree, or a folder of your own checkout", ".")
    .option("--count <n>", `how many to make, up to ${MAX_FORKS} (default: 1)`)
    .option("--name <name>", "with --count, they are <name>-1, <name>-2 and so on")
    .option(...JSON_OPTION)
    .addHelpText("after", examples(parent, "fork fix-login --count 3", "fork . --name try-redis"))
    .action(
      act(async (context, typed: string, options: { count?: string; name?: string }) => {
        const { output } = context;
        const order = { count: parseCount(options.count), name: options.name, runSetup: true };
        const source = await findSource(context, typed);
        const result = await context.worktrees().fork({ source, ...order, ...context.call });
        output.warn(...result.warnings);
        const left = result.notCopied.length > 0 ? [`Not copied: ${listSome(result.notCopied)}`] : [];
        output.remark(...[...result.worktrees.map(describeCheckout), ...left].map((line) => printable(line)));
        output.result(result, () => result.worktrees.map(({ path }) => output.exact(path)));
      }),
    );
