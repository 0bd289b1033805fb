import { SETTING_KEYS, toWorktreeError, type Worktree } from "@openclaw/worktrees-core";
import { shortId } from "@openclaw/worktrees-core/protocol";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { findMainCheckout } from "../shell/main-checkout.ts";
import { printable } from "../terminal/text.ts";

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

/** The arguments that name a worktree. */
const WORKTREE_ARGUMENTS = ["id", "other", "id|path"];
const BRANCH_OPTIONS = ["--base-ref", "--branch", "--into"];

function suits(command: Command, { status }: Worktree): boolean {
  if (command.name() === "diff") return true;
  return (status === "removed") === ["restore", "purge"].includes(command.name());
}

/** The words that reach a worktree from here. A name that would be refused as ambiguous comes with the id. */
async function wordsFor(context: Context, { id, name }: Worktree): Promise<string[]> {
  try {
    return (await context.find(name)).id === id ? [name] : [];
  } catch (error) {
    return toWorktreeError(error).code === "ambiguous" ? [name, shortId(id)] : [];
  }
}

async function targets(context: Context, command: Command): Promise<string[]> {
  const all = (await context.worktrees().list()).filter((worktree) => suits(command, worktree));
  const words = (await Promise.all(all.map((worktree) => wordsFor(context, worktree)))).flat();
  const main = command.name() === "switch" ? await findMainCheckout(context) : undefined;
  return main?.branch ? [...words, main.branch] : words;
}

async function optionValues(
  context: Context,
  { command, operands, awaiting = "" }: Position,
): Promise<string[]> {
  const worktrees = context.worktrees();
  if (awaiting === "--name") return (await worktrees.list()).map(({ name }) => name);
  if (!BRANCH_OPTIONS.includes(awaiting)) return [];
  const repoRoot =
    command.name() === "land" && operands[0]
      ? (await context.find(operands[0])).repoRoot
      : context.path(operands[0] ?? ".");
  const { branches } = await worktrees.branches({ repoRoot, includeRepositoryStatus: true });
  return branches.filter(({ kind }) => kind === "local" || awaiting === "--base-ref").map(({ name }) => name);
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
  if (!WORKTREE_ARGUMENTS.includes(argument?.name() ?? "")) return argument?.argChoices ?? [];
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
