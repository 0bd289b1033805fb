// A diff:
// 1. Read the worktree's work (work.ts), and that of the other worktree or checkpoint if there is one.
// 2. Choose two sides, and find the paths at which they differ (side.ts).
// 3. Have git find the renames, count the lines and write the patch (render.ts).

import type { DiffInput } from "../../api.ts";
import type { Context } from "../../context.ts";
import { withTemporary } from "../../directories.ts";
import { WorktreeError } from "../../errors.ts";
import { type Commit, readHistory } from "../../git/history.ts";
import type { Git } from "../../git/run.ts";
import { MiB } from "../../protocol/bytes.ts";
import type { DiffSide, WorktreeDiff } from "../../protocol/diff.ts";
import { MAX_LISTED_COMMITS, MAX_PATCH_BYTES } from "../../protocol/limits.ts";
import type { Row } from "../../registry/records.ts";
import { toText } from "../../system/byte-path.ts";
import { waitForAll } from "../../system/tasks.ts";
import { findWorktree } from "../find.ts";
import { requireSource, withCurrentSource } from "../source.ts";
import { withoutUnsaved } from "./not-saved.ts";
import { PathFilter } from "./path-filter.ts";
import { countFiles, render } from "./render.ts";
import { DiffScratch } from "./scratch.ts";
import { type Change, compareSides, keyOf, type Side } from "./side.ts";
import { readWork, type Work } from "./work.ts";

/** An uncommitted file above this size is only named. git would call it binary, and only an exact patch holds those. */
const MAX_FILE_BYTES = 16 * MiB;
const MAX_EXACT_FILE_BYTES = 256 * MiB;

function findRow(ctx: Context, { id }: DiffSide): Row {
  const row = withCurrentSource(ctx, findWorktree(ctx, id));
  requireSource(row);
  return row;
}

function requireComparable(row: Row, other: Row, { only }: DiffInput): void {
  if (only) {
    const message = `Only the ${only} work was asked for, which a comparison of two sides does not have.`;
    throw new WorktreeError("invalid-argument", message, "Ask for one or the other.");
  }
  if (row.commonDir !== other.commonDir) {
    const message = `${other.name} is in ${other.repoRoot}, and ${row.name} is in ${row.repoRoot}.`;
    throw new WorktreeError("invalid-argument", message, "Compare two worktrees of one repository.");
  }
}

function chooseSides(
  work: Work,
  other: Work | undefined,
  only: DiffInput["only"],
): { base: string; sides: [Side, Side] } {
  if (other) return { base: other.head.commit, sides: [other.files, work.files] };
  if (only === "uncommitted") return { base: work.head.commit, sides: [work.head, work.files] };
  const [{ base, commit }, end] = only ? [work.start, work.head] : [work.startOfFiles, work.files];
  return { base, sides: [{ commit, changes: [] }, end] };
}

async function listCommits(git: Git, work: Work, other: Work | undefined): Promise<Commit[]> {
  if (!other || work.commits.length === 0) return work.commits;
  const lacking = new Set(
    (await readHistory(git, [work.head.commit], [other.head.commit])).map(({ id }) => id),
  );
  return work.commits.filter(({ id }) => lacking.has(id));
}

function keysOf(changes: Change[]): Set<string> {
  return new Set(changes.map(({ after, repository }) => keyOf(after.path, repository)));
}

async function compareWork(
  scratch: DiffScratch,
  work: Work,
  other: Work | undefined,
  input: DiffInput,
): Promise<WorktreeDiff> {
  const { from, only, patch = true, exact = false, maxBytes = MAX_PATCH_BYTES } = input;
  const git = scratch.withAllObjects(work.git);
  const notSaved = new Set([...work.notSaved, ...(other?.notSaved ?? [])]);
  const comparesCheckpoint = from && (input.checkpoint ?? from.checkpoint) !== undefined;
  const trim = (side: Side): Side => (comparesCheckpoint ? withoutUnsaved(side, notSaved) : side);
  const compare = async (before: Side, after: Side): Promise<Change[]> =>
    (await compareSides(git, before, after)).filter((change) => scratch.filter.wants(change.after.path));
  const { base, sides } = chooseSides(work, other, only);
  const [changes, committed, uncommitted, commits] = await waitForAll([
    compare(trim(sides[0]), trim(sides[1])),
    compare(other?.head ?? { commit: work.start.commit, changes: [] }, work.head).then(keysOf),
    compare(work.head, work.files),
    listCommits(git, work, other),
  ]);
  return {
    base,
    head: work.head.commit,
    ...(await render(git, changes, { patch, maxBytes, exact, committed, uncommitted: keysOf(uncommitted) })),
    commits: commits.slice(0, MAX_LISTED_COMMITS).map(({ parents, ...commit }) => commit),
    commitCount: commits.length,
    uncommittedFiles: await countFiles(git, uncommitted),
    ...(work.operation && { operation: work.operation }),
    ...(notSaved.size > 0 && { notSaved: [...notSaved].map(toText).sort() }),
  };
}

export function diffWorktree(ctx: Context, input: DiffInput): Promise<WorktreeDiff> {
  const { from, paths, exact } = input;
  const [row, otherRow] = [findRow(ctx, input), from && findRow(ctx, from)];
  if (otherRow) requireComparable(row, otherRow, input);
  return withTemporary(ctx, async (directory) => {
    const scratch = new DiffScratch(
      directory,
      exact ? MAX_EXACT_FILE_BYTES : MAX_FILE_BYTES,
      new PathFilter(paths),
    );
    const [work, other] = await waitForAll([
      readWork(ctx, scratch, row, input.checkpoint),
      otherRow && readWork(ctx, scratch, otherRow, from?.checkpoint),
    ]);
    const diff = await compareWork(scratch, work, other, input);
    await scratch.deleteObjects();
    return diff;
  });
}
