import type { Checkpoint, Worktree } from "@openclaw/worktrees-core";
import { count, describeCheckpoint, formatBytes, listSome, shortId } from "@openclaw/worktrees-core/protocol";
import { Option } from "commander";
import type { Context, DefineCommand } from "../context.ts";
import { examples, HERE_ARGUMENT, JSON_OPTION } from "../terminal/help.ts";
import { type Column, table } from "../terminal/table.ts";
import { age, printable } from "../terminal/text.ts";

const COLUMNS: Column<Checkpoint>[] = [
  { title: "N", cell: ({ number }) => String(number) },
  { title: "TAKEN", cell: ({ createdAt }) => age(Date.now() - createdAt) },
  { title: "HEAD", cell: ({ head }) => shortId(head.commit ?? "-"), rank: 2 },
  { title: "UNCOMMITTED", cell: ({ files }) => count(files, "file") },
  { title: "ADDED", cell: ({ bytes }) => formatBytes(bytes), rank: 1 },
  { title: "MESSAGE", cell: describeCheckpoint },
];

async function list(context: Context, { id, name }: Worktree): Promise<void> {
  const checkpoints = await context.worktrees().checkpoints({ id });
  const lines = checkpoints.length > 0 ? await table(checkpoints, COLUMNS) : [`${name} has no checkpoints.`];
  context.output.result({ checkpoints }, () => lines);
}

async function take(context: Context, { id, name }: Worktree, message?: string): Promise<void> {
  const result = await context.worktrees().checkpoint({ id, message, ...context.call });
  const { number, files, notSaved, warnings } = result;
  context.output.warn(...warnings);
  context.output.result(result, () => [
    `Saved checkpoint ${number} of ${name}, with ${count(files, "uncommitted file")}.`,
    ...(notSaved.length > 0 ? [printable(`Not saved: ${listSome(notSaved)}`)] : []),
  ]);
}

export const addCheckpoint: DefineCommand = (parent, act) =>
  parent
    .command("checkpoint")
    .description("save a worktree's files, index and HEAD, to rewind to later")
    .argument(...HERE_ARGUMENT)
    .option("-m, --message <text>", "say what it is")
    .addOption(new Option("--list", "list the checkpoints instead").conflicts("message"))
    .option(...JSON_OPTION)
    .addHelpText("after", examples(parent, 'checkpoint fix-login -m "Tests pass"', "checkpoint --list"))
    .action(
      act(async (context, typed: string, options: { message?: string; list?: boolean }) => {
        const worktree = await context.find(typed);
        await (options.list ? list(context, worktree) : take(context, worktree, options.message));
      }),
    );
