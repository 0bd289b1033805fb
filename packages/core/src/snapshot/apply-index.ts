import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import type { Context } from "../context.ts";
import { withTemporary } from "../directories.ts";
import {
  absent,
  addIntents,
  type Entry,
  pathsOf,
  readEntries,
  readIndexFacts,
  refreshIndex,
  SYMLINK,
  setFlag,
  writeEntries,
} from "../git/entries.ts";
import type { Git } from "../git/run.ts";
import { below, parentOf } from "../system/byte-path.ts";
import type { Manifest } from "./manifest.ts";

export type SavedIndex = Pick<
  Manifest,
  "index" | "intentToAdd" | "resolved" | "unstage" | "assumeUnchanged" | "skipWorktree" | "unchangedAside"
> & { base: Pick<Manifest["base"], "sparse"> };

/**
 * Only `git add` can mark a path as intent-to-add, and it wants the file, which may since have been deleted. So we
 * run it on empty stand-ins in a temporary directory.
 */
function markIntents(ctx: Context, git: Git, intents: Entry[]): Promise<void> {
  return withTemporary(ctx, async (workTree) => {
    for (const { path, mode } of intents) {
      mkdirSync(below(workTree, parentOf(path)), { recursive: true });
      if (mode === SYMLINK) symlinkSync(".", below(workTree, path));
      else writeFileSync(below(workTree, path), "", { mode: Number.parseInt(mode.slice(-3), 8) });
    }
    await addIntents(git.with({ workTree }), [...pathsOf(intents)]);
  });
}

/** git remembers the sides of a conflict as they leave the index. Afterwards each path is as it was. */
async function replayResolutions(git: Git, { resolved }: SavedIndex): Promise<Entry[]> {
  return [
    ...absent(resolved),
    ...resolved,
    ...absent(resolved),
    ...(await readEntries(git, pathsOf(resolved))),
  ];
}

/**
 * A file that was set aside comes back after the refresh, which has recorded the size of the pristine one. From
 * that size alone git would call the file modified, and setting its entry again makes git forget it.
 */
async function forgetPristineSizes(
  git: Git,
  { unchangedAside = [], skipWorktree }: SavedIndex,
): Promise<void> {
  const paths = new Set(unchangedAside);
  for (const path of skipWorktree) paths.delete(path);
  await writeEntries(git, await readEntries(git, paths));
}

/**
 * Edits the pristine index into the saved one. A saved copy of the whole index would describe files that
 * are gone, and the first `git status` would read every file again.
 */
export async function applyIndex(
  ctx: Context,
  git: Git,
  manifest: SavedIndex,
  { keepStaged, needsRefresh = false }: { keepStaged: boolean; needsRefresh?: boolean },
): Promise<void> {
  const unstage = keepStaged ? [] : manifest.unstage;
  const unstaged = pathsOf(unstage);
  const intents = manifest.intentToAdd.filter(({ path }) => !unstaged.has(path));
  const entries = [
    ...(await replayResolutions(git, manifest)),
    ...manifest.index,
    ...absent(intents),
    ...unstage,
  ];
  await writeEntries(git, entries);
  if (intents.length > 0) await markIntents(ctx, git, intents);

  if (manifest.base.sparse) {
    const skipped = new Set(manifest.skipWorktree);
    const { skipWorktree } = await readIndexFacts(git);
    await setFlag(
      git,
      "no-skip-worktree",
      skipWorktree.map(({ path }) => path).filter((path) => !skipped.has(path)),
    );
  }
  await setFlag(git, "skip-worktree", manifest.skipWorktree);
  // `git merge --abort` and its kin refuse to touch entries that were never compared with their files.
  if (needsRefresh || entries.length > 0) await refreshIndex(git);
  await forgetPristineSizes(git, manifest);
  await setFlag(git, "assume-unchanged", manifest.assumeUnchanged);
}
