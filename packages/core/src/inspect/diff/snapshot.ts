// The uncommitted work in a removal's snapshot or in a checkpoint. Most of it is in the commit. What was only staged
// is in the manifest, and outside.ts reads the rest.

import type { Context } from "../../context.ts";
import { diffIndex, diffTrees, pathsOf, writeEntries } from "../../git/entries.ts";
import { readIntoIndex } from "../../git/read-tree.ts";
import type { Git } from "../../git/run.ts";
import type { Row } from "../../registry/records.ts";
import type { SnapshotKey } from "../../registry/saved.ts";
import type { Snapshot } from "../../registry/snapshots.ts";
import {
  checkpointObjectsOf,
  readCheckpointManifest,
  requireCheckpoint,
} from "../../snapshot/checkpoints.ts";
import { homeOf, pathsOfSnapshot } from "../../snapshot/directory.ts";
import { type Manifest, readManifest, requireSnapshot, snapshotRefOf } from "../../snapshot/manifest.ts";
import { listObjectDirs } from "../../snapshot/packs.ts";
import { waitForAll } from "../../system/tasks.ts";
import type { Uncommitted } from "./checkout.ts";
import { readOutside } from "./outside.ts";
import type { DiffScratch } from "./scratch.ts";
import { type Change, chain } from "./side.ts";

export interface Saved {
  key: SnapshotKey;
  /** The snapshot that has HEAD's reflog. It is absent if the worktree still has it, since a checkpoint does not. */
  reflogIn?: Snapshot;
  manifest: Manifest;
  commit: string;
  /** What git needs besides the repository's objects. */
  objectDirs: string[];
  /** Where the paths that were set aside lie. A checkpoint sets nothing aside. */
  aside?: { tree: string; git: string };
}

export function findRemoval(ctx: Context, row: Row): Saved {
  const snapshot = requireSnapshot(ctx, row);
  const [manifest, paths] = [readManifest(ctx, row, snapshot), pathsOfSnapshot(row, snapshot)];
  return {
    key: snapshot,
    reflogIn: snapshot,
    manifest,
    commit: manifest.commit ?? snapshotRefOf(row),
    objectDirs: listObjectDirs(row, snapshot),
    aside: { tree: homeOf(paths, snapshot, { kind: "aside", location: "tree" }), git: paths.git },
  };
}

export function findCheckpoint(ctx: Context, row: Row, number: number): Saved {
  const key = requireCheckpoint(ctx, row, number);
  const manifest = readCheckpointManifest(ctx, key);
  // After a removal, the commits that a checkpoint builds on may be only in the snapshot.
  const removal = row.state === "live" ? undefined : findRemoval(ctx, row);
  const objectDirs = [checkpointObjectsOf(row), ...(removal?.objectDirs ?? [])];
  return { key, reflogIn: removal?.reflogIn, manifest, commit: manifest.commit, objectDirs };
}

async function readStaged(git: Git, { base, index, intentToAdd }: Manifest, head: string): Promise<Change[]> {
  if (index.length === 0 && base.commit === head) return [];
  await readIntoIndex(git, base.commit);
  await writeEntries(git, index);
  const intents = pathsOf(intentToAdd);
  return (await diffIndex(git, head)).filter(({ after }) => !intents.has(after.path));
}

/**
 * `git` is set to the scratch, to an empty index and to the empty directory `root`. The index is left with the
 * commit in it, from which git then reads attributes.
 */
export async function readSnapshot(
  ctx: Context,
  scratch: DiffScratch,
  { git, root }: { git: Git; root: string },
  saved: Saved,
  head: string,
): Promise<Uncommitted> {
  const [inCommit, staged, outside] = await waitForAll([
    diffTrees(git.with({ indexFile: scratch.newPath() }), head, saved.commit),
    readStaged(git.with({ indexFile: scratch.newPath() }), saved.manifest, head),
    readIntoIndex(git, saved.commit).then(() => readOutside(ctx, scratch, git, root, saved)),
  ]);
  const conflicts = pathsOf(saved.manifest.index.filter(({ stage }) => stage));
  return { ...outside, files: chain(inCommit, outside.files), staged, conflicts };
}
