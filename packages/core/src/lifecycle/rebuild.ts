// When a snapshot's caches have gone, a restore makes them again as a create would:
// 1. It provisions the checkout, which has its saved files but nothing that was set aside.
// 2. It shows the checkout at its path, since tools write that path into what they build, and runs setup.
// 3. It writes the saved files once more, and only then brings back what was set aside. So what was saved
//    wins over whatever setup wrote, and setup never gets to touch the only copy of anything.

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { type Budget, estimateSetup } from "../capacity/budget.ts";
import { findChanges } from "../checkout/changes.ts";
import { PRISTINE_INDEX } from "../checkout/checkout.ts";
import { type Context, worktreeGit } from "../context.ts";
import { indexIn, withTemporary } from "../directories.ts";
import { hasCode, messageOf } from "../errors.ts";
import { checkOutPaths, GITLINK } from "../git/entries.ts";
import { writeGitFile } from "../git/registration.ts";
import { openRepository } from "../git/repository.ts";
import { listSome } from "../protocol/lists.ts";
import { provision } from "../provision/copy.ts";
import { findScript, runScript } from "../provision/scripts.ts";
import { selectProvisioned } from "../provision/select.ts";
import type { Row } from "../registry/records.ts";
import type { Snapshot } from "../registry/snapshots.ts";
import { applyFiles } from "../snapshot/apply-files.ts";
import { pathsOfSnapshot, placeOf } from "../snapshot/directory.ts";
import { type BytePath, below, isWithin, parentOf, toText } from "../system/byte-path.ts";
import { exists } from "../system/files.ts";
import { TreeView } from "../system/tree-view.ts";
import { copyWhole, deleteTree, findWritten } from "../system/trees.ts";

/** The caches that were dropped, or that someone has deleted from the snapshot's directory. */
export function findLostCaches(ctx: Context, row: Row, snapshot: Snapshot): BytePath[] {
  const paths = pathsOfSnapshot(row, snapshot);
  return [...ctx.registry.saved.entries(snapshot, "cache", "dropped")]
    .filter((entry) => entry.kind === "dropped" || !exists(placeOf(paths, entry)))
    .map(({ path }) => path);
}

/** Copies what `.worktreeinclude` names and the checkout lacks. A failure is a warning. */
export async function provisionAgain(ctx: Context, row: Row, tree: string, budget: Budget): Promise<void> {
  try {
    const source = await openRepository(ctx.git, row.sourceRoot);
    const { paths, bytes } = await selectProvisioned(ctx, source);
    const view = new TreeView(tree);
    budget.extraBytes = bytes;
    await budget.check();
    const lacking = paths.filter((path) => !view.stat(path));
    await provision(ctx, row, tree, lacking);
  } catch (error) {
    if (hasCode(error, "aborted")) throw error;
    ctx.warnings.push(`The files that .worktreeinclude names could not be copied again: ${messageOf(error)}`);
  } finally {
    budget.extraBytes = 0;
  }
}

/** A cache comes back whole or not at all, so what a setup that did not finish has made of them goes. */
async function deletePartial(row: Row, caches: BytePath[]): Promise<void> {
  const view = new TreeView(row.path);
  for (const path of caches) if (view.stat(path)) await deleteTree(view.at(path));
}

/** Runs setup in the checkout, which is at its path by now. Nothing that goes wrong here undoes the restore. */
export async function setUpAgain(
  ctx: Context,
  row: Row,
  script: string,
  caches: BytePath[],
  budget: Budget,
): Promise<void> {
  try {
    budget.setupBytes = await estimateSetup(row);
    await budget.check();
    await runScript(ctx, row, "setup", script);
  } catch (error) {
    ctx.warnings.push(hasCode(error, "aborted") ? "Setup was cancelled." : messageOf(error));
    await deletePartial(row, caches);
  }
}

/** The script that a restore runs, if the source has one and both the create and this caller may run it. */
export function findSetup(row: Row, runSetup: boolean): string | undefined {
  return runSetup && row.setup !== "denied" ? findScript(row.sourceRoot, "setup") : undefined;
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

/**
 * The process that ran setup died, and someone may have worked in the checkout since. Their files cannot be
 * told from setup's, so all that are new get a copy in the git directory before anything is written over them.
 */
export async function clearUpAfterSetup(
  ctx: Context,
  row: Row,
  { caches, since }: { caches: BytePath[]; since: number },
): Promise<void> {
  // They may even have deleted it. The snapshot still has all that is needed to fill it again.
  if (!exists(row.path)) {
    mkdirSync(row.path, { recursive: true });
    return writeGitFile(row.path, row.gitDir);
  }
  await deletePartial(row, caches);
  const written = await findWritten(row.path, since);
  if (written.length === 0) return;
  const copies = join(row.gitDir, `openclaw-before-restore-${Date.now()}`);
  for (const path of written) {
    mkdirSync(below(copies, parentOf(path)), { recursive: true, mode: 0o700 });
    await copyWhole(below(row.path, path), below(copies, path), `${copies}.lock`);
  }
  ctx.warnings.push(
    `The restore of ${row.name} was interrupted. The saved files are now back, and copies of those written meanwhile are in ${copies}.`,
  );
}

/** Makes the tracked and the saved files what they were in the snapshot, whatever setup did to them. */
export async function overruleSetup(ctx: Context, row: Row, snapshot: Snapshot, tree: string): Promise<void> {
  const { pristine } = row;
  await withTemporary(ctx, async (temporary) => {
    if (!pristine) return;
    const git = worktreeGit(ctx, row, tree);
    const { touched } = await findChanges(
      git,
      new TreeView(tree),
      pristine,
      join(row.gitDir, PRISTINE_INDEX),
      temporary,
    );
    // The saved entries are written next, and a directory that is set aside may be back already.
    const saved = new Set<BytePath>();
    for (const { location, kind, path } of ctx.registry.saved.entries(snapshot))
      if (location === "tree" && (kind !== "directory" || touched.has(path))) saved.add(path);
    const untouchedThen = [...touched.values()].filter(
      ({ path, mode }) => mode !== GITLINK && !isWithin(saved, path),
    );
    await checkOutPaths(git.with({ indexFile: indexIn(temporary) }), untouchedThen);
  });
  await applyFiles(ctx, row, snapshot, tree);
}
