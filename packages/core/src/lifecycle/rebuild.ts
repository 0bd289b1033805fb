// When a snapshot's caches have gone, a restore makes them again as a create would:
// 1. It provisions the checkout, which has its saved files but nothing that was set aside. Nested repositories
//    are copied in, since setup may build from them.
// 2. It shows the checkout at its path, since tools write that path into what they build, and runs setup.
// 3. overrule.ts writes the saved files once more, and only then does what was set aside come back. So what was
//    saved wins over whatever setup wrote, and setup never gets to touch the only copy of anything.

import { cpSync } from "node:fs";
import { join } from "node:path";
import { type Budget, estimateSetup } from "../capacity/budget.ts";
import { type Context, worktreeGit } from "../context.ts";
import { treeIn } from "../directories.ts";
import { hasCode, messageOf } from "../errors.ts";
import { readHead } from "../git/refs.ts";
import { openRepository } from "../git/repository.ts";
import { listSome } from "../protocol/lists.ts";
import { provision } from "../provision/copy.ts";
import { findScript, warnOfUnusableScript } from "../provision/script-file.ts";
import { runScript } from "../provision/scripts.ts";
import { selectProvisioned } from "../provision/select.ts";
import { sourceOf } from "../provision/source.ts";
import type { Rebuild, RestoreIntent } from "../registry/journal.ts";
import type { Row } from "../registry/records.ts";
import type { Snapshot } from "../registry/snapshots.ts";
import { homeOf, pathsOfSnapshot, placeOf } from "../snapshot/directory.ts";
import { type BytePath, childOf, toText } from "../system/byte-path.ts";
import { exists } from "../system/files.ts";
import { TreeView } from "../system/tree-view.ts";
import { TreeWriter } from "../system/tree-writer.ts";
import { deleteTree } from "../system/trees.ts";
import { awaitNextTick } from "../system/volume-clock.ts";
import type { Operation } from "./operation.ts";
import { moveBackIntoPlace } from "./place.ts";

type Restore = Operation<RestoreIntent>;

/** A copy of the restored index, in the scratch directory. */
export const INDEX_BEFORE_SETUP = "index-before-setup";

/** The caches that were dropped, or that someone has deleted from the snapshot's directory. */
function findLostCaches(ctx: Context, row: Row, snapshot: Snapshot): BytePath[] {
  const paths = pathsOfSnapshot(row, snapshot);
  return [...ctx.registry.saved.entries(snapshot, "cache", "dropped")]
    .filter((entry) => entry.kind === "dropped" || !exists(placeOf(paths, snapshot, entry)))
    .map(({ path }) => path);
}

/** Copies what `.worktreeinclude` names and the checkout lacks. */
async function provisionAgain(ctx: Context, row: Row, tree: string, budget: Budget): Promise<void> {
  const source = await openRepository(ctx.git, sourceOf(row));
  const selection = await selectProvisioned(ctx, source);
  await provision(ctx, { ...row, sourceRoot: source.sourceRoot }, tree, selection, {
    budget,
    isPartlyThere: true,
  });
}

async function copyRepositoriesIn(ctx: Context, row: Row, snapshot: Snapshot, tree: string): Promise<void> {
  const paths = pathsOfSnapshot(row, snapshot);
  for (const entry of ctx.registry.saved.entries(snapshot, "aside")) {
    const [view, isInTree] = [new TreeView(homeOf(paths, snapshot, entry)), entry.location === "tree"];
    const marker = isInTree ? childOf(entry.path, ".git") : "modules";
    if ((isInTree || entry.path === marker) && view.canEnter(entry.path) && view.stat(marker))
      await new TreeWriter(isInTree ? tree : row.gitDir).copy(view.at(entry.path), entry.path);
  }
}

