// The texts of the two files that `init` writes.

import { patternFor } from "../../git/ignore.ts";
import { type BytePath, childOf, nameOf, parentOf, toText } from "../../system/byte-path.ts";
import type { Install, Project } from "./project.ts";

const SCRIPT_START = `#!/bin/sh
# Runs in each new worktree, after what .worktreeinclude names has been copied from the source.
set -eu

# The copied dependencies serve, unless the lockfile ($1) differs from the source's or their folder ($2) is missing.
needs_install() {
  [ -f "$1" ] && ! { [ -e "\${2:-.}" ] && cmp -s "$1" "$OPENCLAW_SOURCE_TREE_PATH/$1"; }
}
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

function stepFor({ directory, lockfile, manager: { command, outputs } }: Install): string {
  const paths = [lockfile, ...outputs.slice(0, 1).map((name) => childOf(directory, name))];
  const run = directory === "" ? command : `(cd ${shellPath(directory)} && ${command})`;
  // `set -e` takes no notice of a failure in the middle of an `&&` list.
  const checked = directory === "" && command.includes("&&") ? `(${run})` : run;
  return `if needs_install ${paths.map(shellPath).join(" ")}; then\n  ${checked}\nfi\n`;
}

/** Undefined if there is nothing to install. */
export function setupScriptFor({ installs }: Project): string | undefined {
  return installs.length > 0 ? [SCRIPT_START, ...installs.map(stepFor)].join("\n") : undefined;
}
