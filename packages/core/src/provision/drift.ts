import type { Context } from "../context.ts";
import type { Row } from "../registry/records.ts";
import { type BytePath, parentOf } from "../system/byte-path.ts";
import { TreeView } from "../system/tree-view.ts";
import { yielder } from "../system/yield.ts";

/** A provisioned path that is no longer a file or a directory as it was, or now lies behind a link. Deleted is fine. */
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
