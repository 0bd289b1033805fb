// Taking a snapshot:
// 1. Examine the checkout, which decides where each changed path is saved.
// 2. Save it, as save.ts describes, with its packs in the snapshot's directory.
// 3. Start again if a file was written while we read it.

import { join } from "node:path";
import { withClaim } from "../capacity/claim.ts";
import type { Context } from "../context.ts";
import { withTemporary } from "../directories.ts";
import { hasCode, WorktreeError } from "../errors.ts";
import type { Row } from "../registry/records.ts";
import type { Snapshot } from "../registry/snapshots.ts";
import { isWithin, toText } from "../system/byte-path.ts";
import { TreeView } from "../system/tree-view.ts";
import { deleteTree } from "../system/trees.ts";
import { awaitNextTick } from "../system/volume-clock.ts";
import { yielder } from "../system/yield.ts";
import { pathsOfSnapshot } from "./directory.ts";
import { type Examination, examineWorktree } from "./examine.ts";
import { bytesOf, type Item } from "./item.ts";
import type { Manifest } from "./manifest.ts";
import { CONVERTED_INTO_REGISTRY } from "./overflow.ts";
import { packSnapshot } from "./packs.ts";
import { type Saving, saveExamined } from "./save.ts";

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
      const saving: Saving = {
        row,
        key: snapshot,
        view,
        reason: subject.reason,
        temporary,
        objectDir: join(directory, "new-objects"),
        converted: CONVERTED_INTO_REGISTRY,
        pack: (git, plans) => packSnapshot(ctx, git, subject, examination.base.commit, plans),
      };
      const { manifest } = await saveExamined(ctx, saving, examination);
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
