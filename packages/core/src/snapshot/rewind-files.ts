// Taking a live checkout's files from one checkpoint, which has just been taken, to another:
// 1. Write the files that differ into a directory of ours, so that a full disk or a failing filter changes nothing.
// 2. Delete what the target lacks, and move those files in.
// A file is deleted or replaced only if the new checkpoint has it as it is, so nothing can be lost.

import { mkdirSync, rmdirSync, type Stats, statSync, unlinkSync } from "node:fs";
import type { Context } from "../context.ts";
import { indexIn, treeIn } from "../directories.ts";
import { readIntoIndex, writeIndexedFiles } from "../git/read-tree.ts";
import type { Git } from "../git/run.ts";
import { SET_GROUP_ID } from "../git/sharing.ts";
import type { SnapshotKey } from "../registry/saved.ts";
import { type BytePath, isWithin, parentOf } from "../system/byte-path.ts";
import { haveSameContent, isSpecial, permissionsOf, succeeds } from "../system/files.ts";
import { TreeView } from "../system/tree-view.ts";
import { TreeWriter } from "../system/tree-writer.ts";
import { openUp, setMode } from "../system/trees.ts";
import { yielder } from "../system/yield.ts";
import { applyFiles } from "./apply-files.ts";
import type { CheckpointManifest } from "./checkpoints.ts";
import { isSameLeaf, isSaved, type Layout, type Leaf, listBase, readLayout } from "./layout.ts";
import { JOURNAL_SUFFIXES } from "./overflow.ts";

export interface Point {
  record: SnapshotKey;
  manifest: CheckpointManifest;
}

export interface FilePlan {
  now: Layout;
  wanted: Layout;
  /** What one of the two checkpoints does not hold. */
  untouchable: Set<BytePath>;
  /** The files that are to be written. */
  incoming: Leaf[];
  /** Where they wait. */
  staging: string;
  /** The mode for a directory that the target has as it was checked out. Undefined if its own is to stay. */
  plainMode?: number;
  /** When the new checkpoint was taken, by the volume's clock. */
  capturedAt: number;
}

/** An old copy of a database must not be put beside a newer journal, which would damage it. */
function findOpenDatabases({ unsaved }: Layout): BytePath[] {
  return [...unsaved].flatMap((path) =>
    JOURNAL_SUFFIXES.flatMap((suffix) => (path.endsWith(suffix) ? path.slice(0, -suffix.length) : [])),
  );
}

/** Step 1. `git` can read the checkpoints' objects. */
export async function stageFiles(
  ctx: Context,
  git: Git,
  from: Point,
  to: Point,
  directory: string,
): Promise<FilePlan> {
  const { base } = to.manifest;
  const wantedBase = await listBase(git, base.commit);
  const { commit } = from.manifest.base;
  const now = await readLayout(
    ctx,
    from.record,
    commit === base.commit ? wantedBase : await listBase(git, commit),
  );
  const wanted = await readLayout(ctx, to.record, wantedBase);
  const databases = findOpenDatabases(now).filter((path) => now.leaves.has(path));
  const untouchable = new Set([...now.unsaved, ...wanted.unsaved, ...databases]);
  const incoming = [...wanted.leaves.values()].filter(
    (leaf) => !isSameLeaf(leaf, now.leaves.get(leaf.path)) && !isWithin(untouchable, leaf.path),
  );

  const staging = treeIn(directory);
  mkdirSync(staging);
  const plainMode = base.since ? permissionsOf(statSync(staging)) : undefined;
  const ofBase = incoming.filter((leaf) => !isSaved(leaf)).map(({ path }) => path);
  if (ofBase.length > 0) {
    // With the base's whole index, git converts the files by the base's attributes, as it did at the checkout.
    const inStaging = git.with({ workTree: staging, indexFile: indexIn(directory) });
    await readIntoIndex(inStaging, base.commit);
    await writeIndexedFiles(inStaging, ofBase, { hasOwnWorkers: true });
  }
  // With their old times, a build tool would take its output for newer than these files, and not build again.
  const saved = incoming.filter(isSaved).map((entry) => ({ ...entry, mtimeMs: Date.now() }));
  await applyFiles(ctx, git, to.record, staging, [
    ...ctx.registry.saved.entries(to.record, "directory"),
    ...saved,
  ]);
  return { now, wanted, untouchable, incoming, staging, plainMode, capturedAt: from.manifest.capturedAt };
}