/** Step 1. Returns undefined if no cache has gone. What cannot be copied is a warning. */
export async function prepareRebuild(
  ctx: Context,
  operation: Restore,
  snapshot: Snapshot,
  budget: Budget,
): Promise<Rebuild | undefined> {
  const { row, intent } = operation;
  const caches = findLostCaches(ctx, row, snapshot);
  if (caches.length === 0) return undefined;
  if (row.setup === "done" && (findSetup(row) || warnOfUnusableScript(ctx, sourceOf(row), "setup")))
    operation.changeRow({ setup: "unfinished" });
  try {
    await provisionAgain(ctx, row, treeIn(intent.scratchDir), budget);
    if (findSetup(row)) await copyRepositoriesIn(ctx, row, snapshot, treeIn(intent.scratchDir));
  } catch (error) {
    if (hasCode(error, "aborted")) throw error;
    ctx.warnings.push(`Not all that setup may need could be copied into the checkout: ${messageOf(error)}`);
  }
  budget.extraBytes = 0;
  cpSync(join(row.gitDir, "index"), join(intent.scratchDir, INDEX_BEFORE_SETUP), {
    preserveTimestamps: true,
  });
  return {
    caches,
    head: await readHead(worktreeGit(ctx, row)),
    since: await awaitNextTick(intent.scratchDir),
  };
}

/** The source's script, unless the worktree's create was not allowed to run it. */
function findSetup(row: Row): string | undefined {
  return row.setup === "denied" ? undefined : findScript(sourceOf(row), "setup");
}

/** Deletes what an unfinished setup has made of the caches, since a cache must come back whole or not at all. */
export async function deletePartial(tree: string, caches: BytePath[]): Promise<void> {
  const view = new TreeView(tree);
  for (const path of caches) if (view.stat(path)) await deleteTree(view.at(path));
}

/** Step 2. Nothing that goes wrong here undoes the restore. */
export async function setUpAgain(ctx: Context, operation: Restore, budget?: Budget): Promise<void> {
  const { rebuilds } = operation.intent;
  const script = rebuilds && findSetup(operation.row);
  if (!script) return;
  await ctx.registry.syncToDisk();
  moveBackIntoPlace(ctx, operation);
  const { row } = operation;
  try {
    await deletePartial(row.path, operation.isRecovered ? rebuilds.caches : []);
    if (budget) budget.setupBytes = await estimateSetup(ctx, sourceOf(row), row.root);
    await budget?.check();
    await runScript(ctx, row, "setup", script);
    operation.changeRow({ setup: "done" });
  } catch (error) {
    ctx.warnings.push(hasCode(error, "aborted") ? "Setup was cancelled." : messageOf(error));
    await deletePartial(row.path, rebuilds.caches);
  }
  operation.recordStep({ step: "set-up" });
}

/** Whether HEAD is no longer where the restore put it. */
export async function hasHeadMoved(ctx: Context, row: Row, { head }: Rebuild): Promise<boolean> {
  const { branch, commit } = await readHead(worktreeGit(ctx, row));
  return branch !== head.branch || commit !== head.commit;
}

/**
 * For a caller that wants a working checkout: runs the setup of an interrupted restore, unless HEAD has moved
 * since.
 */
export function resumeSetup(ctx: Context, { runSetup = true }): (operation: Operation) => Promise<void> {
  return async (operation) => {
    const { row, intent } = operation;
    if (!runSetup || intent.verb !== "restore" || intent.step !== "committed" || !intent.rebuilds) return;
    const hasCheckout = exists(row.path) || exists(treeIn(intent.scratchDir));
    if (hasCheckout && !(await hasHeadMoved(ctx, row, intent.rebuilds)))
      await setUpAgain(ctx, operation as Restore);
  };
}

/** Tells the caller of each cache that the restored checkout lacks. */
export function warnOfMissing(ctx: Context, row: Row, caches: BytePath[]): void {
  const view = new TreeView(row.path);
  const missing = caches.filter((path) => !view.stat(path)).map((path) => `${toText(path)}/`);
  if (missing.length === 0) return;
  ctx.warnings.push(
    `These caches had been deleted, and were not rebuilt: ${listSome(missing)}. Install or build them again in ${row.path}.`,
  );
}
