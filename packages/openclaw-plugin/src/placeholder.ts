// OpenClaw makes a session's folder when that is missing, even for a turn that we refuse. For a turn from its method
// `agent` it does so before any hook runs, and puts a new agent's files and an empty repository in it. Either kind
// of placeholder would be in the way of the restore.

import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { cp, readdir, rm, rmdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { Worktree } from "@openclaw/worktrees-core";
import { holds } from "./find-worktree.ts";
import { PLUGIN_ID } from "./names.ts";

const SEEDS = new Set([".git", "AGENTS.md", "BOOTSTRAP.md", "IDENTITY.md", "SOUL.md", "USER.md"]);

/** A repository that anyone has used has objects. */
async function hasOnlySeeds(folder: string): Promise<boolean> {
  const names = await readdir(folder);
  if (!names.includes("BOOTSTRAP.md") || !names.every((name) => SEEDS.has(name))) return false;
  const objects = join(folder, ".git/objects");
  if (!existsSync(join(folder, ".git"))) return true;
  return (await readdir(objects, { recursive: true })).every((name) => name === "info" || name === "pack");
}

/**
 * `folder` is where the session runs, in a worktree that has no checkout now. Anything but a placeholder is left
 * alone. Returns where the new agent's files are kept, if there were any.
 */
export async function clearPlaceholder(
  stateDir: string,
  worktree: Worktree,
  folder: string,
): Promise<string | undefined> {
  if (!holds(worktree, folder)) return undefined;
  let kept: string | undefined;
  try {
    if (await hasOnlySeeds(folder)) {
      // Someone may have edited them since, so they are kept.
      kept = join(stateDir, PLUGIN_ID, "placeholders", `${worktree.name}-${randomUUID()}`);
      await cp(folder, kept, { recursive: true, filter: (path) => path !== join(folder, ".git") });
      for (const name of SEEDS) await rm(join(folder, name), { recursive: true, force: true });
    }
    for (let path = folder; holds(worktree, path); path = dirname(path)) await rmdir(path);
  } catch {
    // The folder is not there, or has something else in it, which the restore reports.
  }
  return kept;
}

/**
 * OpenClaw remembers the files that it wrote, and fails later turns if they are gone. So the restored checkout gets
 * those that it lacks, as it would have if it had been there. `BOOTSTRAP.md` is only ever put in an empty folder.
 */
export async function returnSeeds(kept: string, folder: string): Promise<void> {
  await cp(kept, folder, {
    recursive: true,
    force: false,
    filter: (path) => basename(path) !== "BOOTSTRAP.md",
  });
}
