import type { Context } from "../context.ts";
import type { Row } from "../registry/records.ts";
import { type BytePath, parentOf } from "../system/byte-path.ts";
import { TreeView } from "../system/tree-view.ts";
import { yielder } from "../system/yield.ts";

/**
 * Finds a provisioned path that has changed its type, or now lies behind a link. One that was deleted does not
 * count.
 */
export async function findDrift(ctx: Context, row: Row): Promise<BytePath | undefined> {
  const view = new TreeView(row.path);
  const yieldIfDue = yielder(ctx.signal);
  for (const [path, type] of await ctx.registry.provisioned.read(row.id)) {
    let reached = path;
    while (!view.isDirectory(parentOf(reached))) reached = parentOf(reached);
    const stats = view.stat(reached);
    const isSameType =
      type === "directory" ? stats?.isDirectory() : stats?.isFile() || stats?.isSymbolicLink();
    if (stats && (reached !== path || !isSameType)) return path;
    await yieldIfDue();
  }
  return undefined;
}
