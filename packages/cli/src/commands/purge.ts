import { basename } from "node:path";
import { type Worktree, WorktreeError } from "@openclaw/worktrees-core";
import { formatBytes } from "@openclaw/worktrees-core/protocol";
import type { Context, DefineCommand } from "../context.ts";
import { examples, IDS_HELP, JSON_OPTION } from "../terminal/help.ts";
import { actOnEach, type Outcome, reportMany } from "../terminal/many.ts";
import { printable } from "../terminal/text.ts";

async function confirm({ signal }: Context, targets: Worktree[]): Promise<void> {
  const names = targets.map(({ name, repoRoot }) => `${name} (${printable(basename(repoRoot))})`).join(", ");
  if (!process.stdin.isTTY) {
    const message = `Purging deletes the saved work of ${names} for good, and there is no terminal to ask on.`;
    throw new WorktreeError("invalid-argument", message, "To go on, add --yes.");
  }
  const { createInterface } = await import("node:readline/promises");
  // Without `terminal`, Ctrl-C stays a signal, and Ctrl-D ends the input.
  const reader = createInterface({ input: process.stdin, terminal: false, signal });
  process.stderr.write(`Delete the saved work of ${names} for good? [y/N] `);
  const { value: answer = "" } = await reader[Symbol.asyncIterator]().next();
  reader.close();
  if (!/^y(es)?$/i.test(answer.trim()))
    throw new WorktreeError("aborted", "Nothing was purged.", "Answer y, or add --yes, to go on.");
}

async function purgeOne(context: Context, { id, name }: Worktree): Promise<Outcome> {
  const result = await context.worktrees().purge({ id, ...context.call });
  context.output.warn(...result.warnings);
  return { fields: result, lines: [`Purged ${name}, whose snapshot held ${formatBytes(result.keptBytes)}.`] };
}

export const addPurge: DefineCommand = (parent, act) =>
  parent
    .command("purge")
    .description("delete removed worktrees' snapshots for good")
    .argument("<id...>", IDS_HELP)
    .option("-y, --yes", "do not ask first")
    .option(...JSON_OPTION)
    .addHelpText("after", examples(parent, "purge fix-login", "purge fix-login brisk-lobster --yes"))
    .action(
      act(async (context, ids: string[], { yes }: { yes?: boolean }) => {
        const targets = await context.findAll(ids);
        const removed = targets.filter(({ status }) => status === "removed");
        if (!yes && removed.length > 0) await confirm(context, removed);
        await reportMany(
          context.output,
          actOnEach(targets, (worktree) => purgeOne(context, worktree)),
        );
      }),
    );
