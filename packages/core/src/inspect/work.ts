import { join } from "node:path";
import type { Context } from "../context.ts";
import { indexIn, withTemporary } from "../directories.ts";
import { hasCode } from "../errors.ts";
import { countCommits, LOCAL_BRANCHES, REMOTE_BRANCHES } from "../git/commits.ts";
import { type Entry, GITLINK, hashFiles, type IndexFacts, readIndexFacts } from "../git/entries.ts";
import type { Git } from "../git/run.ts";
import { countStatus, isSparse, listChanged, listChangedAndIgnored } from "../git/status.ts";
import { HANDED_OVER_REF } from "../git/submodule.ts";
import { openSubmodule, withoutCommands } from "../git/untrusted.ts";
import { type BytePath, childOf, toText } from "../system/byte-path.ts";
import { waitForAll } from "../system/tasks.ts";
import { TreeView } from "../system/tree-view.ts";

/**
 * What is lost with a checkout that has no snapshot: its changed, untracked and ignored paths. The filter that
 * may have broken the snapshot does not run. If git cannot tell at all, everything in the checkout is named.
 */
export async function listUncommitted(git: Git, tree: string): Promise<string[]> {
  const view = new TreeView(tree);
  try {
    const quietGit = await withoutCommands(git);
    const submodules = (await readIndexFacts(git)).gitlinks.filter((path) =>
      view.stat(childOf(path, ".git")),
    );
    if (quietGit)
      return [...new Set([...(await listChangedAndIgnored(quietGit)), ...submodules])].map(toText).sort();
  } catch (error) {
    if (hasCode(error, "aborted")) throw error;
  }
  const entries = (await view.entries("")).filter(({ name }) => name !== ".git");
  return entries.map((entry) => toText(entry.name) + (entry.isDirectory() ? "/" : "")).sort();
}

/** Edits that assume-unchanged or skip-worktree keep out of `git status`. */
export async function listHiddenEdits(
  ctx: Context,
  git: Git,
  view: TreeView,
  facts: IndexFacts,
): Promise<BytePath[]> {
  const isFile = ({ mode }: Entry): boolean => mode !== GITLINK;
  const isPresent = ({ path }: Entry): boolean => view.stat(path)?.isDirectory() === false;
  const skipped = facts.skipWorktree.filter(isFile);
  const sparse = skipped.length > 0 && (await isSparse(git));
  const flagged = [
    ...facts.assumeUnchanged.filter(isFile),
    ...(sparse ? skipped.filter(isPresent) : skipped),
  ];
  if (flagged.length === 0) return [];
  const present = flagged.filter(isPresent).map(({ path }) => path);
  const hashed = await withTemporary(ctx, (directory) =>
    hashFiles(git.with({ indexFile: indexIn(directory) }), present, flagged, { store: false }),
  );
  const files = new Map(hashed.map(({ path, mode, oid }) => [path, mode + oid]));
  return flagged.filter(({ path, mode, oid }) => files.get(path) !== mode + oid).map(({ path }) => path);
}

/** Counts the staged, edited and untracked files, with those in submodules. Most checkouts have none to look for. */
export async function countChanged(ctx: Context, git: Git, tree: string): Promise<number> {
  const view = new TreeView(tree);
  const [changed, facts] = await waitForAll([
    countStatus(git),
    view.stat(".gitmodules") && readIndexFacts(git),
  ]);
  let count = changed;
  for (const path of view.subdirectoriesAmong(facts?.gitlinks ?? [])) {
    const nested = join(tree, toText(path));
    const nestedGit = await openSubmodule(ctx.git, nested);
    if (nestedGit) count += await countChanged(ctx, nestedGit, nested);
  }
  return count;
}

/** Every branch of a submodule goes with it, and so does its stash. */
const SUBMODULE_TIPS = [LOCAL_BRANCHES, "refs/stash"];

export interface WorkSearch {
  /** The refs that would go with the checkout, besides HEAD. */
  tips: string[];
  /** The commits that these reach are safe elsewhere. Default: every remote-tracking branch. */
  safe?: string[];
}

/**
 * Says whether a checkout has work that exists nowhere else, ignored files aside. The first that applies is given.
 * `dirty`: uncommitted changes. `unpushed`: commits of the other `tips`, or of a submodule. `unpushed-head`: only
 * commits of its HEAD.
 */
export async function findUnsharedWork(
  ctx: Context,
  git: Git,
  tree: string,
  { tips, safe = [REMOTE_BRANCHES] }: WorkSearch,
): Promise<"dirty" | "unpushed" | "unpushed-head" | undefined> {
  const view = new TreeView(tree);
  const [changed, facts] = await waitForAll([listChanged(git), readIndexFacts(git)]);
  if (changed.length > 0 || (await listHiddenEdits(ctx, git, view, facts)).length > 0) return "dirty";
  let inSubmodule = false;
  for (const path of facts.gitlinks) {
    if (!view.isDirectory(path) || (await view.children(path)).length === 0) continue;
    const nested = join(tree, toText(path));
    const nestedGit = await openSubmodule(ctx.git, nested);
    const work = nestedGit
      ? await findUnsharedWork(ctx, nestedGit, nested, {
          tips: SUBMODULE_TIPS,
          safe: [REMOTE_BRANCHES, HANDED_OVER_REF],
        })
      : "dirty";
    if (work === "dirty") return work;
    inSubmodule ||= work !== undefined;
  }
  const [ofHead, ofAll] = await waitForAll([
    countCommits(git, ["HEAD"], safe),
    countCommits(git, ["HEAD", ...tips], safe),
  ]);
  if (inSubmodule || ofAll > ofHead) return "unpushed";
  return ofHead > 0 ? "unpushed-head" : undefined;
}
