import { constants, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { exists } from "../system/files.ts";
import { waitForAll } from "../system/tasks.ts";
import { flushEntry } from "../system/trees.ts";
import { describeObjects } from "./objects.ts";
import type { Git } from "./run.ts";

// A pack that we keep lies in an object directory of its own, so that git can read it as an alternate.

const DEFAULT_BRANCHES = ["HEAD", "main", "master"];

/** The repository's own objects. */
export function objectsOf(commonDir: string): string {
  return join(commonDir, "objects");
}

/** The names of the packs in an object directory, without their extension. */
function listPacks(objectDir: string): string[] {
  const directory = join(objectDir, "pack");
  const files = exists(directory) ? readdirSync(directory) : [];
  return files.flatMap((file) => file.match(/^(pack-\w+)\.idx$/)?.[1] ?? []);
}

/**
 * Commits whose history a new clone would have, so that a pack can leave it out: the remotes' default branches,
 * and as much of the base as any remote has. Other remote branches do not count, since they are often deleted
 * after a squash. Without remote-tracking branches, as in a mirror, the repository's own default branch counts.
 * `git` is set to the common directory.
 */
export async function findLastingHistory(git: Git, base: string): Promise<string[]> {
  const tips = (
    await git.lines(["for-each-ref", "--format=%(objectname) %(refname:lstrip=3)", "refs/remotes"])
  ).map((line) => line.split(" "));
  if (tips.length === 0) {
    const defaults = await describeObjects(git, DEFAULT_BRANCHES);
    return defaults.length > 0 ? defaults.map(({ oid }) => oid) : [base];
  }
  const defaults = tips.flatMap(([tip = "", name = ""]) => (DEFAULT_BRANCHES.includes(name) ? tip : []));
  if (tips.some(([tip]) => tip === base)) return [...defaults, base];
  const unpushed = await git.lines(["rev-list", "--boundary", base, "--not", "--remotes", "--"]);
  const boundary = unpushed.flatMap((line) => (line.startsWith("-") ? line.slice(1) : []));
  return [...defaults, ...(unpushed.length === 0 ? [base] : boundary)];
}

/** Packs what `tips` reach and `excluded` do not into an object directory. Nothing is synced yet. */
export async function writePack(
  git: Git,
  objectDir: string,
  tips: string[],
  excluded: string[],
): Promise<void> {
  mkdirSync(join(objectDir, "pack"), { recursive: true });
  // No search for deltas and little compression: the pack is written while the user waits, and seldom read.
  const options = ["--revs", "--quiet", "--window=0", "--compression=1", "--delta-base-offset"];
  await git.run(["pack-objects", ...options, "--missing=allow-promisor", join(objectDir, "pack", "pack")], {
    input: [...tips, ...excluded.map((commit) => `^${commit}`), ""].join("\n"),
    config: ["core.fsync=none", "pack.useBitmaps=false", "pack.writeReverseIndex=false"],
    timeoutMs: git.options.limits.checkoutMs,
  });
}

export async function flushPacks(objectDir: string): Promise<void> {
  const directory = join(objectDir, "pack");
  const files = readdirSync(directory).map((file) => join(directory, file));
  await waitForAll([...files, directory, objectDir].map(flushEntry));
}

/** Deletes the marks and half-made copies of `installPacks`, which a killed process leaves behind. */
export function endInstall(objectDir: string, commonDir: string): void {
  for (const name of listPacks(objectDir)) {
    for (const file of [`${name}.keep`, `tmp_${name}.pack`, `tmp_${name}.idx`])
      rmSync(join(objectsOf(commonDir), "pack", file), { force: true });
  }
}

/**
 * Copies packs into a repository, and calls `pin` to write the refs that reach them. As in a fetch, a `.keep`
 * file guards each pack until then, so that not even a `git gc --prune=now` at that moment can take an object.
 */
export async function installPacks(
  objectDir: string,
  commonDir: string,
  pin: () => Promise<void>,
): Promise<void> {
  const directory = join(objectsOf(commonDir), "pack");
  mkdirSync(directory, { recursive: true });
  endInstall(objectDir, commonDir);
  try {
    for (const name of listPacks(objectDir)) {
      writeFileSync(join(directory, `${name}.keep`), "");
      // git finds a pack by its index, so that comes last.
      const files = [`${name}.pack`, `${name}.idx`].filter((file) => !exists(join(directory, file)));
      await waitForAll(
        files.map(async (file) => {
          await copyFile(
            join(objectDir, "pack", file),
            join(directory, `tmp_${file}`),
            constants.COPYFILE_FICLONE,
          );
          await flushEntry(join(directory, `tmp_${file}`));
        }),
      );
      for (const file of files) renameSync(join(directory, `tmp_${file}`), join(directory, file));
    }
    await pin();
  } finally {
    endInstall(objectDir, commonDir);
  }
}

/** Whether git can read every object that a commit reaches. */
export async function isComplete(git: Git, commit: string): Promise<boolean> {
  const args = ["rev-list", "--objects", "--quiet", "--missing=allow-promisor", commit];
  return (await git.run([...args, "--not", "--branches", "--remotes", "--"], { accept: [128] })).code === 0;
}
