// Only what the new checkout ignores may stay in it, or `git add -A` would pick up a secret. We ask git after copying,
// since a copied .gitignore counts. Nobody can see the checkout yet.

import type { Context } from "../context.ts";
import { splitIgnored } from "../git/ignore.ts";
import type { Git } from "../git/run.ts";
import type { ProvisionedPaths } from "../registry/provisioned.ts";
import { ancestorsOf, type BytePath, childOf, isWithin, parentOf } from "../system/byte-path.ts";
import { TreeView } from "../system/tree-view.ts";
import { deleteEmptyParents, deleteEntry, openUp } from "../system/trees.ts";

export interface Copies {
  tree: string;
  /** The files, links and whole directories that were copied. */
  paths: BytePath[];
  /** The directories that were made to hold them. */
  madeParents: ReadonlySet<BytePath>;
}

/** Deletes the copies that git would add, and returns their paths with the copies that stay. */
export async function keepIgnored(
  ctx: Context,
  git: Git,
  copies: Copies,
): Promise<[kept: Copies, exposed: BytePath[]]> {
  const [view, made] = [new TreeView(copies.tree), new Set(copies.madeParents)];
  const exposed: BytePath[] = [];
  const yieldIfDue = ctx.registry.yielder(ctx.signal);
  async function takeBack(path: BytePath): Promise<void> {
    openUp(view.at(parentOf(path)));
    await deleteEntry(view.at(path));
    deleteEmptyParents(view.root, path, made);
    exposed.push(path);
  }

  // Each round asks again about all that is left, since a .gitignore may be among what was taken back.
  for (let paths = copies.paths; ; ) {
    const [hidden, visible] = await splitIgnored(git, paths);
    if (visible.length === 0) return [{ ...copies, paths: hidden, madeParents: made }, exposed.sort()];
    paths = hidden;
    for (const path of visible) {
      // A directory that is not ignored may hold what is. But git would add a repository as one thing.
      const children = view.isDirectory(path) ? await view.children(path) : [];
      if (children.length === 0 || children.includes(childOf(path, ".git"))) await takeBack(path);
      else {
        made.add(path);
        for (const child of children) paths.push(child);
      }
      await yieldIfDue();
    }
  }
}

/**
 * What goes on record. A directory that we made, and in which git would ignore any new file, is one thing. So a
 * `node_modules` costs one row, and a snapshot moves it whole.
 */
export async function summarizeCopies(
  git: Git,
  { tree, paths, madeParents }: Copies,
): Promise<ProvisionedPaths> {
  const [view, inUse] = [new TreeView(tree), ancestorsOf(paths)];
  const probes = [...madeParents]
    .filter((path) => inUse.has(path))
    .map((path) => childOf(path, "any-new-file"));
  const [hidden] = await splitIgnored(git, probes);
  const whole = new Set([...hidden.map(parentOf), ...view.subdirectoriesAmong(paths)]);
  const summary = new Map<BytePath, "file" | "directory">();
  for (const path of [...whole, ...paths])
    if (!isWithin(whole, parentOf(path))) summary.set(path, whole.has(path) ? "directory" : "file");
  return summary;
}
