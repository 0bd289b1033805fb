// Lists of a checkout's paths. None of these enters a submodule, where git would obey that one's configuration.

import { type BytePath, isWithin, parentOf, toText } from "../system/byte-path.ts";
import { narrowTo } from "./ignore.ts";
import type { Git } from "./run.ts";

const STATUS = ["status", "--porcelain", "--ignore-submodules=dirty"];

async function listStatus(git: Git, options: string[]): Promise<BytePath[]> {
  const args = [...STATUS, "-z", "--no-renames", ...options];
  return (await git.fields(args)).map((field) => field.slice("XY ".length));
}

/** The staged, edited and untracked files. */
export function listChanged(git: Git): Promise<BytePath[]> {
  return listStatus(git, ["--untracked-files=all"]);
}

/** How many those are, if a staged rename is one. Without `-z`, git gives each a line, and quotes a line break. */
export async function countStatus(git: Git): Promise<number> {
  return (await git.lines([...STATUS, "--find-renames", "--untracked-files=all"])).length;
}

/** The changed and the ignored paths. A whole directory is one path that ends in a slash. */
export function listChangedAndIgnored(git: Git): Promise<BytePath[]> {
  return listStatus(git, ["--untracked-files=normal", "--ignored=matching"]);
}

export function listTracked(git: Git): Promise<BytePath[]> {
  return git.fields(["ls-files", "-z"]);
}

/** The untracked files that are not ignored. A nested repository is one path that ends in a slash. */
export function listUntracked(git: Git, roots: readonly BytePath[] = []): Promise<BytePath[]> {
  return git.fields(["ls-files", "-z", "--others", "--exclude-standard", ...narrowTo(roots)]);
}

/** Every file that the index lacks, ignored or not. */
export function listUnindexed(git: Git): Promise<BytePath[]> {
  return git.fields(["ls-files", "-z", "--others"]);
}

/** The topmost paths that the index lacks. No directory among them is walked. */
export async function listTopmostUnindexed(git: Git): Promise<BytePath[]> {
  return (await git.fields(["ls-files", "-z", "--others", "--directory"])).map((path) =>
    path.replace(/\/$/, ""),
  );
}

/**
 * The topmost untracked paths that some patterns match, or without `rules`, that git ignores. A directory is among
 * them if it matches, in which case it is not walked, or if all that it holds does. Only `roots` need be searched, and
 * none of them may lie inside a directory that matches.
 */
export async function listTopmostMatching(
  git: Git,
  roots: readonly BytePath[],
  rules?: { file?: string; patterns: readonly BytePath[] },
): Promise<BytePath[]> {
  const matching = rules?.patterns.map((pattern) => `--exclude=${toText(pattern)}`) ?? ["--exclude-standard"];
  if (rules?.file) matching.push(`--exclude-from=${rules.file}`);
  const args = ["ls-files", "-z", "--others", "--ignored", "--directory", ...matching, ...narrowTo(roots)];
  const paths = new Set((await git.fields(args)).map((path) => path.replace(/\/$/, "")));
  return [...paths].filter((path) => !isWithin(paths, parentOf(path)));
}

export async function isSparse(git: Git): Promise<boolean> {
  return (await git.text(["config", "--bool", "core.sparseCheckout"], { accept: [1] })) === "true";
}
