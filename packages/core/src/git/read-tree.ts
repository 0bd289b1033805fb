import { type BytePath, nulTerminated } from "../system/byte-path.ts";
import { FLAGS_AS_STORED } from "./entries.ts";
import type { Git, RunOptions } from "./run.ts";

export interface CheckoutRules {
  /** Set when only the paths that the git directory's sparse patterns match are written. */
  sparse?: { cone: boolean };
  /** The user has chosen how many processes write the files. Otherwise there is one for each core. */
  hasOwnWorkers: boolean;
}

/** Makes the index that of a commit, and writes no file. */
export async function readIntoIndex(git: Git, commit: string): Promise<void> {
  await git.run(["read-tree", commit], { config: FLAGS_AS_STORED });
}

/** The same, but an entry that stays as it is keeps its flags and what git knows of its file. */
export async function resetIndex(git: Git, commit: string): Promise<void> {
  await git.run(["read-tree", "--reset", "-i", commit], { config: FLAGS_AS_STORED });
}

function sparseSettings(sparse: CheckoutRules["sparse"]): string[] {
  return [`core.sparseCheckout=${sparse !== undefined}`, `core.sparseCheckoutCone=${sparse?.cone ?? false}`];
}

/** Writes the index of HEAD where there is none, and no file. Only `reset` marks what a sparse checkout leaves out. */
export async function rebuildIndex(git: Git, sparse: CheckoutRules["sparse"]): Promise<void> {
  // Without a path, `reset` would also end an unfinished merge.
  await git.run(["reset", "--quiet", "--no-refresh", "--", "."], { config: sparseSettings(sparse) });
}

function optionsFor(git: Git, { sparse, hasOwnWorkers }: CheckoutRules): RunOptions {
  return {
    timeoutMs: git.options.limits.checkoutMs,
    config: [...sparseSettings(sparse), ...(hasOwnWorkers ? [] : ["checkout.workers=0"])],
  };
}

async function updateFiles(git: Git, args: string[], rules: CheckoutRules): Promise<void> {
  await git.run(["read-tree", "-u", "--no-recurse-submodules", ...args], optionsFor(git, rules));
}

/** Writes the files of these entries of the index, and records their new times in it. */
export async function writeIndexedFiles(git: Git, paths: BytePath[], rules: CheckoutRules): Promise<void> {
  if (paths.length === 0) return;
  // The paths are chosen already, so git is not to look at any sparse patterns.
  const options = { ...optionsFor(git, { ...rules, sparse: undefined }), input: nulTerminated(paths) };
  await git.run(["checkout-index", "--force", "--index", "-z", "--stdin"], options);
}

/** Writes the index and all the files of a commit. */
export function writeCommitFiles(git: Git, commit: string, rules: CheckoutRules): Promise<void> {
  return updateFiles(git, ["--reset", commit], rules);
}

/** Takes the index and the files from one commit to another, and writes only what differs. */
export function switchCommitFiles(git: Git, from: string, to: string, rules: CheckoutRules): Promise<void> {
  return updateFiles(git, ["-m", from, to], rules);
}

/** Writes these files of the index where nothing is in their way, and leaves the others. */
export async function writeMissingFiles(git: Git, paths: readonly BytePath[]): Promise<void> {
  const args = ["checkout-index", "--quiet", "--index", "-z", "--stdin"];
  await git.run(args, { input: nulTerminated(paths), accept: [1, 128] });
}
