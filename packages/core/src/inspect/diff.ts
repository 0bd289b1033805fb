import { copyFile, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import type { DiffOptions } from "../api.ts";
import { type Context, repositoryGit, worktreeGit } from "../context.ts";
import { indexIn, withTemporary } from "../directories.ts";
import { findMergeBases } from "../git/commits.ts";
import { type PatchForm, readDiff } from "../git/diff.ts";
import { emptyObject, pathsOf, readIndexFacts, writeEntries } from "../git/entries.ts";
import { readHead, resolveCommit } from "../git/refs.ts";
import type { Git } from "../git/run.ts";
import { listUntracked } from "../git/status.ts";
import { MAX_PATCH_BYTES, type WorktreeDiff } from "../protocol/inspection.ts";
import type { Row } from "../registry/records.ts";
import { readManifest, requireSnapshot, snapshotRefOf } from "../snapshot/manifest.ts";
import { withSnapshotObjects } from "../snapshot/objects.ts";
import { isWithin } from "../system/byte-path.ts";
import { waitForAll } from "../system/tasks.ts";
import { TreeView } from "../system/tree-view.ts";
import { findTargets } from "./branch-status.ts";
import { hasCheckout } from "./record.ts";
import { requireSource, withCurrentSource } from "./source.ts";

/** Where the work left its base branch: later than where it began, if it was rebased or took a merge. */
async function forkPoint(git: Git, row: Row, tip: string | undefined): Promise<string> {
  // A rebase and a prune can take away the commit where it began.
  const [start, targets] = await waitForAll([resolveCommit(git, row.baseCommit), findTargets(git, row)]);
  const bases = start ? [start, ...targets] : targets;
  const [fork] = tip ? await findMergeBases(git, tip, bases) : [];
  // Once it has been merged, the fork would be the tip itself.
  return (fork === tip ? (start ?? fork) : fork) || (start ?? emptyObject(row.baseCommit, "tree"));
}

/** Untracked files and hidden edits show because a copy of the index lists them as ordinary files. */
function diffCheckout(ctx: Context, row: Row, base: string, form: PatchForm): Promise<WorktreeDiff> {
  return withTemporary(ctx, async (directory) => {
    const [index, indexFile] = [join(row.gitDir, "index"), indexIn(directory)];
    const { atime, mtime } = await stat(index);
    await copyFile(index, indexFile);
    await utimes(indexFile, atime, mtime);
    const git = worktreeGit(ctx, row, row.path).with({ indexFile });
    const provisioned = await ctx.registry.provisioned.read(row.id);
    const [untracked, { assumeUnchanged, skipWorktree }] = await waitForAll([
      listUntracked(git),
      readIndexFacts(git),
    ]);
    const [view, skipped] = [new TreeView(row.path), pathsOf(skipWorktree)];
    const oid = emptyObject(base, "blob");
    const shown = untracked.filter((path) => !path.endsWith("/") && !isWithin(provisioned, path));
    await writeEntries(git, [
      ...assumeUnchanged.filter(({ path }) => !skipped.has(path)),
      ...skipWorktree.filter(({ path }) => view.stat(path)),
      ...shown.map((path) => ({ path, mode: "100644", oid })),
    ]);
    return readDiff(git, base, undefined, form);
  });
}

export async function diffWorktree(ctx: Context, stored: Row, options: DiffOptions): Promise<WorktreeDiff> {
  const form = { maxBytes: options.maxBytes ?? MAX_PATCH_BYTES, exact: options.exact };
  const row = withCurrentSource(ctx, stored);
  requireSource(row);
  if (row.state !== "live") {
    const snapshot = requireSnapshot(ctx, row);
    const git = withSnapshotObjects(repositoryGit(ctx, row), row, snapshot);
    const { head, commit = snapshotRefOf(row) } = readManifest(ctx, row, snapshot);
    return readDiff(git, await forkPoint(git, row, head.commit), commit, form);
  }
  const git = repositoryGit(ctx, row);
  const { commit } = await readHead(worktreeGit(ctx, row));
  const base = await forkPoint(git, row, commit);
  return hasCheckout(row) ? diffCheckout(ctx, row, base, form) : readDiff(git, base, commit ?? base, form);
}
