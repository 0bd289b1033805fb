// The options that `create` and `run` share.

import { type CreateInput, WorktreeError } from "@openclaw/worktrees-core";
import type { Command } from "commander";
import { BASE_OPTION, NAME_OPTION, PROFILE_OPTION } from "../terminal/help.ts";

export interface CreateOptions extends Pick<CreateInput, "name" | "baseRef" | "branch"> {
  pr?: string;
  fresh?: boolean;
  sourceProfile?: string[];
}

/** People write a pull request as `#12`, and a merge request as `!12`. */
function toNumber(typed: string): number {
  if (/^[#!]?[1-9]\d{0,14}$/.test(typed)) return Number(typed.replace(/^[#!]/, ""));
  const message = `${JSON.stringify(typed)} is not the number of a pull request.`;
  throw new WorktreeError("invalid-argument", message, "For example: --pr 123");
}

export function addCreateOptions(command: Command): Command {
  return command
    .option(...NAME_OPTION)
    .option(...BASE_OPTION)
    .option("--branch <branch>", "a new, local or remote branch to work on; it is never deleted")
    .option("--pr <number>", "a pull request or merge request to start from")
    .option(...PROFILE_OPTION)
    .option("--fresh", "start anew if the name is in use; the old worktree stays restorable");
}

export function toCreateInput(
  repoRoot: string,
  { name, baseRef, branch, pr, fresh, sourceProfile }: CreateOptions,
): CreateInput {
  return {
    repoRoot,
    name,
    baseRef,
    branch,
    pr: pr === undefined ? undefined : toNumber(pr),
    sourceProfiles: sourceProfile,
    ifExists: fresh ? "fresh" : "reuse",
  };
}
