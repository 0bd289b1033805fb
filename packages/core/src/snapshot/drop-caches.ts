import { CACHE_RETENTION } from "../config/limits.ts";
import type { Context } from "../context.ts";
import type { SavedEntry } from "../registry/saved.ts";
import type { Snapshot } from "../registry/snapshots.ts";
import { toText } from "../system/byte-path.ts";
import { TreeView } from "../system/tree-view.ts";
import { pathsOfSnapshot } from "./directory.ts";
import { findRepositories } from "./repositories.ts";
import { tidySnapshot, withIdleSnapshot } from "./tidy.ts";

/** The snapshots whose caches have had their time. */
export function findOldCaches(ctx: Context): Snapshot[] {
  const { snapshots } = ctx.registry;
  return snapshots
    .withCaches()
    .filter(
      (snapshot) =>
        ctx.now() - snapshot.createdAt > CACHE_RETENTION.ms ||
        snapshots.countLater(snapshot) >= CACHE_RETENTION.removals,
    );
}

/**
 * Deletes a snapshot's caches, and returns their names. One with a repository in it, such as a package that
 * was installed for editing, may hold work, and so is kept as long as the snapshot.
 */
export async function dropCaches(ctx: Context, id: string, { dryRun = false } = {}): Promise<string[]> {
  const { saved, snapshots } = ctx.registry;
  let names: string[] = [];
  await withIdleSnapshot(ctx, id, async (row, snapshot, commit) => {
    const view = new TreeView(pathsOfSnapshot(row, snapshot).tree);
    const changed: SavedEntry[] = [];
    for (const entry of saved.entries(snapshot, "cache")) {
      const { done: hasNoRepository } = await findRepositories(view, entry.path).next();
      changed.push({ ...entry, kind: hasNoRepository ? "dropped" : "aside" });
    }
    function change(): void {
      for (const entry of changed) saved.changeEntry(row.id, entry);
      snapshots.update(id, { isWhole: false, isTidy: false });
    }
    if (dryRun || commit(change))
      names = changed.filter(({ kind }) => kind === "dropped").map(({ path }) => `${toText(path)}/`);
  });
  if (!dryRun) await tidySnapshot(ctx, id);
  return names;
}
