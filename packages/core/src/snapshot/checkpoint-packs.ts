// A worktree's checkpoints keep every object that a new clone would lack, so that no `git gc` can take one from them.
// Each adds a pack of what the earlier packs do not have. So an object goes only when all are packed again.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { type Context, repositoryGit } from "../context.ts";
import { findLastingHistory } from "../git/lasting.ts";
import { listPacks, objectsOf, writePack } from "../git/packs.ts";
import type { Git } from "../git/run.ts";
import type { Row } from "../registry/records.ts";
import { listIfPresent, statOf } from "../system/files.ts";
import { waitForAll } from "../system/tasks.ts";
import { flushEntry } from "../system/trees.ts";
import { checkpointObjectsOf } from "./checkpoints.ts";

/** The commits whose history the packs leave out. */
export async function findLastingTips(ctx: Context, row: Row): Promise<string[]> {
  return (await findLastingHistory(repositoryGit(ctx, row), row.baseCommit)).tips;
}

function gitWritingPacks(ctx: Context, row: Row, alsoReads: string[] = []): Git {
  const alternateDirs = [...alsoReads, objectsOf(row.commonDir)];
  return repositoryGit(ctx, row).with({ objectDir: checkpointObjectsOf(row), alternateDirs });
}

function packDirectoryOf(row: Row): string {
  return join(checkpointObjectsOf(row), "pack");
}

/** The paths of a pack's files, or without a name of all files. */
function listFiles(row: Row, pack = ""): string[] {
  const directory = packDirectoryOf(row);
  const files = listIfPresent(directory);
  return files.filter((file) => file.startsWith(pack)).map((file) => join(directory, file));
}

/** The size of one pack, or without a name of all. */
export function measurePacks(row: Row, pack?: string): number {
  return listFiles(row, pack).reduce((sum, file) => sum + (statOf(file)?.size ?? 0), 0);
}

async function flushPack(row: Row, pack: string): Promise<void> {
  await waitForAll([...listFiles(row, pack), packDirectoryOf(row)].map(flushEntry));
}

/** Packs what is new in a commit that lies in the object directory `from`. Returns the size of that. */
export async function addPack(
  ctx: Context,
  row: Row,
  from: string,
  commit: string,
  lasting: string[],
): Promise<number> {
  const objects = checkpointObjectsOf(row);
  const git = gitWritingPacks(ctx, row, [from]);
  const pack = await writePack(git, objects, [commit], lasting, listPacks(objects));
  if (!pack) return 0;
  await flushPack(row, pack);
  return measurePacks(row, pack);
}

/** Replaces all packs, and what a killed git has left among them, with one that has what the checkpoints need. */
export async function repackCheckpoints(ctx: Context, row: Row): Promise<void> {
  const commits = ctx.registry.checkpoints.ofWorktree(row.id).map(({ commit }) => commit);
  const lasting = await findLastingTips(ctx, row);
  const pack = await writePack(gitWritingPacks(ctx, row), checkpointObjectsOf(row), commits, lasting);
  if (pack) await flushPack(row, pack);
  // After a power cut, the registry must not list a checkpoint whose objects are gone.
  await ctx.registry.syncToDisk();
  const kept = pack ? listFiles(row, pack) : [];
  // In this order a pack's index goes first, and git finds a pack by its index.
  for (const file of listFiles(row).sort()) if (!kept.includes(file)) rmSync(file, { force: true });
}
