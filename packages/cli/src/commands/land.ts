import { type LandParams, type LandResult, type Worktree, WorktreeError } from "@openclaw/worktrees-core";
import { count, listSome, shortId } from "@openclaw/worktrees-core/protocol";
import type { Context, DefineCommand } from "../context.ts";
import { leavingIfGone } from "../shell/directory.ts";
import { examples, HERE_ARGUMENT, JSON_OPTION } from "../terminal/help.ts";
import { restoreCommand } from "../terminal/outcomes.ts";
import type { Output } from "../terminal/output.ts";
import { EXECUTABLE, printable } from "../terminal/text.ts";

type LandOptions = Omit<LandParams, "id">;

const NAMED_CONFLICTS = 20;

function conflictError({ id, name, path }: Worktree, { into, conflicts }: LandResult): WorktreeError {
  const steps = [
    `The rebase is waiting in ${path}, and ${into} has not moved.`,
    `To go on, resolve the files there, \`git add\` them, and run: ${EXECUTABLE} land ${shortId(id)}`,
    "To give up, run this there: git rebase --abort",
  ];
  const message = `${name} conflicts with ${into} in ${listSome(conflicts, NAMED_CONFLICTS)}.`;
  return new WorktreeError("conflict", message, steps.join("\n"));
}

function describeLanding(output: Output, worktree: Worktree, result: LandResult): string[] {
  const { into, commits, commit = "", keptBecause } = result;
  const remove = `${EXECUTABLE} remove ${shortId(worktree.id)}`;
  return [
    commits === 0
      ? `${into} already had all the changes of ${worktree.name}.`
      : `Landed ${count(commits, "commit")} on ${into}, up to ${shortId(commit)}. Nothing was pushed.`,
    keptBecause
      ? `Kept ${worktree.name}. ${keptBecause} To save and remove it: ${output.command(remove)}`
      : `Removed ${worktree.name}. To get it back: ${output.command(restoreCommand(worktree))}`,
  ].map((line) => printable(line));
}

async function land(
  context: Context,
  typed: string,
  { into, squash, message, stop }: LandOptions,
): Promise<void> {
  const { output } = context;
  const worktree = await context.find(typed);
  const input = { id: worktree.id, into, squash, message, stop, ...context.call };
  const result = await context.worktrees().land(input);
  output.warn(...result.warnings);
  if (!result.landed) return output.fail(conflictError(worktree, result), result);
  output.result(result, () => describeLanding(output, worktree, result));
}

export const addLand: DefineCommand = (parent, act) =>
  parent
    .command("land")
    .description("put a worktree's commits on a local branch, and remove it")
    .argument(...HERE_ARGUMENT)
    .option("--into <branch>", "the local branch (default: the one that it started from)")
    .option("--squash", "land the work as one commit")
    .option("-m, --message <text>", "that commit's message (default: those of the commits)")
    .option("--stop", "first end the processes that are at work in it")
    .option(...JSON_OPTION)
    .addHelpText(
      "after",
      examples(
        parent,
        "land fix-login",
        'land --squash -m "Fix the login form"',
        "land fix-login --into release",
      ),
    )
    .action(
      act((context, typed: string, options: LandOptions) =>
        leavingIfGone(context, () => land(context, typed, options)),
      ),
    );
