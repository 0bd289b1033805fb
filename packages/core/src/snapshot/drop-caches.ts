import type { Context } from "../context.ts";
import type { SavedEntry } from "../registry/saved.ts";
import { toText } from "../system/byte-path.ts";
import { TreeView } from "../system/tree-view.ts";
import { homeOf, listSetAside, pathsOfSnapshot } from "./directory.ts";
import { findRepositories } from "./repositories.ts";
import { tidySnapshot, withIdleSnapshot } from "./tidy.ts";
import { setLayout, tryCopyOut } from "./whole.ts";

/**
 * Deletes a snapshot's caches, and returns their names. One with a repository in it, such as a package that
 * was installed for editing, may hold work, and so is kept as long as the snapshot.
 */
export async function dropCaches(ctx: Context, id: string, { dryRun = false } = {}): Promise<string[]> {
  let names: string[] = [];
  await withIdleSnapshot(ctx, id, async (row, snapshot, commit) => {
    const paths = pathsOfSnapshot(row, snapshot);
    const entries = listSetAside(ctx, snapshot, "tree");
    const caches: SavedEntry[] = [];
    for (const entry of entries.filter(({ kind }) => kind === "cache")) {
      const view = new TreeView(homeOf(paths, snapshot, entry));
      const { done: hasNoRepository } = await findRepositories(view, entry.path).next();
      caches.push({ ...entry, kind: hasNoRepository ? "dropped" : "aside" });
    }
    const dropped = new Set(caches.filter(({ kind }) => kind === "dropped").map(({ path }) => path));
    const kept = entries.filter(({ path }) => !dropped.has(path));
    if (snapshot.layout === "whole" && !dryRun && !(await tryCopyOut(ctx, row, snapshot, kept))) {
      commit(() => setLayout(ctx, snapshot, "unsplittable"));
      return;
    }
    function change(): void {
      for (const entry of caches) ctx.registry.saved.changeKind(snapshot, entry);
      setLayout(ctx, snapshot, snapshot.layout === "unsplittable" ? "unsplittable" : "split");
    }
    if (dryRun || commit(change)) names = [...dropped].map((path) => `${toText(path)}/`);
  });
  if (!dryRun) await tidySnapshot(ctx, id);
  return names;
}
