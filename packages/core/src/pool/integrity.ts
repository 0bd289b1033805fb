import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { checkSeal, sealTree, type TreeWatch, watchSeal } from "@openclaw/worktrees-native-clone";
import { findChanges } from "../checkout/changes.ts";
import type { Profile } from "../checkout/profile.ts";
import { gitIn } from "../checkout/write.ts";
import type { Context } from "../context.ts";
import { indexIn, treeIn, withTemporary } from "../directories.ts";
import type { Contents, Prepared } from "../registry/pools.ts";
import { ancestorsOf } from "../system/byte-path.ts";
import { exists, statOf } from "../system/files.ts";
import { TreeView } from "../system/tree-view.ts";
import { hasAddon, measureTree } from "../system/trees.ts";
import { awaitNextTick } from "../system/volume-clock.ts";

// How we know that nobody has touched a template or a spare. There are three checks, from the quickest to the
// slowest: this process's watch, the tree's signature, and a comparison with the index. The first two can only
// say "untouched"; when they cannot, the next one is asked.

/** A record of a tree's state, which the addon makes and checks. The addon and the file on disk call it a seal. */
type TreeSignature = Buffer;

function signatureIn(directory: string): string {
  return join(directory, "seal");
}

async function readSignature(directory: string): Promise<TreeSignature | undefined> {
  return hasAddon() && exists(signatureIn(directory)) ? readFile(signatureIn(directory)) : undefined;
}

function indexStamp(directory: string): string {
  const stats = statOf(indexIn(directory));
  return `${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`;
}

/** Records the state of a finished directory, and makes it durable. */
export async function signPrepared(
  profile: Profile,
  directory: string,
  contents: Contents,
): Promise<Prepared> {
  const prepared = {
    ...contents,
    directory,
    since: await awaitNextTick(directory),
    index: indexStamp(directory),
  };
  // The first listing of a directory moves its access time, so we list them all now. Done later, it would break the
  // signature, and cost every clone its own copy of that metadata.
  if (profile.backend === "btrfs") await measureTree(treeIn(directory));
  if (hasAddon()) await writeFile(signatureIn(directory), await sealTree(treeIn(directory)));
  return prepared;
}

export function isWatched(ctx: Context, { directory }: Prepared): boolean {
  return ctx.watches.get(directory)?.isQuiet(treeIn(directory)) ?? false;
}

/** Does nothing where the tree cannot be watched. */
export async function watchSpare(ctx: Context, spare: Prepared): Promise<void> {
  const { directory } = spare;
  const signature = isWatched(ctx, spare) ? undefined : await readSignature(directory).catch(() => undefined);
  const watch = signature && (await watchSeal(treeIn(directory), signature));
  if (watch) ctx.watches.set(directory, watch);
}

/** Compares the tree with its index. It does not look into the directories that were copied ahead. */
export function isUnchanged(ctx: Context, profile: Profile, prepared: Prepared): Promise<boolean> {
  const { directory } = prepared;
  return withTemporary(ctx, async (temporary) => {
    const view = new TreeView(treeIn(directory));
    const changes = await findChanges(
      gitIn(profile, directory),
      view,
      prepared,
      indexIn(directory),
      temporary,
    );
    // A sparse checkout lacks directories by design. One that has lost a file shows by that file.
    if (profile.sparse) changes.missing.clear();
    // A directory above a copy may have been the commit's at first, and have lost its tracked files since.
    const copies = prepared.ahead?.paths ?? [];
    for (const path of [...copies, ...ancestorsOf(copies)]) changes.added.delete(path);
    return Object.values(changes).every((paths) => paths.size === 0);
  });
}

/** The checks that need no look into the tree: it is there, made under the same policy, with the same index. */
export function mayServe(profile: Profile, { policy, directory, index }: Prepared): boolean {
  return policy === profile.policy && exists(treeIn(directory)) && index === indexStamp(directory);
}

export async function isIntact(
  ctx: Context,
  profile: Profile,
  prepared: Prepared,
  { justCloned = false, watch }: { justCloned?: boolean; watch?: TreeWatch } = {},
): Promise<boolean> {
  if (!mayServe(profile, prepared)) return false;
  if (watch?.isQuiet(treeIn(prepared.directory))) return true;
  const signature = await readSignature(prepared.directory);
  if (signature && (await checkSeal(treeIn(prepared.directory), signature, { justCloned }))) return true;
  return !prepared.ahead && isUnchanged(ctx, profile, prepared);
}
