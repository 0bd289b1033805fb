import { SETTING_KEYS, type Worktree } from "@openclaw/worktrees-core";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { printable, shortId } from "../terminal/text.ts";

/** The command and the arguments that the words before the cursor have given so far. */
interface Position {
  command: Command;
  operands: string[];
  /** The option whose value comes next. */
  awaiting?: string;
}

function follow(root: Command, words: string[]): Position {
  const position: Position = { command: root, operands: [] };
  for (const word of words) {
    const child = position.command.commands.find((command) =>
      [command.name(), ...command.aliases()].includes(word),
    );
    if (position.awaiting) position.awaiting = undefined;
    else if (child) position.command = child;
    else if (!word.startsWith("-")) position.operands.push(word);
    else if (position.command.options.some((option) => option.long === word && option.required)) {
      position.awaiting = word;
    }
  }
  return position;
}

function suits(command: Command, { status }: Worktree): boolean {
  if (command.name() === "diff") return true;
  return (status === "removed") === ["restore", "purge"].includes(command.name());
}

/** A name that two repositories share would be refused as ambiguous, so their ids are offered too. */
async function targets(context: Context, command: Command): Promise<string[]> {
  const all = (await context.worktrees().list()).filter((worktree) => suits(command, worktree));
  const names = all.map(({ name }) => name);
  const shared = all.filter(({ name }) => names.indexOf(name) !== names.lastIndexOf(name));
  return [...names, ...shared.map(({ id }) => shortId(id))];
}

async function optionValues(context: Context, { operands, awaiting }: Position): Promise<string[]> {
  const worktrees = context.worktrees();
  if (awaiting === "--name") return (await worktrees.list()).map(({ name }) => name);
  if (awaiting !== "--base-ref") return [];
  const repoRoot = context.path(operands[0] ?? ".");
  const { branches } = await worktrees.branches({ repoRoot, includeRepositoryStatus: true });
  return branches.map(({ name }) => name);
}

async function possibilities(context: Context, position: Position, current: string): Promise<string[]> {
  const { command, operands } = position;
  const help = command.createHelp();
  if (position.awaiting) return optionValues(context, position);
  if (current.startsWith("-")) return help.visibleOptions(command).flatMap((option) => option.long ?? []);
  if (command.commands.length > 0) return help.visibleCommands(command).map((child) => child.name());
  const argument =
    command.registeredArguments[operands.length] ?? command.registeredArguments.find((each) => each.variadic);
  if (argument?.name() === "key") return SETTING_KEYS;
  if (argument?.name() !== "id") return argument?.argChoices ?? [];
  return (await targets(context, command)).filter((name) => !operands.includes(name));
}

/** What the last of `words` could become. Read from the command table, so it cannot fall behind it. */
export async function candidates(context: Context, root: Command, words: string[]): Promise<string[]> {
  const finished = words.slice(0, -1);
  const current = words.at(-1) ?? "";
  if (finished.includes("--")) return [];
  const all = await possibilities(context, follow(root, finished), current);
  return [...new Set(all)].filter((word) => word.startsWith(current) && printable(word) === word);
}
