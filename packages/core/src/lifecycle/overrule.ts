// After setup has run in a restored checkout, what was saved must win over what setup wrote. But someone may have
// typed in the checkout meanwhile, and their files cannot be told from setup's. So:
// 1. The checkout leaves its path again, and each new file that is in the way is moved out of it.
// 2. HEAD, the index and the saved files are written once more.
// 3. Of the files that were moved out, those that differ from the saved ones are kept in the git directory.

import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { findChanges } from "../checkout/changes.ts";
import { PRISTINE_INDEX } from "../checkout/checkout.ts";
import { type Context, worktreeGit } from "../context.ts";
import { indexIn, treeIn, withTemporary } from "../directories.ts";
import { checkOutPaths, type Entry, GITLINK, pathsOf } from "../git/entries.ts";
import { HEADS, readHead, setRef } from "../git/refs.ts";
import { setHead, writeGitFile } from "../git/registration.ts";
import { listSome } from "../protocol/lists.ts";
import type { Rebuild, RestoreIntent } from "../registry/journal.ts";
import type { Row } from "../registry/records.ts";
import { MOVED_KINDS } from "../registry/saved.ts";
import type { Snapshot } from "../registry/snapshots.ts";
import { applyFiles, applyGitFiles } from "../snapshot/apply-files.ts";
import { JOURNAL_SUFFIXES } from "../snapshot/overflow.ts";
import { REPLACED_FILES } from "../snapshot/private-state.ts";
import { pinTips } from "../snapshot/rescue.ts";
import { type BytePath, below, childOf, isWithin, toText } from "../system/byte-path.ts";
import { exists, haveSameContent } from "../system/files.ts";
import { renameEntry } from "../system/renames.ts";
import { TreeView } from "../system/tree-view.ts";
import { TreeWriter } from "../system/tree-writer.ts";
import { deleteEntry, findWritten, moveEntry } from "../system/trees.ts";
import type { Operation } from "./operation.ts";
import { deletePartial, hasHeadMoved, INDEX_BEFORE_SETUP } from "./rebuild.ts";

type Restore = Operation<RestoreIntent>;

function displacedIn(scratchDir: string): string {
  return join(scratchDir, "displaced");
}

/** The entries of the base commit whose files have been touched since the checkout was made. */
function findTouched(ctx: Context, row: Row, tree: string): Promise<Entry[]> {
  const { pristine } = row;
  return withTemporary(ctx, async (temporary) => {
    if (!pristine) return [];
    const [git, index] = [worktreeGit(ctx, row, tree), join(row.gitDir, PRISTINE_INDEX)];
    const { touched } = await findChanges(git, new TreeView(tree), pristine, index, temporary);
    return [...touched.values()].filter(({ mode }) => mode !== GITLINK);
  });
}

/** The paths that are written again or moved back, with all that is below them. */
async function findOverruled(
  ctx: Context,
  { row, intent }: Restore,
  snapshot: Snapshot,
): Promise<Set<BytePath>> {
  const keepsFiles = intent.rebuilds?.hasMovedOn;
  const touched = keepsFiles ? [] : await findTouched(ctx, row, treeIn(intent.scratchDir));
  const paths = pathsOf(touched);
  const kinds = [...MOVED_KINDS, ...(keepsFiles ? [] : (["absent", "blob", "file", "link"] as const))];
  for (const { location, path } of ctx.registry.saved.entries(snapshot, ...kinds))
    if (location === "tree") paths.add(path);
  return paths;
}

/** Step 1. */
export async function takeBackFromSetup(ctx: Context, operation: Restore, snapshot: Snapshot): Promise<void> {
  const { row, intent } = operation;
  const { rebuilds, scratchDir, step } = intent;
  const tree = treeIn(scratchDir);
  if (!rebuilds || step === "overruling") return;
  if (!exists(tree) && exists(row.path)) moveEntry(row.path, tree);
  if (!exists(tree)) {
    // Someone has deleted the checkout. The snapshot still has all that is needed to fill it again.
    mkdirSync(tree, { recursive: true });
    writeGitFile(tree, row.gitDir);
  }
  if (operation.isRecovered && step === "committed") {
    await deletePartial(tree, rebuilds.caches);
    const hasMovedOn = await hasHeadMoved(ctx, row, rebuilds);
    operation.recordStep({ step: "set-up", rebuilds: { ...rebuilds, hasMovedOn } });
  }
  const overruled = await findOverruled(ctx, operation, snapshot);
  const displaced = new TreeWriter(displacedIn(scratchDir));
  const written = await findWritten(tree, rebuilds.since, rebuilds.caches);
  // SQLite would apply the journal of setup's database to the saved one.
  const journals = [...overruled].flatMap((path) => JOURNAL_SUFFIXES.map((suffix) => path + suffix));
  const view = new TreeView(tree);
  for (const path of [...written.filter((path) => isWithin(overruled, path)), ...journals]) {
    if (!view.stat(path) || view.isDirectory(path)) continue;
    await displaced.move(below(tree, path), path);
    await deleteEntry(below(tree, path));
  }
  operation.recordStep({ step: "overruling" });
}

