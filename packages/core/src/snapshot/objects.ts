// A snapshot's commits are in the repository, under its ref, for people to read with plain git. But a ref can be
// pruned, and a repository cloned again. So the snapshot also keeps packs of all that a new clone would lack.

import { type Context, repositoryGit } from "../context.ts";
import { WorktreeError } from "../errors.ts";
import { findMergeBases } from "../git/commits.ts";
import { flushPacks, installPacks, isComplete } from "../git/packs.ts";
import { resolveCommit, setRef } from "../git/refs.ts";
import { isPartialClone, openGitDirectory } from "../git/repository.ts";
import type { Git } from "../git/run.ts";
import type { Row } from "../registry/records.ts";
import type { Snapshot } from "../registry/snapshots.ts";
import { waitForAll } from "../system/tasks.ts";
import { pathsOfSnapshot } from "./directory.ts";
import { restoreLfsObjects } from "./lfs.ts";
import { readManifest, requireSnapshot, snapshotRefOf } from "./manifest.ts";
import { listObjectDirs } from "./packs.ts";

/** The object directories that a repository must be given, and whether it is a partial clone. */
interface Needs {
  objectDirs: string[];
  isPartial?: boolean;
}

/** Lets git read a snapshot's packs as well as the repository's objects. */
export function withSnapshotObjects(git: Git, row: Row, snapshot: Snapshot): Git {
  return git.with({ alternateDirs: listObjectDirs(row, snapshot) });
}

function installAndPin(ctx: Context, row: Row, commit: string, needs: Needs): Promise<void> {
  const pin = (): Promise<void> => setRef(repositoryGit(ctx, row), snapshotRefOf(row), commit);
  return installPacks(needs.objectDirs, row.commonDir, pin, needs);
}

/**
 * Puts a new snapshot's objects into the repository, and points the worktree's snapshot ref at its commit. The
 * snapshot's own pack is flushed meanwhile, so that the disk can take both at once.
 */
export async function pinSnapshot(ctx: Context, row: Row, snapshot: Snapshot, commit: string): Promise<void> {
  const { objects } = pathsOfSnapshot(row, snapshot);
  await waitForAll([installAndPin(ctx, row, commit, { objectDirs: [objects] }), flushPacks(objects)]);
}

/** As few of the snapshot's packs as make its commit whole in a repository. Undefined if all are not enough. */
async function findNeeds(git: Git, row: Row, snapshot: Snapshot, commit: string): Promise<Needs | undefined> {
  const isPartial = isPartialClone(await openGitDirectory(git, git.options.gitDir ?? row.commonDir));
  const all = listObjectDirs(row, snapshot);
  for (let count = Math.min(1, all.length); count <= all.length; count++) {
    const objectDirs = all.slice(0, count);
    if (await isComplete(git.with({ alternateDirs: objectDirs }), commit, isPartial))
      return { objectDirs, isPartial };
  }
  return undefined;
}

/** Whether a removed worktree can be restored in this repository, which may be a new clone of its own. */
export async function fitsRepository(ctx: Context, git: Git, row: Row): Promise<boolean> {
  if (await resolveCommit(git, snapshotRefOf(row))) return true;
  const snapshot = requireSnapshot(ctx, row);
  const { commit } = readManifest(ctx, row, snapshot);
  if (commit === undefined || !(await findNeeds(git, row, snapshot, commit))) return false;
  return (await findMergeBases(withSnapshotObjects(git, row, snapshot), commit, ["HEAD"])).length > 0;
}

async function requireCommits(ctx: Context, row: Row, snapshot: Snapshot): Promise<void> {
  const git = repositoryGit(ctx, row);
  const { commit } = readManifest(ctx, row, snapshot);
  const pinned = await resolveCommit(git, snapshotRefOf(row));
  if (pinned && (commit === undefined || pinned === commit)) return;
  const needs = commit && (await findNeeds(git, row, snapshot, commit));
  if (needs) return installAndPin(ctx, row, commit, needs);
  throw new WorktreeError(
    "snapshot-missing",
    commit
      ? `${row.repoRoot} lacks commits that the snapshot of ${row.name} builds on.`
      : `${row.repoRoot} no longer has ${snapshotRefOf(row)}, the snapshot of ${row.name}.`,
    "Fetch the repository's whole history (in a shallow clone: git fetch --unshallow), or put back the " +
      "repository that had it. Then restore again.",
  );
}

/** Makes sure that the repository has the snapshot's objects and its ref, whatever it has lost since. */
export async function requireObjects(ctx: Context, row: Row, snapshot: Snapshot): Promise<void> {
  await requireCommits(ctx, row, snapshot);
  await restoreLfsObjects(pathsOfSnapshot(row, snapshot).objects, row.commonDir);
}
