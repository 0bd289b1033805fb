import { randomUUID } from "node:crypto";
import type { Context } from "../context.ts";
import { WorktreeError } from "../errors.ts";
import type { BranchConfig } from "../git/branch-config.ts";
import type { Entry } from "../git/entries.ts";
import type { Head } from "../git/refs.ts";
import type { Row, Sparse } from "../registry/records.ts";
import type { Snapshot } from "../registry/snapshots.ts";
import type { BytePath } from "../system/byte-path.ts";
import type { SavedReftable } from "./private-state.ts";

export const SNAPSHOT_FORMAT = 2;

/**
 * The part of a snapshot that is not files, stored as JSON. A restore checks out `base`, then applies the saved entries.
 * Paths have one character for each byte, and an entry with the mode 000000 deletes its path.
 */
export interface Manifest {
  format: number;
  /** The snapshot commit. Format 1 has it only in the ref. */
  commit?: string;
  /** The volume's clock when the capture began. Format 1 has none, since it kept nothing written after that. */
  capturedAt?: number;
  /** What the checkout was made from, under which sparse patterns, and when. Format 1 has no `since`. */
  base: { commit: string; sparse?: Sparse; since?: number };
  head: Head;
  /** Our branch. `tip` is absent if it had been renamed or deleted; `kept` says that we could not delete it. */
  branch: { name: string; tip?: string; config: BranchConfig; kept?: boolean };
  /** Takes the index of `base` to the index as it was, in order. Some entries only make git read a file again. */
  index: Entry[];
  /** Files that were set aside although git finds them unchanged, as when only their line ends differ. */
  unchangedAside?: BytePath[];
  intentToAdd: Entry[];
  /** The sides of conflicts that had been resolved. */
  resolved: Entry[];
  /** Takes that index back to HEAD wherever nothing is lost by it. A restore without `index` applies these last. */
  unstage: Entry[];
  assumeUnchanged: BytePath[];
  skipWorktree: BytePath[];
  /** Tag objects that the git directory names, as during the merge of one. No commit can pin these. */
  tags: string[];
  reftable?: SavedReftable;
  /** What a restore writes on top of the checkout. */
  bytes: number;
}

export function snapshotRefOf(row: Row): string {
  return `refs/openclaw/snapshots/${row.id}`;
}

/** A record for a snapshot that is yet to be taken. */
export function newSnapshot(ctx: Context, row: Row, kind: Snapshot["kind"]): Snapshot {
  return {
    id: randomUUID(),
    worktreeId: row.id,
    kind,
    state: "writing",
    createdAt: ctx.now(),
    keptBytes: 0,
    cacheBytes: 0,
    layout: "split",
    isTidy: false,
    isShareable: false,
    sharedAt: null,
    sharedBytes: 0,
  };
}

function unreadable(row: Row, cause: string): WorktreeError {
  const hint = `Upgrade openclaw-worktrees, or read it with: git show ${snapshotRefOf(row)}`;
  return new WorktreeError("registry-unusable", `The snapshot of ${row.name} is ${cause}.`, hint);
}

/** The snapshot that a removed worktree is restored from. */
export function requireSnapshot(ctx: Context, row: Row): Snapshot {
  const snapshot = ctx.registry.snapshots.restorable(row.id);
  if (snapshot) return snapshot;
  throw unreadable(row, "not in the registry");
}

export function readManifest(ctx: Context, row: Row, snapshot: Snapshot): Manifest {
  const manifest: Manifest | null = JSON.parse(ctx.registry.snapshots.manifest(snapshot.id) ?? "null");
  if (manifest && manifest.format <= SNAPSHOT_FORMAT) return manifest;
  throw unreadable(
    row,
    manifest ? `in format ${manifest.format}, from a newer release` : "not in the registry",
  );
}

/** A file that was written since this time is not in the snapshot. If an old one does not say, no file counts as such. */
export function readCaptureTime(ctx: Context, row: Row, snapshot: Snapshot): number {
  return readManifest(ctx, row, snapshot).capturedAt ?? Number.MAX_SAFE_INTEGER;
}

export function writeManifest(ctx: Context, snapshot: Snapshot, manifest: Manifest): void {
  ctx.registry.snapshots.setManifest(snapshot.id, JSON.stringify(manifest));
}
