// Taking a snapshot:
// 1. Examine the checkout, which decides where each changed path is saved.
// 2. Write the commits, and pack them into the snapshot's directory. The repository is only read.
// 3. Meanwhile, write an entry for each changed path to the registry, with the contents of the small files.
// 4. Start again if a file was written while we read it.

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { withClaim } from "../capacity/claim.ts";
import { type Context, worktreeGit } from "../context.ts";
import { indexIn, withTemporary } from "../directories.ts";
import { hasCode, WorktreeError } from "../errors.ts";
import { ABSENT, type Entry, hashFiles } from "../git/entries.ts";
import { matchIgnored } from "../git/ignore.ts";
import { objectsOf } from "../git/packs.ts";
import type { Row } from "../registry/records.ts";
import type { Snapshot } from "../registry/snapshots.ts";
import { type BytePath, isWithin, toText } from "../system/byte-path.ts";
import { waitForAll } from "../system/tasks.ts";
import { TreeView } from "../system/tree-view.ts";
import { deleteTree } from "../system/trees.ts";
import { awaitNextTick } from "../system/volume-clock.ts";
import { yielder } from "../system/yield.ts";
import { planCommits, planRefresh, planUnstage } from "./commit.ts";
import { findConversions } from "./converted.ts";
import { pathsOfSnapshot } from "./directory.ts";
import { type Examination, examineWorktree } from "./examine.ts";
import { bytesOf, type Item } from "./item.ts";
import { type Manifest, SNAPSHOT_FORMAT } from "./manifest.ts";
import { packSnapshot } from "./packs.ts";
import { Store } from "./store.ts";

const ATTEMPTS = 3;

export interface Captured {
  manifest: Manifest & { commit: string };
  examination: Examination;
}

export interface Subject {
  row: Row;
  snapshot: Snapshot;
  /** Where the checkout is now. Undefined if it was deleted by hand. */
  tree: string | undefined;
  /** Goes in the commit's message. */
  reason: string;
}

/** Step 3. Converted files that are too large for the registry have their fate changed in the inventory. */
async function storeEntries(
  ctx: Context,
  { row, snapshot }: Subject,
  view: TreeView,
  { inventory, privateState }: Examination,
  hashed: Entry[],
): Promise<void> {
  const yieldIfDue = ctx.registry.yielder(ctx.signal);
  const { blobs, overflow } = await findConversions(view, inventory.items, hashed, yieldIfDue);
  for (const item of overflow) inventory.items.set(item.path, item);
  const store = new Store(ctx.registry.saved.writer(snapshot), yieldIfDue);
  await store.add("tree", view, [...inventory.items.values()], blobs);
  await store.add("git", new TreeView(row.gitDir), privateState.items);
}

function describe(
  examination: Examination,
  hashed: Entry[],
  addedByForce: ReadonlySet<BytePath>,
): Omit<Manifest, "commit" | "capturedAt"> {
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
    bytes: bytesOf([...inventory.items.values()], "commit", "keep"),
  };
}

async function save(
  ctx: Context,
  subject: Subject,
  view: TreeView,
  examination: Examination,
  temporary: string,
): Promise<Captured["manifest"]> {
  const { row, snapshot } = subject;
  const { base, index, inventory } = examination;
  const objectDir = join(pathsOfSnapshot(row, snapshot).directory, "new-objects");
  const git = worktreeGit(ctx, row, view.root).with({ objectDir, alternateDirs: [objectsOf(row.commonDir)] });
  const items = [...inventory.items.values()];
  const toCommit = items.filter(({ fate }) => fate === "commit").map(({ path }) => path);
  const addedToIndex = index.staged
    .filter(({ before }) => before.mode === ABSENT && inventory.items.get(before.path)?.fate === "commit")
    .map(({ before }) => before.path);
  mkdirSync(join(objectDir, "pack"), { recursive: true });
  try {
    const [hashed, addedByForce] = await waitForAll([
      hashFiles(git.with({ indexFile: indexIn(temporary) }), toCommit, examination.known),
      matchIgnored(git, addedToIndex),
    ]);
    const plans = planCommits(examination, hashed, subject.reason);
    const [commit] = await waitForAll([
      packSnapshot(ctx, git, subject, base.commit, plans),
      storeEntries(ctx, subject, view, examination, hashed),
    ]);
    return { ...describe(examination, hashed, addedByForce), commit };
  } finally {
    await deleteTree(objectDir);
  }
}

/** The first file that has changed since it was examined, of those that would go into git. */
async function findRewritten(
  ctx: Context,
  view: TreeView,
  { inventory }: Examination,
): Promise<Item | undefined> {
  const yieldIfDue = yielder(ctx.signal);
  for (const item of inventory.items.values()) {
    const matters =
      item.fate !== "absent" && item.fate !== "aside" && !isWithin(inventory.ignored, item.path);
    const stats = matters ? view.stat(item.path) : undefined;
    if (matters && (stats?.ctimeMs !== item.ctimeMs || (stats.isFile() && stats.size !== item.size)))
      return item;
    await yieldIfDue();
  }
  return undefined;
}

function captureOnce(ctx: Context, subject: Subject): Promise<Captured> {
  const { row, snapshot, tree } = subject;
  const { directory } = pathsOfSnapshot(row, snapshot);
  return withTemporary(ctx, (temporary) =>
    withClaim(ctx, "snapshot", async (claim) => {
      const capturedAt = await awaitNextTick(directory);
      const view = new TreeView(tree ?? temporary);
      const examination = await examineWorktree(ctx, row, tree, temporary);
      const items = [...examination.inventory.items.values(), ...examination.privateState.items];
      // The new objects are written once loose and once packed, and the repository gets a copy of the pack.
      await claim.require([
        [directory, 2 * bytesOf(items, "commit")],
        [row.commonDir, bytesOf(items, "commit")],
        [ctx.registry.path, bytesOf(items, "keep")],
      ]);
      const manifest = await save(ctx, subject, view, examination, temporary);
      const rewritten = await findRewritten(ctx, view, examination);
      if (!rewritten) return { manifest: { ...manifest, capturedAt }, examination };
      const message = `A process is still writing to ${toText(rewritten.path) || "the checkout"}.`;
      throw new WorktreeError("snapshot-failed", message, "Stop it, then try again.");
    }),
  );
}

/** Saves a worktree, and changes nothing in it or in its repository. The caller records the manifest. */
export async function captureSnapshot(ctx: Context, subject: Subject): Promise<Captured> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await captureOnce(ctx, subject);
    } catch (error) {
      // git fails, too, when a `git gc` deletes a file or an unreferenced object just as git wants to read it.
      if (attempt === ATTEMPTS || !hasCode(error, "snapshot-failed", "git-failed")) throw error;
      await ctx.registry.saved.deleteEntries(subject.snapshot);
      await deleteTree(pathsOfSnapshot(subject.row, subject.snapshot).objects);
    }
  }
}
