// A commit holds only a pointer to a file in Git LFS. Until it is pushed, the contents are in the repository alone,
// and `git lfs prune` or a new clone loses them. So the snapshot keeps a hard link to each, or a copy.

import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { REMOTE_BRANCHES } from "../git/commits.ts";
import { lfsObjectPath, lfsObjectsOf, listLfsObjects } from "../git/lfs.ts";
import type { Git } from "../git/run.ts";
import { exists, listIfPresent } from "../system/files.ts";
import { linkOrCopy } from "../system/link.ts";
import { onAllCores } from "../system/tasks.ts";
import { flushEntry } from "../system/trees.ts";

function lfsIn(objects: string): string {
  return join(objects, "lfs");
}

/** Keeps the LFS objects of a snapshot commit that neither a remote nor the `lasting` commits have. */
export async function keepLfsObjects(
  git: Git,
  commonDir: string,
  objects: string,
  commit: string,
  lasting: string[],
): Promise<void> {
  if (!exists(lfsObjectsOf(commonDir))) return;
  const named = await listLfsObjects(git, commit, [REMOTE_BRANCHES, ...lasting]);
  const present = named.filter((oid) => exists(lfsObjectPath(commonDir, oid)));
  if (present.length === 0) return;
  mkdirSync(lfsIn(objects), { recursive: true });
  await onAllCores(present, (oid) => linkOrCopy(lfsObjectPath(commonDir, oid), join(lfsIn(objects), oid)));
  await flushEntry(lfsIn(objects));
}

/** Gives the repository those of a snapshot's LFS objects that it lacks. */
export async function restoreLfsObjects(objects: string, commonDir: string): Promise<void> {
  const kept = listIfPresent(lfsIn(objects));
  await onAllCores(kept, async (oid) => {
    const path = lfsObjectPath(commonDir, oid);
    if (exists(path)) return;
    mkdirSync(dirname(path), { recursive: true });
    await linkOrCopy(join(lfsIn(objects), oid), path);
    await flushEntry(dirname(path));
  });
}
