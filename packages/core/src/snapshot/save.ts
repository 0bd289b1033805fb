// What a removal's snapshot and a checkpoint have in common: saving a checkout that has been examined.
// 1. git hashes the files that go into the commit.
// 2. The caller writes and packs the commits. The repository is only read.
// 3. Meanwhile, each changed path gets an entry in the registry, with the contents of the small files.

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { type Context, worktreeGit } from "../context.ts";
import { indexIn } from "../directories.ts";
import { ABSENT, type Entry, hashFiles } from "../git/entries.ts";
import { matchIgnored } from "../git/ignore.ts";
import type { CommitPlan } from "../git/objects.ts";
import { objectsOf } from "../git/packs.ts";
import type { Git } from "../git/run.ts";
import type { Row } from "../registry/records.ts";
import type { SnapshotKey } from "../registry/saved.ts";
import type { BytePath } from "../system/byte-path.ts";
import { waitForAll } from "../system/tasks.ts";
import { TreeView } from "../system/tree-view.ts";
import { deleteTree } from "../system/trees.ts";
import { planCommits, planRefresh, planUnstage } from "./commit.ts";
import { findConversions } from "./converted.ts";
import type { Examination } from "./examine.ts";
import { withFate } from "./inventory.ts";
import { bytesOf, itemOf } from "./item.ts";
import { type Manifest, SNAPSHOT_FORMAT } from "./manifest.ts";
import type { Allowance } from "./overflow.ts";
import { Store } from "./store.ts";

export interface Saving {
  row: Row;
  key: SnapshotKey;
  view: TreeView;
  /** Goes in the commit's message. */
  reason: string;
  /** A private directory for a few small files. */
  temporary: string;
  /** The new objects are written here, until they are packed. */
  objectDir: string;
  /** How much the registry takes of the files that git converts. */
  converted: Allowance;
  /** Writes and packs the commits, and returns the last one. */
  pack(git: Git, plans: CommitPlan[]): Promise<string>;
}

export interface SavedState {
  manifest: Manifest & { commit: string };
  /** What git made of the files that went into the commit. */
  hashed: Entry[];
}

/** Step 3. Converted files that are too large for the registry have their fate changed in the inventory. */
async function storeEntries(
  ctx: Context,
  { row, key, view, converted }: Saving,
  { inventory, privateState }: Examination,
  hashed: Entry[],
): Promise<void> {
  const yieldIfDue = ctx.registry.yielder(ctx.signal);
  const { blobs, overflow } = await findConversions(view, inventory.items, hashed, converted, yieldIfDue);
  for (const item of overflow) inventory.items.set(item.path, item);
  const store = new Store(ctx.registry.saved.writer(key), yieldIfDue);
  await store.add("tree", view, [...inventory.items.values()], blobs);
  await store.add("git", new TreeView(row.gitDir), privateState.items);
}

function describe(examination: Examination, hashed: Entry[], addedByForce: ReadonlySet<BytePath>): Manifest {
  const { head, base, branch, index, inventory, privateState } = examination;
  const unchanged = planRefresh(examination, hashed);
  return {
    format: SNAPSHOT_FORMAT,
    base,
    head,
    branch,
    index: [...unchanged, ...index.entries],
    unchangedAside: unchanged
      .map(({ path }) => path)
      .filter((path) => inventory.items.get(path)?.fate === "aside"),
    intentToAdd: index.intentToAdd,
    resolved: index.resolved,
    unstage: planUnstage(examination, hashed, addedByForce),
    assumeUnchanged: index.assumeUnchanged.map(({ path }) => path),
    skipWorktree: index.skipWorktree.map(({ path }) => path),
    tags: privateState.tags,
    reftable: privateState.reftable,
    bytes: bytesOf([...inventory.items.values()], "commit", "keep"),
  };
}

/** A process at work in the checkout may delete its temporary files at any moment. */
async function markVanished(ctx: Context, view: TreeView, { inventory }: Examination): Promise<void> {
  const yieldIfDue = ctx.registry.yielder(ctx.signal);
  for (const { path, fate } of inventory.items.values()) {
    if ((fate === "commit" || fate === "keep") && !view.stat(path))
      inventory.items.set(path, itemOf(path, "absent"));
    await yieldIfDue();
  }
}

export async function saveExamined(
  ctx: Context,
  saving: Saving,
  examination: Examination,
): Promise<SavedState> {
  const { row, view, objectDir, temporary } = saving;
  const { index, inventory, known } = examination;
  const git = worktreeGit(ctx, row, view.root).with({ objectDir, alternateDirs: [objectsOf(row.commonDir)] });
  const toCommit = withFate(inventory, "commit").map(({ path }) => path);
  const addedToIndex = index.staged
    .filter(({ before }) => before.mode === ABSENT && inventory.items.get(before.path)?.fate === "commit")
    .map(({ before }) => before.path);
  mkdirSync(join(objectDir, "pack"), { recursive: true });
  try {
    const [hashed, addedByForce] = await waitForAll([
      hashFiles(git.with({ indexFile: indexIn(temporary) }), toCommit, known),
      matchIgnored(git, addedToIndex),
    ]);
    await markVanished(ctx, view, examination);
    const [commit] = await waitForAll([
      saving.pack(git, planCommits(examination, hashed, saving.reason)),
      storeEntries(ctx, saving, examination, hashed),
    ]);
    return { manifest: { ...describe(examination, hashed, addedByForce), commit }, hashed };
  } finally {
    await deleteTree(objectDir);
  }
}
