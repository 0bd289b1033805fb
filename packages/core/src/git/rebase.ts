// A rebase that is under way, read from the files that git keeps for it.

import { join } from "node:path";
import type { BytePath } from "../system/byte-path.ts";
import { exists, readIfPresent } from "../system/files.ts";
import { deleteEntry } from "../system/trees.ts";
import { setHead } from "./registration.ts";
import type { Git } from "./run.ts";
import { readReturnBranch } from "./working-branch.ts";

const STATE = "rebase-merge";

/** A git that is killed as it starts or ends a rebase leaves some of these unset. */
export interface RebaseState {
  from?: string;
  onto?: string;
  /**
   * git stopped by itself at the commit that it had taken up last. If it was killed instead, `--continue` would
   * pass over that commit without a word.
   */
  isWaiting: boolean;
}

export function readRebase(gitDir: string): RebaseState | undefined {
  if (!exists(join(gitDir, STATE))) return undefined;
  const read = (name: string): string | undefined =>
    readIfPresent(join(gitDir, STATE, name))?.trim() || undefined;
  const [stopped, lastTaken] = [read("stopped-sha"), read("done")?.split("\n").at(-1)?.split(" ")[1]];
  return {
    from: read("orig-head"),
    onto: read("onto"),
    isWaiting: stopped !== undefined && lastTaken !== undefined && stopped.startsWith(lastTaken),
  };
}

/** Like `git rebase --abort`, which fails on the files that a killed git leaves. It can be killed and run again. */
export async function abandonRebase(git: Git, gitDir: string, from: string): Promise<void> {
  const branch = readReturnBranch(gitDir);
  // Without `orig-head`, git has either not left HEAD yet, or has finished and was deleting these files.
  if (branch || readRebase(gitDir)?.from) await setHead(git, { branch, commit: from });
  await git.run(["reset", "--quiet", "--hard"]);
  await deleteEntry(join(gitDir, STATE));
}

/** The files in which a line that opens a conflict has been staged. */
export function listStagedMarkers(git: Git): Promise<BytePath[]> {
  const options = ["--cached", "--name-only", "-z", "--no-textconv", "--diff-filter=d", "--pickaxe-regex"];
  return git.fields(["diff-index", ...options, "-S^<<<<<<< HEAD", "HEAD", "--"]);
}

/** Moves HEAD, or its branch, and leaves the index and the files. Fails unless it is still at `from`. */
export async function moveHead(git: Git, from: string, to: string, reason: string): Promise<void> {
  await git.run(["update-ref", "-m", reason, "HEAD", to, from]);
}

/** The messages of the commits that `tip` has after `start`, the oldest first. */
export async function joinMessages(git: Git, start: string, tip: string): Promise<Buffer> {
  const options = ["--reverse", "--no-merges", "--no-commit-header", "--format=%B"];
  return (await git.run(["rev-list", ...options, `${start}..${tip}`, "--"])).stdout;
}

/**
 * The latest merge after `start` that has changes of its own, such as a resolved conflict. A rebase leaves merges out.
 * git makes each merge again to tell, and deletes the objects afterwards.
 */
export async function findEditedMerge(git: Git, start: string, tip: string): Promise<string | undefined> {
  const options = ["--merges", "--remerge-diff", "--no-ext-diff", "--no-textconv", "--no-show-signature"];
  const text = await git.text([
    "log",
    ...options,
    "--no-color",
    "--name-only",
    "--format=%x00%H",
    `${start}..${tip}`,
    "--",
  ]);
  return text.match(/\0(\w+)\n+[^\0\n]/)?.[1];
}
