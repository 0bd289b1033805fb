import { WorktreeError } from "@openclaw/worktrees-core";
import { listSome, shortId } from "@openclaw/worktrees-core/protocol";
import type { Context, DefineCommand } from "../context.ts";
import { leavingIfGone } from "../shell/directory.ts";
import { examples, ID_ARGUMENT, JSON_OPTION } from "../terminal/help.ts";
import { EXECUTABLE, printable } from "../terminal/text.ts";

function parseNumber(text: string): number {
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new WorktreeError(
    "invalid-argument",
    `The last argument must be a checkpoint's number, and ${JSON.stringify(text)} is not one.`,
    `To see the numbers: ${EXECUTABLE} checkpoint [id] --list`,
  );
}

async function rewind(context: Context, first: string, second: string | undefined): Promise<void> {
  const number = parseNumber(second ?? first);
  const { id, name } = await context.find(second === undefined ? "." : first);
  const result = await context.worktrees().rewind({ id, number, ...context.call });
  const { undo, leftAlone, warnings } = result;
  context.output.warn(...warnings);
  context.output.result(result, () => [
    `Rewound ${name} to checkpoint ${number}.`,
    ...(leftAlone.length > 0 ? [printable(`Left alone: ${listSome(leftAlone)}`)] : []),
    context.output.command(`To undo it: ${EXECUTABLE} rewind ${shortId(id)} ${undo.number}`),
  ]);
}

export const addRewind: DefineCommand = (parent, act) =>
  parent
    .command("rewind")
    .description("take a worktree's files, index and HEAD back to a checkpoint")
    .usage("[options] [id] <n>")
    .argument("<id>", `${ID_ARGUMENT[1]} (default: the worktree that you are in)`)
    .argument("[n]", "the checkpoint's number")
    .option(...JSON_OPTION)
    .addHelpText("after", examples(parent, "rewind fix-login 3", "rewind 3"))
    .action(
      act((context, first: string, second: string | undefined) =>
        leavingIfGone(context, () => rewind(context, first, second)),
      ),
    );
