import { existsSync } from "node:fs";
import { type RemoveResult, toWorktreeError, type Worktree, WorktreeError } from "@openclaw/worktrees-core";
import type { Context, DefineCommand } from "../context.ts";
import { examples, JSON_OPTION } from "../terminal/help.ts";
import { describeLossless, describePlan, describeRemoval } from "../terminal/outcomes.ts";
import type { Output } from "../terminal/output.ts";
import { EXECUTABLE, shortId } from "../terminal/text.ts";

interface RemoveOptions {
  force?: boolean;
  ifLossless?: boolean;
  merged?: boolean;
  dryRun?: boolean;
}

/** How one worktree's removal went. */
interface Outcome {
  fields: object;
  lines: string[];
  error?: WorktreeError;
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
    `Fix the cause and try again, or give up its uncommitted work: ${EXECUTABLE} remove --force ${shortId(worktree.id)}`,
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
    return { fields: result, lines: describeLossless(worktree, result) };
  }
  return outcomeOf(context.output, worktree, await worktrees.remove({ ...input, force: options.force }));
}

/** People see each outcome as it comes. JSON is one document at the end, with the first error on top. */
async function reportMany(output: Output, outcomes: AsyncIterable<[Worktree, Outcome]>): Promise<void> {
  const results: object[] = [];
  let firstError: WorktreeError | undefined;
  for await (const [{ id, name }, { fields, lines, error }] of outcomes) {
    results.push({ id, name, ...fields, ...(error && output.failure(error)) });
    firstError ??= error;
    if (output.json) continue;
    if (error) output.fail(error);
    else output.print(lines);
  }
  if (!output.json) return;
  if (firstError) output.fail(firstError, { results });
  else output.result({ results });
}

async function* removeEach(
  context: Context,
  targets: Worktree[],
  options: RemoveOptions,
): AsyncIterable<[Worktree, Outcome]> {
  for (const worktree of targets) {
    const outcome = await removeOne(context, worktree, options).catch(
      (error): Outcome => ({ fields: { removed: false }, lines: [], error: toWorktreeError(error) }),
    );
    yield [worktree, outcome];
    if (outcome.error?.code === "aborted") return;
  }
}

async function* removeMerged(context: Context, dryRun?: boolean): AsyncIterable<[Worktree, Outcome]> {
  const { output } = context;
  const merged = await context.worktrees().removeMerged({ dryRun, ...context.call });
  if (merged.length === 0 && !output.json) output.note("No worktree is merged, clean and unused.");
  for (const { worktree, result } of merged) {
    if (result) yield [worktree, outcomeOf(output, worktree, result)];
    else yield* removeEach(context, [worktree], { dryRun: true });
  }
}

async function remove(context: Context, ids: string[], options: RemoveOptions): Promise<void> {
  const { output } = context;
  if (ids.length > 0 === Boolean(options.merged)) {
    const message = options.merged ? "--merged takes no names." : "Name a worktree, or give --merged.";
    throw new WorktreeError("invalid-argument", message, `To see their names: ${EXECUTABLE} list`);
  }
  if (options.merged) return reportMany(output, removeMerged(context, options.dryRun));

  // All are looked up first, so that a mistyped name removes nothing.
  const worktrees = context.worktrees();
  const found = await Promise.all(ids.map((id) => worktrees.get({ id: context.target(id) })));
  const targets = [...new Map(found.map((worktree) => [worktree.id, worktree])).values()];
  const only = ids.length === 1 && targets[0];
  if (!only) return reportMany(output, removeEach(context, targets, options));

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
    .argument("[id...]", "names, ids, unique id prefixes or paths")
    .addOption(exclusive("--force", "go on even if the snapshot fails", ["ifLossless", "merged"]))
    .addOption(exclusive("--if-lossless", "only if it is clean, pushed and unused", ["merged", "dryRun"]))
    .option("--merged", "all that are merged, clean and unused")
    .option("--dry-run", "show what would be saved, set aside and dropped")
    .option(...JSON_OPTION)
    .addHelpText(
      "after",
      examples(parent, "remove fix-login brisk-lobster", "remove . --dry-run", "remove --merged"),
    )
    .action(
      act(async (context, ids: string[], options: RemoveOptions) => {
        await remove(context, ids, options);
        if (!context.output.json && !existsSync(context.path("."))) {
          context.output.note(
            "The folder that you are in is gone. Leave it with cd, even if you restore it.",
          );
        }
      }),
    );
};