/** Step 2. */
class Swap {
  /** What could not be made as the target has it, because of something that the new checkpoint does not hold. */
  readonly blocked = new Set<BytePath>();
  readonly #plan: FilePlan;
  readonly #tree: string;
  /** Deleting one name of a file changes the ctime of its other names. */
  readonly #unlinked = new Set<number>();
  readonly #yieldIfDue = yielder();

  constructor(plan: FilePlan, tree: string) {
    this.#plan = plan;
    this.#tree = tree;
  }

  /** Whether the entry can go without loss. If so, the caller deletes or replaces it. */
  #giveUp(path: BytePath, stats: Stats): boolean {
    const { now, capturedAt } = this.#plan;
    const isAsSaved =
      now.leaves.has(path) &&
      !stats.isDirectory() &&
      (stats.ctimeMs < capturedAt || this.#unlinked.has(stats.ino));
    if (isAsSaved && stats.nlink > 1) this.#unlinked.add(stats.ino);
    if (isAsSaved || isSpecial(stats)) return true;
    this.blocked.add(path);
    return false;
  }

  async deleteSurplus(): Promise<void> {
    const [{ now, wanted, untouchable }, view] = [this.#plan, new TreeView(this.#tree)];
    const leaves = [...now.leaves.keys()].filter((path) => !wanted.leaves.has(path));
    const directories = [...now.directories.keys()].filter(
      (path) => path !== "" && !wanted.directories.has(path),
    );
    for (const path of [...leaves, ...directories.sort().reverse()]) {
      await this.#yieldIfDue();
      const stats = isWithin(untouchable, path) ? undefined : view.stat(path);
      if (!stats) continue;
      openUp(view.at(parentOf(path)));
      // A directory that still holds something stays.
      if (stats.isDirectory()) succeeds(() => rmdirSync(view.at(path)));
      else if (this.#giveUp(path, stats)) unlinkSync(view.at(path));
    }
  }

  async makeDirectories(): Promise<void> {
    const [{ now, wanted, untouchable }, view] = [this.#plan, new TreeView(this.#tree)];
    for (const path of [...wanted.directories.keys()].filter((path) => !now.directories.has(path)).sort()) {
      await this.#yieldIfDue();
      if (isWithin(untouchable, path) || !view.isDirectory(parentOf(path))) continue;
      const stats = view.stat(path);
      if (stats?.isDirectory() || (stats && !this.#giveUp(path, stats))) continue;
      openUp(view.at(parentOf(path)));
      if (stats) unlinkSync(view.at(path));
      mkdirSync(view.at(path));
    }
  }

  async moveFilesIn(): Promise<void> {
    const [view, writer] = [new TreeView(this.#tree), new TreeWriter(this.#tree)];
    const staged = new TreeView(this.#plan.staging);
    for (const { path } of this.#plan.incoming) {
      await this.#yieldIfDue();
      if (!view.isDirectory(parentOf(path))) {
        if (!isWithin(this.blocked, path)) this.blocked.add(path);
        continue;
      }
      const stats = view.stat(path);
      const isAsWanted =
        stats?.mode === staged.stat(path)?.mode && (await haveSameContent(view.at(path), staged.at(path)));
      if (!isAsWanted && (!stats || this.#giveUp(path, stats))) await writer.move(staged.at(path), path);
    }
  }

  /** This comes last, since a read-only directory takes no more entries. */
  async setDirectoryModes(): Promise<void> {
    const [{ now, wanted, untouchable, plainMode }, view] = [this.#plan, new TreeView(this.#tree)];
    for (const [path, saved] of wanted.directories) {
      await this.#yieldIfDue();
      if (saved === undefined && now.directories.get(path) === undefined) continue;
      const stats = isWithin(untouchable, path) ? undefined : view.stat(path);
      // A shared repository's directories have the group bit and its rights from the start.
      const mode = saved ?? (stats && stats.mode & SET_GROUP_ID ? undefined : plainMode);
      if (stats?.isDirectory() && mode !== undefined) setMode(view.at(path), mode, stats);
    }
  }
}

/** Returns the paths that are not as the target has them, besides the plan's `untouchable` ones. */
export async function swapFiles(plan: FilePlan, tree: string): Promise<BytePath[]> {
  const swap = new Swap(plan, tree);
  await swap.deleteSurplus();
  await swap.makeDirectories();
  await swap.moveFilesIn();
  await swap.setDirectoryModes();
  return [...swap.blocked];
}
