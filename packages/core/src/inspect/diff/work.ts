// A worktree's work, as the sides that a diff can compare: where it began, its HEAD, and its files.

import { mkdirSync } from "node:fs";
import { type Context, repositoryGit, worktreeGit } from "../../context.ts";
import { diffIndex, emptyObject } from "../../git/entries.ts";
import { objectsOf } from "../../git/packs.ts";
import { type Head, readHead } from "../../git/refs.ts";
import type { Git } from "../../git/run.ts";
import type { GitOperation } from "../../protocol/state.ts";
import type { Row } from "../../registry/records.ts";
import { type BytePath, isWithin } from "../../system/byte-path.ts";
import { waitForAll } from "../../system/tasks.ts";
import { hasCheckout } from "../record.ts";
import { readTrail, type Trail } from "../trail.ts";
import { type Place, readCheckout, type Uncommitted } from "./checkout.ts";
import { addInner } from "./inner.ts";
import { findOwnCommits, type OwnCommits } from "./own-commits.ts";
import type { DiffScratch } from "./scratch.ts";
import { chain, type Side } from "./side.ts";
import { findCheckpoint, findRemoval, readSnapshot, type Saved } from "./snapshot.ts";

export interface Work extends OwnCommits {
  /** It is set to read the attributes of these files. */
  git: Git;
  head: Side;
  files: Side;
  operation?: GitOperation;
  /** It is empty unless the work is that of a checkpoint. */
  notSaved: BytePath[];
}

/** What differs between reading a checkout and reading a snapshot. */
interface Source {
  git: Git;
  head: Head;
  trail: Trail;
  objectDirs: string[];
  gitHome: string;
  readUncommitted(head: string): Promise<Uncommitted>;
}

type KeepVisible = Place["keepVisible"];

async function openLive(
  ctx: Context,
  scratch: DiffScratch,
  row: Row,
  keepVisible: KeepVisible,
): Promise<Source> {
  const [objectDirs, root] = [[objectsOf(row.commonDir)], hasCheckout(row) ? row.path : undefined];
  const git = scratch.attach(worktreeGit(ctx, row, root), objectDirs);
  const readUncommitted = async (head: string): Promise<Uncommitted> => {
    if (root) return readCheckout(scratch, { git, root, prefix: "", keepVisible }, head);
    // The index outlives a checkout that was deleted by hand.
    return { files: [], staged: await diffIndex(git, head, "invisible"), conflicts: new Set(), inner: [] };
  };
  const [head, trail] = await waitForAll([readHead(git), readTrail(ctx, row)]);
  return { git, head, trail, objectDirs, gitHome: row.gitDir, readUncommitted };
}

async function openSaved(ctx: Context, scratch: DiffScratch, row: Row, saved: Saved): Promise<Source> {
  const [objectDirs, root] = [[objectsOf(row.commonDir), ...saved.objectDirs], scratch.newPath()];
  mkdirSync(root);
  const git = scratch
    .attach(repositoryGit(ctx, row), objectDirs)
    .with({ workTree: root, indexFile: scratch.newPath() });
  return {
    git,
    head: saved.manifest.head,
    trail: await readTrail(ctx, row, saved.reflogIn, saved.key),
    objectDirs,
    gitHome: saved.aside?.git ?? row.gitDir,
    readUncommitted: (head) => readSnapshot(ctx, scratch, { git, root }, saved, head),
  };
}

export async function readWork(
  ctx: Context,
  scratch: DiffScratch,
  row: Row,
  checkpoint?: number,
): Promise<Work> {
  const provisioned = await ctx.registry.provisioned.read(row.id);
  const keepVisible: KeepVisible = async (paths) => paths.filter((path) => !isWithin(provisioned, path));
  const saved =
    checkpoint === undefined
      ? row.state !== "live" && findRemoval(ctx, row)
      : findCheckpoint(ctx, row, checkpoint);
  const source = await (saved
    ? openSaved(ctx, scratch, row, saved)
    : openLive(ctx, scratch, row, keepVisible));
  const { git, trail, gitHome } = source;
  const head = source.head.commit ?? emptyObject(row.baseCommit, "tree");
  const [own, uncommitted] = await waitForAll([
    findOwnCommits(scratch.attach(repositoryGit(ctx, row), source.objectDirs), row, source.head, trail),
    source.readUncommitted(head),
  ]);
  const outer = { git, prefix: "", keepVisible, base: own.start.commit, head, depth: 0 };
  const layers = await addInner({ ctx, scratch, row, gitHome }, outer, uncommitted);
  return {
    ...own,
    git,
    head: { commit: head, changes: layers.committed },
    files: { commit: head, changes: chain(layers.committed, layers.uncommitted) },
    operation: trail.operation,
    notSaved: uncommitted.notSaved ?? [],
  };
}
