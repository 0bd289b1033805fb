import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { exists, listIfPresent } from "../system/files.ts";
import { linkOrCopy } from "../system/link.ts";
import { renameEntry } from "../system/renames.ts";
import { waitForAll } from "../system/tasks.ts";
import { cloneOrCopy, flushEntry } from "../system/trees.ts";
import { LOCAL_BRANCHES, REMOTE_BRANCHES } from "./commits.ts";
import type { Git } from "./run.ts";

// A pack that we keep lies in an object directory of its own, so that git can read it as an alternate.

/** The repository's own objects. */
export function objectsOf(commonDir: string): string {
  return join(commonDir, "objects");
}

/** An object directory, and those directly inside it. */
function withNested(objectDir: string): string[] {
  const names = listIfPresent(objectDir);
  return [objectDir, ...names.map((name) => join(objectDir, name))];
}

/** The names of the packs in an object directory, without their extension. */
export function listPacks(objectDir: string): string[] {
  const directory = join(objectDir, "pack");
  const files = listIfPresent(directory);
  return files.flatMap((file) => file.match(/^(pack-\w+)\.idx$/)?.[1] ?? []);
}

/**
 * Packs what `tips` reach and `excluded` do not into an object directory, less what its packs named in `besides`
 * have. Nothing is synced yet. Returns the pack's name, unless there was nothing to pack.
 */
export async function writePack(
  git: Git,
  objectDir: string,
  tips: string[],
  excluded: string[],
  besides: string[] = [],
): Promise<string | undefined> {
  mkdirSync(join(objectDir, "pack"), { recursive: true });
  // No search for deltas and little compression: the pack is written while the user waits, and seldom read.
  const options = [
    "--revs",
    "--quiet",
    "--non-empty",
    "--window=0",
    "--compression=1",
    "--delta-base-offset",
    "--missing=allow-promisor",
    ...besides.map((name) => `--keep-pack=${name}.pack`),
  ];
  const hash = await git.text(["pack-objects", ...options, join(objectDir, "pack", "pack")], {
    input: [...tips, ...excluded.map((commit) => `^${commit}`), ""].join("\n"),
    config: ["core.fsync=none", "pack.useBitmaps=false", "pack.writeReverseIndex=false"],
    timeoutMs: git.options.limits.checkoutMs,
  });
  return hash ? `pack-${hash}` : undefined;
}

/** Gives an object directory the packs of another, as hard links if it can. False if there are none. */
export async function linkPacks(from: string, to: string): Promise<boolean> {
  const files = listPacks(from).flatMap((name) => [`${name}.pack`, `${name}.idx`]);
  mkdirSync(join(to, "pack"), { recursive: true });
  await waitForAll(files.map((file) => linkOrCopy(join(from, "pack", file), join(to, "pack", file))));
  return files.length > 0;
}

export async function flushPacks(objectDir: string): Promise<void> {
  const directory = join(objectDir, "pack");
  const files = readdirSync(directory).map((file) => join(directory, file));
  await waitForAll([...files, directory, objectDir].map(flushEntry));
}

/**
 * Deletes the marks and half-made copies of `installPacks`, which a killed process leaves behind. It covers the
 * object directories inside this one too.
 */
export function endInstall(objectDir: string, commonDir: string): void {
  deleteMarks(withNested(objectDir), commonDir);
}

function deleteMarks(objectDirs: string[], commonDir: string): void {
  for (const name of objectDirs.flatMap(listPacks)) {
    for (const file of [`${name}.keep`, `tmp_${name}.pack`, `tmp_${name}.idx`])
      rmSync(join(objectsOf(commonDir), "pack", file), { force: true });
  }
}

async function copyPack(from: string, to: string, name: string): Promise<void> {
  // git finds a pack by its index, so that comes last.
  const files = [`${name}.pack`, `${name}.idx`].filter((file) => !exists(join(to, file)));
  await waitForAll(
    files.map(async (file) => {
      rmSync(join(to, `tmp_${file}`), { force: true });
      await cloneOrCopy(join(from, file), join(to, `tmp_${file}`));
      await flushEntry(join(to, `tmp_${file}`));
    }),
  );
  for (const file of files) renameEntry(join(to, `tmp_${file}`), join(to, file));
}

/**
 * Copies packs into a repository, and calls `pin` to write the refs that reach them. As in a fetch, a `.keep`
 * file guards each pack until then, so that not even a `git gc --prune=now` at that moment can take an object.
 * With `isPartial`, the packs may name objects that the clone has yet to fetch, and are marked so that git allows it.
 */
export async function installPacks(
  objectDirs: string[],
  commonDir: string,
  pin: () => Promise<void>,
  { isPartial = false } = {},
): Promise<void> {
  const directory = join(objectsOf(commonDir), "pack");
  mkdirSync(directory, { recursive: true });
  deleteMarks(objectDirs, commonDir);
  try {
    // Older history comes first, so that a crash leaves no commit without its parents.
    for (const objectDir of objectDirs.toReversed()) {
      for (const name of listPacks(objectDir)) {
        writeFileSync(join(directory, `${name}.keep`), "");
        if (isPartial) writeFileSync(join(directory, `${name}.promisor`), "");
        await copyPack(join(objectDir, "pack"), directory, name);
      }
    }
    await pin();
  } finally {
    deleteMarks(objectDirs, commonDir);
  }
}

/**
 * Whether git can read every object that a commit reaches. A partial clone fetches trees and blobs when it needs
 * them, so there only the commits count.
 */
export async function isComplete(git: Git, commit: string, isPartial: boolean): Promise<boolean> {
  const args = [
    "rev-list",
    ...(isPartial ? [] : ["--objects"]),
    "--quiet",
    "--missing=allow-promisor",
    commit,
  ];
  return (
    (await git.run([...args, "--not", LOCAL_BRANCHES, REMOTE_BRANCHES, "--"], { accept: [128] })).code === 0
  );
}
