// git-crypt keeps an unlocked repository's keys in the git directory, and looks for them in each worktree's own.

import { copyFileSync, existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import type { BytePath } from "../system/byte-path.ts";
import { exists } from "../system/files.ts";
import { WINDOWS } from "../system/platform.ts";
import { waitForAll } from "../system/tasks.ts";
import { readFilters } from "./attributes.ts";
import { type Repository, readConfigEntries } from "./repository.ts";
import type { Git } from "./run.ts";

/** The default key has the filter `git-crypt`, and a named key has `git-crypt-<name>`. */
const CRYPT_FILTER = /^git-crypt(-|$)/;

function keysIn(gitDir: string): string {
  return join(gitDir, "git-crypt", "keys");
}

export function isUnlockedGitCrypt({ config }: Repository): boolean {
  return [...config.keys()].some((key) => key.startsWith("filter.git-crypt"));
}

/**
 * Gives a git directory the source's keys. Each is a link of its own, so that no copy of it ends up in a snapshot,
 * and `git-crypt lock` in the worktree deletes only the link. A key that only a linked worktree has may go with that
 * worktree, and so is copied.
 */
export function shareCryptKeys(source: Repository, gitDir: string): void {
  for (const holder of [source.commonDir, source.gitDir].filter((directory) => exists(keysIn(directory)))) {
    mkdirSync(keysIn(gitDir), { recursive: true, mode: 0o700 });
    for (const name of readdirSync(keysIn(holder))) {
      const [from, to] = [join(keysIn(holder), name), join(keysIn(gitDir), name)];
      if (exists(to) || !existsSync(from)) continue;
      if (WINDOWS || holder !== source.commonDir) copyFileSync(from, to);
      else symlinkSync(relative(keysIn(gitDir), from), to);
    }
  }
}

/**
 * Those of the files that are meant to be encrypted, but that git would store as they are. That is so once the
 * repository has been locked again, or the checkout has lost the attribute that its index still has. Starts no
 * process in a worktree that never had a key.
 */
export async function findUnprotected(git: Git, paths: readonly BytePath[]): Promise<BytePath[]> {
  const { gitDir } = git.options;
  if (!gitDir || !exists(keysIn(gitDir)) || paths.length === 0) return [];
  const [byIndex, byFiles, config] = await waitForAll([
    readFilters(git, paths, "index"),
    // A snapshot hashes through an empty index, so there git cannot fall back on the index for a missing file.
    readFilters(git.with({ indexFile: join(gitDir, "no-such-index") }), paths, "files"),
    readConfigEntries(git).then((entries) => new Map(entries)),
  ]);
  const isCrypt = (filter = ""): boolean => CRYPT_FILTER.test(filter);
  return paths.filter((path) => {
    const filter = byFiles.get(path);
    return isCrypt(filter) ? !config.get(`filter.${filter}.clean`) : isCrypt(byIndex.get(path));
  });
}
