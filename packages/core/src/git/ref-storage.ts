// Where and how a repository keeps its refs: as files or as a reftable, and perhaps in a directory
// of their own, as in `extensions.refStorage = reftable:///var/refs`.

import { mkdirSync, readlinkSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { readIfPresent, statOf } from "../system/files.ts";
import type { Repository } from "./repository.ts";

/** A file in a registration that names the link which `linkOwnRefs` made to it. */
export const REFS_LINK_NOTE = "openclaw-refs-link";

export interface RefStorage {
  isReftable: boolean;
  directory: string;
}

export function refStorageOf({ config, commonDir, git }: Repository): RefStorage {
  const uri = git.options.env.GIT_REFERENCE_BACKEND || (config.get("extensions.refstorage") ?? "");
  const [, format, place = ""] = uri.match(/^(.*?)(?::\/\/(.*))?$/s) ?? [];
  return { isReftable: format === "reftable", directory: resolve(commonDir, place) };
}

/**
 * With refs elsewhere, git looks for a worktree's HEAD, reflog and own refs in `worktrees/<id>` there. We make that a
 * link to the registration, so that they are saved, restored and deleted with it.
 */
export function linkOwnRefs(repo: Repository, gitDir: string): void {
  const link = join(refStorageOf(repo).directory, "worktrees", basename(gitDir));
  if (link === gitDir) return;
  writeFileSync(join(gitDir, REFS_LINK_NOTE), link);
  mkdirSync(dirname(link), { recursive: true });
  rmSync(link, { force: true });
  symlinkSync(gitDir, link, "junction");
}

export function unlinkOwnRefs(gitDir: string): void {
  const link = readIfPresent(join(gitDir, REFS_LINK_NOTE));
  if (link && statOf(link)?.isSymbolicLink() && resolve(readlinkSync(link)) === gitDir) rmSync(link);
}
