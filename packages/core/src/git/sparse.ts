// Sparse checkouts, as git-sparse-checkout(1) describes their files and settings.

import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Sparse } from "../registry/records.ts";
import { ancestorsOf, type BytePath, isWithin, parentOf } from "../system/byte-path.ts";
import { readIfPresent } from "../system/files.ts";
import { HEADS } from "./refs.ts";
import { isEnabled, type Repository } from "./repository.ts";

function patternsFileIn(gitDir: string): string {
  return join(gitDir, "info", "sparse-checkout");
}

/** Undefined when the checkout that was named is not sparse. */
export function sparseOf({ config, gitDir }: Repository): Sparse | undefined {
  if (!isEnabled(config, "core.sparsecheckout")) return undefined;
  const patterns = readIfPresent(patternsFileIn(gitDir), "latin1");
  return patterns === undefined
    ? undefined
    : { patterns, cone: isEnabled(config, "core.sparsecheckoutcone") };
}

/** The patterns that `git sparse-checkout set --cone` writes for these directories. */
export function coneOf(directories: BytePath[]): Sparse {
  const all = new Set(directories);
  const whole = [...all].filter((path) => !isWithin(all, parentOf(path))).sort();
  const parents = [...ancestorsOf(whole)].filter((path) => path !== "").sort();
  const pattern = (path: BytePath): string => `/${path.replace(/[*?[\\]/g, "\\$&")}/`;
  const lines = [
    "/*",
    "!/*/",
    ...parents.flatMap((path) => [pattern(path), `!${pattern(path)}*/`]),
    ...whole.map(pattern),
  ];
  return { patterns: `${lines.join("\n")}\n`, cone: true };
}

/** Gives a test of whether cone patterns select a file. */
export function matchCone({ patterns }: Sparse): (path: BytePath) => boolean {
  const read = (line: RegExp): BytePath[] =>
    [...patterns.matchAll(line)].map(([, path = ""]) => path.replace(/\\(.)/g, "$1"));
  const parents = new Set(["", ...read(/^!\/(.+)\/\*\/$/gm)]);
  const whole = new Set(read(/^\/(.+)\/$/gm).filter((path) => !parents.has(path)));
  return (path) => parents.has(parentOf(path)) || isWithin(whole, path);
}

function writePatterns(gitDir: string, { patterns }: Sparse): void {
  mkdirSync(join(gitDir, "info"), { recursive: true });
  writeFileSync(patternsFileIn(gitDir), patterns, "latin1");
}

/** Makes a new registration sparse. The setting goes in its own file, so that other worktrees stay as they are. */
export async function makeSparse(repo: Repository, gitDir: string, sparse: Sparse): Promise<void> {
  const isInherited = sparseOf(repo)?.cone === sparse.cone;
  // Letting worktrees have settings of their own can mean moving some of the main one's, which git knows how to do.
  // It changes no file, since the registration has no index yet.
  if (!isInherited && !isEnabled(repo.config, "extensions.worktreeconfig"))
    await repo.git.with({ gitDir, workTree: gitDir }).run(["sparse-checkout", "init", "--no-cone"]);
  if (!isInherited) {
    const settings = `\n[core]\n\tsparseCheckout = true\n\tsparseCheckoutCone = ${sparse.cone}\n`;
    appendFileSync(join(gitDir, "config.worktree"), settings);
  }
  writePatterns(gitDir, sparse);
}

/** Makes a git directory that the repository knows nothing of. It has these patterns, and its HEAD has no commit. */
export function makeUnlistedGitDir({ commonDir }: Repository, gitDir: string, sparse?: Sparse): string {
  mkdirSync(gitDir, { recursive: true });
  if (sparse) writePatterns(gitDir, sparse);
  writeFileSync(join(gitDir, "commondir"), `${commonDir}\n`);
  writeFileSync(join(gitDir, "HEAD"), `ref: ${HEADS}.invalid\n`);
  return gitDir;
}
