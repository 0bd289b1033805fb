// A snapshot's commits are in the repository, under its ref, for people to read with plain git. But a ref can be
// pruned, and a repository cloned again. So the snapshot also keeps a pack of all that a new clone would lack.

import { type Context, repositoryGit } from "../context.ts";
import { WorktreeError } from "../errors.ts";
import { findMergeBases } from "../git/commits.ts";
import { installPacks, isComplete } from "../git/packs.ts";
import { resolveCommit, setRef } from "../git/refs.ts";
import type { Git } from "../git/run.ts";
import type { Row } from "../registry/records.ts";
import type { Snapshot } from "../registry/snapshots.ts";
import { exists } from "../system/files.ts";
import { pathsOfSnapshot } from "./directory.ts";
import { readManifest, requireSnapshot, snapshotRefOf } from "./manifest.ts";

/** git in a repository, able to read a snapshot's pack too. */
export function withSnapshotObjects(git: Git, row: Row, snapshot: Snapshot): Git {
  const { objects } = pathsOfSnapshot(row, snapshot);
  return exists(objects) ? git.with({ alternateDir: objects }) : git;
}

/** Puts a snapshot's objects into the repository, and points the worktree's snapshot ref at its commit. */
export function pinSnapshot(ctx: Context, row: Row, snapshot: Snapshot, commit: string): Promise<void> {
  const pin = (): Promise<void> => setRef(repositoryGit(ctx, row), snapshotRefOf(row), commit);
  return installPacks(pathsOfSnapshot(row, snapshot).objects, row.commonDir, pin);
}

/** Whether a removed worktree can be restored in this repository, which may be a new clone of its own. */
export async function fitsRepository(ctx: Context, git: Git, row: Row): Promise<boolean> {
  if (await resolveCommit(git, snapshotRefOf(row))) return true;
  const snapshot = requireSnapshot(ctx, row);
  const { commit } = readManifest(ctx, row, snapshot);
  const withPack = withSnapshotObjects(git, row, snapshot);
  if (commit === undefined || !(await isComplete(withPack, commit))) return false;
  return (await findMergeBases(withPack, commit, ["HEAD"])).length > 0;
}

/** Makes sure that the repository has the snapshot's objects and its ref, whatever it has lost since. */
export async function requireObjects(ctx: Context, row: Row, snapshot: Snapshot): Promise<void> {
  const git = repositoryGit(ctx, row);
  const { commit } = readManifest(ctx, row, snapshot);
  const pinned = await resolveCommit(git, snapshotRefOf(row));
  if (pinned && (commit === undefined || pinned === commit)) return;
  if (commit && (await isComplete(withSnapshotObjects(git, row, snapshot), commit)))
    return pinSnapshot(ctx, row, snapshot, commit);
  throw new WorktreeError(
    "snapshot-missing",
    commit
      ? `${row.repoRoot} lacks commits that the snapshot of ${row.name} builds on.`
      : `${row.repoRoot} no longer has ${snapshotRefOf(row)}, the snapshot of ${row.name}.`,
    "Fetch the repository's whole history, or put back the repository that had it. Then restore again.",
  );
}
