import type { Argument, Command } from "commander";
import { EXECUTABLE } from "../terminal/text.ts";

const SHELLS = ["bash", "zsh", "fish"] as const;
export type Shell = (typeof SHELLS)[number];

export function shellArgument(parent: Command): Argument {
  return parent.createArgument("<shell>", "the shell that will read it").choices(SHELLS);
}

/** How each shell comes to run the script that a command prints. */
export function describeStartUp(command: string): string {
  return `
Add one line to your shell's start-up file:
  bash  eval "$(${EXECUTABLE} ${command} bash)"
  zsh   eval "$(${EXECUTABLE} ${command} zsh)"    # after compinit
  fish  ${EXECUTABLE} ${command} fish | source`;
}
