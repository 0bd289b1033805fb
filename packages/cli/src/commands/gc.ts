import { type GcResult, WorktreeError } from "@openclaw/worktrees-core";
import { count } from "@openclaw/worktrees-core/protocol";
import type { DefineCommand } from "../context.ts";
import { describeCleanup } from "../terminal/cleanup.ts";
import { examples, JSON_OPTION } from "../terminal/help.ts";
import { EXECUTABLE } from "../terminal/text.ts";

function describe(result: GcResult, dryRun?: boolean): string[] {
  const lines = describeCleanup(result, dryRun);
  if (result.protectedCount > 0)
    lines.push(`${dryRun ? "Would keep" : "Kept"} ${count(result.protectedCount, "worktree")} in use.`);
  if (!result.limitsSatisfied)
    lines.push(
      `${dryRun ? "It would still be" : "Still"} over a limit: cleanup leaves snapshots, and worktrees that are manual, in use or were active in the last hour.`,
    );
  return lines.length > 0 ? lines : ["Nothing to clean up."];
}

export const addGc: DefineCommand = (parent, act) =>
  parent
    .command("gc")
    .description("remove idle worktrees and expired snapshots")
    .option("--dry-run", "show what would go, and change nothing")
    .option(...JSON_OPTION)
    .addHelpText("after", examples(parent, "gc --dry-run", "gc"))
    .action(
      act(async (context, { dryRun }: { dryRun?: boolean }) => {
        const { output } = context;
        const result = await context.worktrees().gc({ dryRun, ...context.call });
        output.warn(...result.issues.map(({ id, stage, reason }) => `${id ?? stage}: ${reason}`));
        output.warn(...result.actions.flatMap(({ warnings = [] }) => warnings), ...result.warnings);
        if (!output.json) output.print(describe(result, dryRun));
        if (result.outcome === "partial") {
          const hint = `Fix the causes, then run: ${EXECUTABLE} gc`;
          output.fail(new WorktreeError("io", "Some of the cleanup failed.", hint), result);
        } else output.result(result);
      }),
    );
