import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { checkSeal, sealTree, type TreeWatch, watchSeal } from "@openclaw/worktrees-native-clone";
import { indexIn, treeIn, withTemporary } from "../areas.ts";
import type { Context } from "../context.ts";
import type { Prepared, Survey } from "../registry/sources.ts";
import { exists, statOf } from "../system/files.ts";
import { TreeView } from "../system/tree-view.ts";
import { hasAddon, measureTree } from "../system/trees.ts";
import { awaitNextTick } from "../system/volume-clock.ts";
import { findChanges } from "./changes.ts";
import type { Source } from "./source.ts";
import { areaGit } from "./write.ts";

// Knowing that nobody has touched a template or a spare. From the quickest witness to the slowest: this
// process's watch, the seal on disk, and a comparison with the index. Only the last one can say no.

function sealIn(area: string): string {
  return join(area, "seal");
}

async function readSeal(area: string): Promise<Buffer | undefined> {
  return hasAddon() && exists(sealIn(area)) ? readFile(sealIn(area)) : undefined;
}

function indexStamp(area: string): string {
  const stats = statOf(indexIn(area));
  return `${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`;
}

/** Records the state of a finished area, and makes it durable. */
export async function seal(source: Source, area: string, survey: Survey): Promise<Prepared> {
  const prepared = { ...survey, area, since: await awaitNextTick(area), index: indexStamp(area) };
  // The first listing of a directory moves its access time. Done later, it would break a Btrfs seal,
  // and cost every snapshot its own copy of that metadata.
  if (source.backend === "btrfs") await measureTree(treeIn(area));
  if (hasAddon()) await writeFile(sealIn(area), await sealTree(treeIn(area)));
  return prepared;
}

export async function watchOver({ area }: Prepared): Promise<TreeWatch | null> {
  const sealed = await readSeal(area);
  return sealed ? watchSeal(treeIn(area), sealed) : null;
}

export function isUnchanged(ctx: Context, source: Source, prepared: Prepared): Promise<boolean> {
  const { area } = prepared;
  return withTemporary(ctx, async (temporary) => {
    const view = new TreeView(treeIn(area));
    const changes = await findChanges(areaGit(source, area), view, prepared, indexIn(area), temporary);
    return Object.values(changes).every((paths) => paths.size === 0);
  });
}

/** All that can be told without looking into the tree. */
export function mayServe(source: Source, { policy, area, index }: Prepared): boolean {
  return policy === source.policy && exists(treeIn(area)) && index === indexStamp(area);
}

export async function isIntact(
  ctx: Context,
  source: Source,
  prepared: Prepared,
  { justCloned = false, watch }: { justCloned?: boolean; watch?: TreeWatch } = {},
): Promise<boolean> {
  if (!mayServe(source, prepared)) return false;
  if (watch?.isQuiet(treeIn(prepared.area))) return true;
  const sealed = await readSeal(prepared.area);
  if (sealed && (await checkSeal(treeIn(prepared.area), sealed, { justCloned }))) return true;
  return isUnchanged(ctx, source, prepared);
}
