import { copyFile, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import type { DiffOptions } from "../api.ts";
import { indexIn, withTemporary } from "../areas.ts";
import { type Context, repositoryGit, worktreeGit } from "../context.ts";
import { emptyObject, pathsOf, readIndexFacts, writeEntries } from "../git/entries.ts";
import { readHead, resolveCommit } from "../git/refs.ts";
import type { Git } from "../git/run.ts";
import { MiB } from "../protocol/bytes.ts";
import type { WorktreeDiff } from "../protocol/inspection.ts";
import type { Row } from "../registry/records.ts";
import { readManifest, requireSnapshot, snapshotRefOf } from "../snapshot/manifest.ts";
import { withSnapshotObjects } from "../snapshot/objects.ts";
import { isWithin, toText } from "../system/byte-path.ts";
import { together } from "../system/pace.ts";
import { TreeView } from "../system/tree-view.ts";
import { hasCheckout } from "./present.ts";
import { requireSource } from "./source.ts";
import { findTargets } from "./standing.ts";

const DIFF = [
  "diff",
  "--no-ext-diff",
  "--no-textconv",
  "--no-color",
  "--no-renames",
  "--ignore-submodules=dirty",
  "--submodule=short",
];
const CONFIG = ["core.bigFileThreshold=16m", "core.quotePath=false"];

/** Where the work left its base branch: later than where it began, if it was rebased or took a merge. */
async function forkPoint(git: Git, row: Row, tip: string | undefined): Promise<string> {
  // A rebase and a prune can take away the commit where it began.
  const [start, targets] = await together([resolveCommit(git, row.baseCommit), findTargets(git, row)]);
  const bases = start ? [start, ...targets] : targets;
  const fork = tip && (await git.text(["merge-base", tip, ...bases], { accept: [1, 128] }));
  // Once it has been merged, the fork would be the tip itself.
  return (fork === tip ? (start ?? fork) : fork) || (start ?? emptyObject(row.baseCommit, "tree"));
}

async function diff(git: Git, base: string, end: string[], options: DiffOptions): Promise<WorktreeDiff> {
  const { maxBytes = 64 * MiB, exact } = options;
  // `git apply` refuses a patch without context, which `diff.context` can ask for.
  const form = ["--src-prefix=a/", "--dst-prefix=b/", ...(exact ? ["--binary", "--unified=3"] : [])];
  const parts: Buffer[] = [];
  let size = 0;
  const onData = (data: Buffer): void => {
    if (size < maxBytes) parts.push(data.subarray(0, maxBytes - size));
    size += data.length;
  };
  const [counts] = await together([
    git.fields([...DIFF, "--numstat", "-z", base, ...end, "--"], { config: CONFIG }),
    git.run([...DIFF, ...form, base, ...end, "--"], { config: CONFIG, onData }),
  ]);
  const files = counts.map((line) => {
    const [added, deleted, ...path] = line.split("\t");
    return {
      path: toText(path.join("\t")),
      additions: Number(added) || 0,
      deletions: Number(deleted) || 0,
      binary: added === "-",
    };
  });
  const patch = Buffer.concat(parts).toString(exact ? "latin1" : "utf8");
  return { base, files, patch, truncated: size > maxBytes };
}

/** Untracked files and hidden edits show because a copy of the index lists them as ordinary files. */
function diffCheckout(ctx: Context, row: Row, base: string, options: DiffOptions): Promise<WorktreeDiff> {
  return withTemporary(ctx, async (directory) => {
    const [index, indexFile] = [join(row.gitDir, "index"), indexIn(directory)];
    const { atime, mtime } = await stat(index);
    await copyFile(index, indexFile);
    await utimes(indexFile, atime, mtime);
    const git = worktreeGit(ctx, row, row.path).with({ indexFile });
    const provisioned = await ctx.registry.provisioned.read(row.id);
    const [untracked, { assumeUnchanged, skipWorktree }] = await together([
      git.fields(["ls-files", "-z", "--others", "--exclude-standard"]),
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
    return diff(git, base, [], options);
  });
}

export async function diffWorktree(ctx: Context, row: Row, options: DiffOptions): Promise<WorktreeDiff> {
  requireSource(ctx, row);
  if (row.state !== "live") {
    const snapshot = requireSnapshot(ctx, row);
    const git = withSnapshotObjects(repositoryGit(ctx, row), row, snapshot);
    const { head, commit = snapshotRefOf(row) } = readManifest(ctx, row, snapshot);
    return diff(git, await forkPoint(git, row, head.commit), [commit], options);
  }
  const git = repositoryGit(ctx, row);
  const { commit } = await readHead(worktreeGit(ctx, row));
  const base = await forkPoint(git, row, commit);
  return hasCheckout(row)
    ? diffCheckout(ctx, row, base, options)
    : diff(git, base, [commit ?? base], options);
}