/** Setup may have run git, as in `git reset --hard`. */
async function resetGitState(
  ctx: Context,
  { row, intent }: Restore,
  snapshot: Snapshot,
  rebuilds: Rebuild,
): Promise<void> {
  const [git, { head }] = [worktreeGit(ctx, row), rebuilds];
  if (await hasHeadMoved(ctx, row, rebuilds)) {
    const { branch, commit } = await readHead(git);
    // A branch's reflog keeps the commit, and HEAD's own is about to be written again.
    const kept = commit && !branch ? await pinTips(git, row, [commit]) : [];
    const where = kept[0] ?? commit ?? branch;
    ctx.warnings.push(`HEAD of ${row.name} moved while setup ran, and was put back. It was at ${where}.`);
  }
  await applyGitFiles(ctx, row, snapshot);
  await setHead(git, head);
  if (head.branch && head.commit) await setRef(git, HEADS + head.branch, head.commit);
  // The index is replaced by a rename, since the pristine index may be a hard link to it.
  const temporary = join(row.gitDir, "index.lock");
  cpSync(join(intent.scratchDir, INDEX_BEFORE_SETUP), temporary, { preserveTimestamps: true });
  renameEntry(temporary, join(row.gitDir, "index"));
}

/** Step 2. */
export async function overruleSetup(ctx: Context, operation: Restore, snapshot: Snapshot): Promise<void> {
  const { row, intent } = operation;
  const [tree, { rebuilds }] = [treeIn(intent.scratchDir), intent];
  if (!rebuilds) return;
  if (rebuilds.hasMovedOn) {
    ctx.warnings.push(
      `The restore of ${row.name} was interrupted, and HEAD has moved since, so its files stay as they are. What was saved is in ${row.snapshotRef}.`,
    );
    return;
  }
  await resetGitState(ctx, operation, snapshot, rebuilds);
  const touched = await findTouched(ctx, row, tree);
  const touchedPaths = pathsOf(touched);
  // The saved entries are written next, and a directory that is set aside may be back already.
  const saved = new Set<BytePath>();
  for (const { location, kind, path } of ctx.registry.saved.entries(snapshot))
    if (location === "tree" && (kind !== "directory" || touchedPaths.has(path))) saved.add(path);
  const asInBase = touched.filter(({ path }) => !isWithin(saved, path));
  await withTemporary(ctx, (temporary) =>
    checkOutPaths(worktreeGit(ctx, row, tree).with({ indexFile: indexIn(temporary) }), asInBase),
  );
  await applyFiles(ctx, worktreeGit(ctx, row), snapshot, tree);
}

/** Step 3. */
export async function keepReplacedFiles(ctx: Context, { row, intent }: Restore): Promise<void> {
  const [displaced, view] = [displacedIn(intent.scratchDir), new TreeView(treeIn(intent.scratchDir))];
  if (!exists(displaced)) return;
  const [writer, folder] = [
    new TreeWriter(row.gitDir),
    childOf(REPLACED_FILES, `${Math.floor(intent.rebuilds?.since ?? 0)}`),
  ];
  const kept: string[] = [];
  for (const path of await findWritten(displaced, 0)) {
    if (view.stat(path) && (await haveSameContent(below(displaced, path), view.at(path)))) continue;
    await writer.move(below(displaced, path), childOf(folder, path));
    kept.push(toText(path));
  }
  await writer.flushCopies();
  if (kept.length > 0)
    ctx.warnings.push(
      `The saved work replaced what was written during the restore: ${listSome(kept)}. Those files are in ${join(row.gitDir, folder)}.`,
    );
}
