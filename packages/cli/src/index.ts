import type { OpenOptions } from "@openclaw/worktrees-core";
import type { Command } from "commander";
import { SHELL_COMMANDS } from "./commands/index.ts";
import { mountCommands } from "./program.ts";

export interface RegisterOptions {
  /** The name of the command group. Default: `worktrees`. */
  name?: string;
  /** Where the state and the settings are. Default: as for `openclaw-worktrees`. */
  open?: HostOptions;
}

export type HostOptions = Pick<OpenOptions, "stateDir" | "databasePath" | "settings" | "ownerActivity">;

/** Adds the commands to a host's program as one group, and returns the group. Use `parseAsync`. */
export function registerWorktreeCommands(program: Command, options: RegisterOptions = {}): Command {
  return mountCommands(program.command(options.name ?? "worktrees"), options.open ?? {}, {
    leftOut: SHELL_COMMANDS,
  });
}
