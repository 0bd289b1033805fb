import { join } from "node:path";
import { indexIn, withTemporary } from "../areas.ts";
import type { Context } from "../context.ts";
import { hasCode } from "../errors.ts";
import { type Entry, GITLINK, hashFiles, type IndexFacts, readIndexFacts } from "../git/entries.ts";
import { countUnpushed } from "../git/refs.ts";
import type { Git } from "../git/run.ts";
import { withoutCommands } from "../git/untrusted.ts";
import { type BytePath, childOf, toText } from "../system/byte-path.ts";
import { exists } from "../system/files.ts";
import { together } from "../system/pace.ts";
import { TreeView } from "../system/tree-view.ts";

/** What `git status` lists. It does not enter submodules, where git would obey their configuration. */
export async function listChanged(git: Git): Promise<BytePath[]> {
  const options = ["--untracked-files=all", "--ignore-submodules=dirty", "--no-renames"];
  return (await git.fields(["status", "--porcelain", "-z", ...options])).map((field) => field.slice(3));
}

/**
 * What is lost with a checkout that has no snapshot: its changed, untracked and ignored paths. The filter that
 * may have broken the snapshot does not run. If git cannot tell at all, everything in the checkout is named.
 */
export async function listUncommitted(git: Git, tree: string): Promise<string[]> {
  const options = [
    "--untracked-files=normal",
    "--ignored=matching",
    "--ignore-submodules=dirty",
    "--no-renames",
  ];
  const view = new TreeView(tree);
  try {
    const fields = await (await withoutCommands(git))?.fields(["status", "--porcelain", "-z", ...options]);
    const submodules = (await readIndexFacts(git)).gitlinks.filter((path) =>
      view.stat(childOf(path, ".git")),
    );
    const paths = [...(fields ?? []).map((field) => field.slice(3)), ...submodules];
    if (fields) return [...new Set(paths)].map(toText).sort();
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
  const sparse =
    skipped.length > 0 &&
    (await git.text(["config", "--bool", "core.sparseCheckout"], { accept: [1] })) === "true";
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

/** Every branch of a submodule goes with it, and so does its stash. */
const SUBMODULE_TIPS = ["--branches", "refs/stash"];

/**
 * The weightiest work in a checkout that exists nowhere else. `unpushed-head`: only commits of its HEAD.
 * `unpushed`: commits of the other `tips`, or of a submodule.
 */
export async function findUnsharedWork(
  ctx: Context,
  git: Git,
  tree: string,
  tips: string[],
): Promise<"dirty" | "unpushed" | "unpushed-head" | undefined> {
  const view = new TreeView(tree);
  const [changed, facts] = await together([listChanged(git), readIndexFacts(git)]);
  if (changed.length > 0 || (await listHiddenEdits(ctx, git, view, facts)).length > 0) return "dirty";
  let inSubmodule = false;
  for (const path of facts.gitlinks) {
    if (!view.isDirectory(path) || (await view.children(path)).length === 0) continue;
    const nested = join(tree, toText(path));
    const gitDir = join(nested, ".git");
    const nestedGit = exists(gitDir) && (await withoutCommands(ctx.git.with({ gitDir, workTree: nested })));
    const work = nestedGit ? await findUnsharedWork(ctx, nestedGit, nested, SUBMODULE_TIPS) : "dirty";
    if (work === "dirty") return work;
    inSubmodule ||= work !== undefined;
  }
  const [ofHead, ofAll] = await together([
    countUnpushed(git, "--ignore-missing", "HEAD"),
    countUnpushed(git, "--ignore-missing", "HEAD", ...tips),
  ]);
  if (inSubmodule || ofAll > ofHead) return "unpushed";
  return ofHead > 0 ? "unpushed-head" : undefined;
}
