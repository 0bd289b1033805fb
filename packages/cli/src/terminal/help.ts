import type { Command } from "commander";
import { commandLine } from "../argv.ts";

/** For an option that can be repeated. */
export function collectValues(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export const JSON_OPTION = ["--json", "print the result as JSON"] as const;
export const BASE_OPTION = [
  "--base-ref <ref>",
  "branch, tag or commit to start from (default: the remote's default branch)",
] as const;
export const PROFILE_OPTION = [
  "--source-profile <name>",
  "check out only the directories in .openclaw/worktree-profiles/<name> (repeatable)",
  collectValues,
] as const;
export const NAME_OPTION = [
  "--name <name>",
  "lowercase letters, digits and hyphens (default: a new name)",
] as const;
export const REPO_ARGUMENT = ["[repo-root]", "any folder of the repository", "."] as const;
export const ID_ARGUMENT = ["<id>", "a name, a branch, an id, a unique id prefix or a path"] as const;
export const HERE_ARGUMENT = ["[id]", ID_ARGUMENT[1], "."] as const;
export const IDS_HELP = "names, branches, ids, unique id prefixes or paths";

/** Help text that shows each line after the words that start `group`. */
export function examples(group: Command, ...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  ${commandLine(group)} ${line}`).join("\n")}`;
}
