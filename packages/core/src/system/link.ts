import { link, mkdir, readdir } from "node:fs/promises";
import { join } from "node:path";
import { errnoOf } from "../errors.ts";
import { waitForAll } from "./tasks.ts";
import { cloneOrCopy, copyWhole, flushEntry } from "./trees.ts";

const LINK_ATTEMPTS = 3;

/**
 * Makes a file that never changes appear at `to`, whole or not at all, and flushes its data. It is a hard link
 * where the volumes and the file's owner allow one, and otherwise a copy.
 */
export async function linkOrCopy(from: string, to: string): Promise<void> {
  await link(from, to).catch(() => copyWhole(from, to, `${to}.tmp`));
  await flushEntry(to);
}

/**
 * Makes the wanted files of a tree, which never change, appear in another, by hard links where that is allowed. If
 * one goes meanwhile, as when git repacks, the tree is read again to find what has replaced it.
 */
export async function linkFiles(
  from: string,
  to: string,
  isWanted: (path: string) => boolean,
): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await linkDirectory(from, to, isWanted, "");
    } catch (error) {
      if (errnoOf(error) !== "ENOENT" || attempt === LINK_ATTEMPTS) throw error;
    }
  }
}

async function linkDirectory(
  from: string,
  to: string,
  isWanted: (path: string) => boolean,
  directory: string,
): Promise<void> {
  await mkdir(join(to, directory), { recursive: true });
  const entries = await readdir(join(from, directory), { withFileTypes: true });
  const linking = entries.map(async (entry) => {
    const path = join(directory, entry.name);
    if (!isWanted(path)) return;
    if (entry.isDirectory()) return linkDirectory(from, to, isWanted, path);
    await link(join(from, path), join(to, path)).catch((error) => {
      if (errnoOf(error) === "EEXIST") return undefined;
      return cloneOrCopy(join(from, path), join(to, path));
    });
  });
  await waitForAll(linking);
}
