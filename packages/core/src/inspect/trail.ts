import { join } from "node:path";
import { type Context, worktreeGit } from "../context.ts";
import { findOperation, readMarkers } from "../git/operation.ts";
import { type Move, parseReflog, readReflog } from "../git/reflog.ts";
import type { OwnRefs } from "../git/refs.ts";
import type { GitOperation } from "../protocol/state.ts";
import type { Row } from "../registry/records.ts";
import type { SnapshotKey } from "../registry/saved.ts";
import type { Snapshot } from "../registry/snapshots.ts";
import { readManifest } from "../snapshot/manifest.ts";
import { readIfPresent } from "../system/files.ts";

/** What a worktree's git directory says of how HEAD got where it is. */
export interface Trail {
  moves: Move[];
  operation?: GitOperation;
  /** The commits that an unfinished merge is taking in. */
  merging: string[];
}

interface Files {
  has(name: string): boolean;
  read(name: string): string | undefined;
}

function filesOnDisk({ gitDir }: Row): Files {
  return { has: readMarkers(gitDir), read: (name) => readIfPresent(join(gitDir, name)) };
}

function savedFiles({ registry: { saved } }: Context, snapshot: SnapshotKey, refs: OwnRefs = {}): Files {
  const entries = [...saved.entries(snapshot, "file", "directory")].filter(
    ({ location }) => location === "git",
  );
  const numbers = new Map(entries.map(({ path, number }) => [path, number]));
  const read = (name: string): string | undefined => {
    const number = numbers.get(name);
    return number === undefined ? undefined : Buffer.concat([...saved.chunks(snapshot, number)]).toString();
  };
  return { has: (name) => numbers.has(name) || name in refs, read };
}

/**
 * Reads the worktree's git directory, or the copy of it in `removal`. A `checkpoint` has an operation of its own, but no
 * reflog.
 */
export async function readTrail(
  ctx: Context,
  row: Row,
  removal?: Snapshot,
  checkpoint?: SnapshotKey,
): Promise<Trail> {
  const reftable = removal && readManifest(ctx, row, removal).reftable;
  const latest = removal ? savedFiles(ctx, removal, reftable?.refs) : filesOnDisk(row);
  const files = checkpoint ? savedFiles(ctx, checkpoint) : latest;
  const askGit = !removal && latest.has("reftable");
  return {
    moves: askGit
      ? await readReflog(worktreeGit(ctx, row))
      : (reftable?.moves ?? parseReflog(latest.read("logs/HEAD") ?? "")),
    operation: findOperation(files.has),
    merging: files.read("MERGE_HEAD")?.match(/^[0-9a-f]{40,64}$/gm) ?? [],
  };
}

/**
 * The commit that the worktree was made at. It is past the base for a fork and for a branch that already had commits. A
 * restore may give the row another pristine commit, so the reflog has the last word.
 */
export function findFirstHead({ pristine, baseCommit }: Row, [first]: Move[]): string {
  if (!first) return pristine?.commit ?? baseCommit;
  if (/^0+$/.test(first.from)) return first.to;
  return pristine && [first.from, first.to].includes(pristine.commit) ? pristine.commit : baseCommit;
}
