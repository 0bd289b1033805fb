import { type RemoveResult, type Worktree, WorktreeError } from "@openclaw/worktrees-core";
import { shortId } from "@openclaw/worktrees-core/protocol";
import type { Context, DefineCommand } from "../context.ts";
import { leavingIfGone } from "../shell/directory.ts";
import { examples, IDS_HELP, JSON_OPTION } from "../terminal/help.ts";
import { actOnEach, type Outcome, reportMany } from "../terminal/many.ts";
import { describeLossless, describePlan, describeRemoval } from "../terminal/outcomes.ts";
import type { Output } from "../terminal/output.ts";
import { EXECUTABLE } from "../terminal/text.ts";

const NOT_REMOVED = { removed: false };

interface RemoveOptions {
  force?: boolean;
  stop?: boolean;
  ifLossless?: boolean;
  merged?: boolean;
  all?: boolean;
  dryRun?: boolean;
}

/** The library answers a failed snapshot with a result. For a command it is a failure. */
export function outcomeOf(output: Output, worktree: Worktree, result: RemoveResult): Outcome {
  output.warn(...result.warnings);
  if (result.removed) {
    if (result.snapshotError) output.warn(`The snapshot failed: ${result.snapshotError}`);
    return { fields: result, lines: describeRemoval(output, worktree, result) };
  }
  if (!result.snapshotError) return { fields: result, lines: [`${worktree.name} was not removed.`] };
  const error = new WorktreeError(
    "snapshot-failed",
    `${worktree.name} could not be saved, so it was not removed: ${result.snapshotError}`,
    `Fix the cause and try again, or give up its uncommitted work and ignored files: ${EXECUTABLE} remove --force ${shortId(worktree.id)}`,
  );
  return { fields: result, lines: [], error };
}

async function removeOne(context: Context, worktree: Worktree, options: RemoveOptions): Promise<Outcome> {
  const worktrees = context.worktrees();
  const input = { id: worktree.id, ...context.call };
  if (options.dryRun) {
    const plan = await worktrees.planRemoval(input);
    return { fields: { removed: false, ...plan }, lines: describePlan(worktree, plan) };
  }
  if (options.ifLossless) {
    const result = await worktrees.removeIfLossless(input);
    context.output.warn(...(result.warnings ?? []));
    return { fields: result, lines: describeLossless(context.output, worktree, result) };
  }
  return outcomeOf(
    context.output,
    worktree,
    await worktrees.remove({ ...input, force: options.force, stop: options.stop }),
  );
}

async function* removeMerged(
  context: Context,
  { dryRun, all }: RemoveOptions,
): AsyncIterable<[Worktree, Outcome]> {
  const { output } = context;
  const cwd = all ? undefined : context.path(".");
  const merged = await context.worktrees().removeMerged({ dryRun, cwd, ...context.call });
  if (merged.length === 0) output.remark(`No worktree${all ? "" : " here"} is merged, clean and unused.`);
  for (const { worktree, result } of merged) {
    // The record is as it is after the removal, and the message must speak of it as it was before.
    if (result) yield [worktree, outcomeOf(output, { ...worktree, status: "active" }, result)];
    else yield* actOnEach([worktree], (one) => removeOne(context, one, { dryRun: true }), NOT_REMOVED);
  }
}

async function remove(context: Context, ids: string[], options: RemoveOptions): Promise<void> {
  const { output } = context;
  if (ids.length > 0 === Boolean(options.merged)) {
    const message = options.merged ? "--merged takes no names." : "Name a worktree, or give --merged.";
    throw new WorktreeError("invalid-argument", message, `To see their names: ${EXECUTABLE} list`);
  }
  if (options.merged) return reportMany(output, removeMerged(context, options));
  if (options.all)
    throw new WorktreeError(
      "invalid-argument",
      "--all goes only with --merged.",
      "Leave it out to remove the worktrees that you named.",
    );

  const targets = await context.findAll(ids);
  const only = ids.length === 1 && targets[0];
  if (!only)
    return reportMany(
      output,
      actOnEach(targets, (one) => removeOne(context, one, options), NOT_REMOVED),
    );

  const { fields, lines, error } = await removeOne(context, only, options);
  if (error) output.fail(error, fields);
  else output.result(fields, () => lines);
}

export const addRemove: DefineCommand = (parent, act) => {
  const exclusive = (flag: string, text: string, others: (keyof RemoveOptions)[]) =>
    parent.createOption(flag, text).conflicts(others);
  parent
    .command("remove")
    .alias("rm")
    .description("save worktrees, then remove them")
    .argument("[id...]", IDS_HELP)
    .addOption(exclusive("--force", "go on even if the snapshot fails", ["ifLossless", "merged"]))
    .addOption(
      exclusive("--stop", "first end the processes that are at work in it", [
        "ifLossless",
        "merged",
        "dryRun",
      ]),
    )
    .addOption(exclusive("--if-lossless", "only if it is clean, pushed and unused", ["merged", "dryRun"]))
    .option("--merged", "all of this repository that are merged, clean and unused")
    .option("--all", "with --merged: those of every repository")
    .option("--dry-run", "show what would be saved, set aside and dropped")
    .option(...JSON_OPTION)
    .addHelpText(
      "after",
      examples(
        parent,
        "remove fix-login brisk-lobster",
        "remove . --dry-run",
        "remove fix-login --stop",
        "remove --merged",
      ),
    )
    .action(
      act(async (context, ids: string[], options: RemoveOptions) => {
        await leavingIfGone(context, () => remove(context, ids, options));
      }),
    );
};
