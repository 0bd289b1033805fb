// Reading a worktree's checkpoints. Each is a manifest and entries in the registry, as a snapshot is, and their git
// objects share one directory outside the repository.

import { join } from "node:path";
import type { Context } from "../context.ts";
import { workDirectory } from "../directories.ts";
import { WorktreeError } from "../errors.ts";
import type { Checkpoint } from "../protocol/checkpoints.ts";
import { shortId } from "../protocol/words.ts";
import type { CheckpointRecord } from "../registry/checkpoints.ts";
import type { Row } from "../registry/records.ts";
import type { SnapshotKey } from "../registry/saved.ts";
import type { BytePath } from "../system/byte-path.ts";
import { type Manifest, SNAPSHOT_FORMAT } from "./manifest.ts";

export interface CheckpointManifest extends Manifest {
  commit: string;
  capturedAt: number;
  /** The saved files that git does not see, such as ignored ones. */
  outsideGit: BytePath[];
}

export function checkpointDirectoryOf(row: Row): string {
  return join(workDirectory(row.root), `checkpoints-${row.id}`);
}

/** The object directory that git needs, besides the repository's, to read a checkpoint's commit. */
export function checkpointObjectsOf(row: Row): string {
  return join(checkpointDirectoryOf(row), "objects");
}

/** A checkpoint's objects are written here, and deleted once they are packed. */
export function newObjectsOf(row: Row, { id }: SnapshotKey): string {
  return join(checkpointDirectoryOf(row), `new-${id}`);
}

/** What callers see of a record. */
export function toCheckpoint(record: CheckpointRecord): Checkpoint {
  const { id, worktreeId, registryBytes, signature, ...checkpoint } = record;
  return checkpoint;
}

export function listCheckpoints(ctx: Context, row: Row): Checkpoint[] {
  return ctx.registry.checkpoints.ofWorktree(row.id).map(toCheckpoint);
}

export function requireCheckpoint(ctx: Context, row: Row, number: number): CheckpointRecord {
  const all = ctx.registry.checkpoints.ofWorktree(row.id);
  const found = all.find((checkpoint) => checkpoint.number === number);
  if (found) return found;
  const [latest, command] = [all.at(-1)?.number, `openclaw-worktrees checkpoint ${shortId(row.id)}`];
  if (!latest)
    throw new WorktreeError("not-found", `${row.name} has no checkpoints.`, `Take one: ${command}`);
  throw new WorktreeError(
    "not-found",
    Number.isInteger(number) && number > 0 && number < latest
      ? `Checkpoint ${number} of ${row.name} was deleted to make room for newer ones.`
      : `${row.name} has no checkpoint ${number}. Its latest is ${latest}.`,
    `To see them: ${command} --list`,
  );
}

export function readCheckpointManifest(ctx: Context, { id, number }: CheckpointRecord): CheckpointManifest {
  const manifest: CheckpointManifest = JSON.parse(ctx.registry.checkpoints.manifest(id) ?? "{}");
  if (manifest.format <= SNAPSHOT_FORMAT) return manifest;
  const message = `Checkpoint ${number} is from a newer release.`;
  throw new WorktreeError("registry-unusable", message, "Upgrade openclaw-worktrees.");
}
