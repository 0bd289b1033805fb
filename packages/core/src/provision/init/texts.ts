// The texts of the two files that `init` writes.

import { patternFor } from "../../git/ignore.ts";
import { type BytePath, childOf, nameOf, parentOf, toText } from "../../system/byte-path.ts";
import type { Install, Project } from "./project.ts";
import { SHELL_FUNCTIONS } from "./shell-functions.ts";

const SCRIPT_START = `#!/bin/sh
# Runs in each new worktree, after what .worktreeinclude names has been copied from the source.
set -eu
`;

/** The packages of a workspace share one pattern, which also covers those that are added later. */
function patternsFor(paths: BytePath[]): string[] {
  const families = new Map<string, string[]>();
  for (const path of paths) {
    const group = parentOf(parentOf(path));
    const isMember = group !== "" && nameOf(path) === "node_modules";
    const family = isMember ? `${patternFor(group)}/*/node_modules` : patternFor(path);
    families.set(family, [...(families.get(family) ?? []), patternFor(path)]);
  }
  return [...families].flatMap(([family, members]) => (members.length > 1 ? family : members));
}

/** Undefined if there is nothing to copy. */
export function manifestFor({ settings, dependencies }: Project): string | undefined {
  const sections = [
    ["# Local settings", ...patternsFor(settings)],
    ["# Dependencies", ...patternsFor(dependencies)],
  ].filter((lines) => lines.length > 1);
  if (sections.length === 0) return undefined;
  const heading = ["# Ignored paths that each new worktree gets a copy of, as gitignore patterns."];
  return toText(`${[heading, ...sections].map((lines) => lines.join("\n")).join("\n\n")}\n`);
}

/** A path as one word of a shell, which no command takes for an option and `cd` does not look up in CDPATH. */
function shellPath(path: BytePath): string {
  const text = `./${toText(path)}`;
  return /^[\w./@-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

function conditionsFor({ directory, lockfile, manager }: Install): string[] {
  const { outputs, records, matches = "false" } = manager;
  const paths = [lockfile, ...outputs.slice(0, 1).map((name) => childOf(directory, name))];
  const differs = `needs_install ${paths.map(shellPath).join(" ")}`;
  if (!records) return [differs];
  // The shell is to expand a record's pattern, so only the directory is quoted.
  const patterns = records.map((record) => `${directory === "" ? "." : shellPath(directory)}/${record}`);
  return [differs, `is_stale ${shellPath(lockfile)} ${matches} ${patterns.join(" ")}`];
}

function stepFor(install: Install): string {
  const { directory, manager } = install;
  const run = directory === "" ? manager.command : `(cd ${shellPath(directory)} && ${manager.command})`;
  return `if ${conditionsFor(install).join(" ||\n  ")}; then\n  ${run}\nfi\n`;
}

/** Undefined if there is nothing to install. */
export function setupScriptFor({ installs }: Project): string | undefined {
  if (installs.length === 0) return undefined;
  const steps = installs.map(stepFor);
  const functions = Object.entries(SHELL_FUNCTIONS)
    .filter(([name]) => steps.some((step) => step.includes(` ${name} `)))
    .map(([, text]) => text);
  return [SCRIPT_START, ...functions, ...steps].join("\n");
}
