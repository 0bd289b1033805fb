import { type OpenOptions, toWorktreeError, WorktreeError } from "@openclaw/worktrees-core";
import type { Command } from "commander";
import { commandLine, splitArgv } from "./argv.ts";
import { COMMAND_GROUPS } from "./commands/index.ts";
import { type Act, Context, type DefineCommand } from "./context.ts";
import { examples } from "./terminal/help.ts";
import { Output } from "./terminal/output.ts";
import { EXECUTABLE } from "./terminal/text.ts";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

function actor(group: Command, openOptions: OpenOptions): Act {
  return (handler) =>
    async function (...args) {
      const output = new Output(this.opts().json === true, commandLine(group));
      const controller = new AbortController();
      const abort = () => controller.abort();
      for (const name of STOP_SIGNALS) process.on(name, abort);
      try {
        const context = new Context(openOptions, output, controller.signal);
        await handler(context, ...args).finally(() => context.close(this.opts()));
      } catch (error) {
        output.fail(toWorktreeError(error));
      } finally {
        output.endProgress();
        for (const name of STOP_SIGNALS) process.off(name, abort);
      }
    };
}

/** Gives commander's own errors the shape of ours. They come before `--json` has been parsed. */
function reportUsageErrors(command: Command, group: Command): void {
  command.configureOutput({
    outputError(text) {
      const output = new Output(splitArgv(command).before.includes("--json"), commandLine(group));
      const message = text.replace(/^error: /, "").trim();
      const help = commandLine(command).replace(commandLine(group), EXECUTABLE);
      output.fail(new WorktreeError("invalid-argument", message, `See: ${help} --help`));
    },
  });
  for (const child of command.commands) reportUsageErrors(child, group);
}

export interface Selection {
  leftOut?: DefineCommand[];
  /** The first word of the command line. If it names a command, the time to define the others is saved. */
  firstWord?: string;
}

export function mountCommands(
  group: Command,
  openOptions: OpenOptions,
  { leftOut = [], firstWord = "" }: Selection,
): Command {
  group.description("Instant git worktrees for coding agents, saved before they are removed");
  // Names alone leave room for the descriptions in 80 columns. Each command's own help has its arguments.
  group.configureHelp({ subcommandTerm: (command) => command.name(), minWidthToWrap: 20 });
  const act = actor(group, openOptions);
  const isNamed = Object.values(COMMAND_GROUPS).some((commands) => Object.hasOwn(commands, firstWord));
  for (const [heading, commands] of Object.entries(COMMAND_GROUPS)) {
    // The group belongs to a host's commander, which has no headings before version 14.
    group.commandsGroup?.(heading);
    for (const [name, define] of Object.entries(commands))
      if (isNamed ? name === firstWord : !leftOut.includes(define)) define(group, act);
  }
  // Asking for the help command puts it under the last heading, and not under one of its own.
  group.helpCommand(true);
  group.addHelpText(
    "after",
    examples(group, "create --name fix-login", "run -- claude", "list --status", "land fix-login"),
  );
  reportUsageErrors(group, group);
  return group;
}
