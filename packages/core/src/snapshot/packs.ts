// A snapshot packs all that a new clone would lack, in up to three object directories:
// - `objects` has what no other branch holds. It is the only one that a removal copies into the repository.
// - `objects/own-history` has the worktree's commits that another branch holds too, such as one it was pushed to.
// - `objects/base-<hash>` has the history of the base that does not last. Snapshots share it by hard links.
// The repository has the last two already, so a restore copies them only if it has lost them since.

import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { type Context, repositoryGit } from "../context.ts";
import { branchesExcept, divideHistory, type Stretch } from "../git/commits.ts";
import { findLastingHistory, type LastingHistory } from "../git/lasting.ts";
import { type CommitPlan, PREVIOUS, writeCommits } from "../git/objects.ts";
import { flushPacks, linkPacks, objectsOf, writePack } from "../git/packs.ts";
import type { Git } from "../git/run.ts";
import type { Row } from "../registry/records.ts";
import type { Snapshot } from "../registry/snapshots.ts";
import { exists } from "../system/files.ts";
import { waitForAll } from "../system/tasks.ts";
import { deleteTree } from "../system/trees.ts";
import { pathsOfSnapshot } from "./directory.ts";
import { keepLfsObjects } from "./lfs.ts";

const OWN_HISTORY = "own-history";
const BASE_PREFIX = "base-";

/** A snapshot's object directories. Each builds on those that follow it. */
export function listObjectDirs(row: Row, snapshot: Snapshot): string[] {
  const { objects } = pathsOfSnapshot(row, snapshot);
  if (!exists(objects)) return [];
  const names = readdirSync(objects);
  const history = [
    ...names.filter((name) => name === OWN_HISTORY),
    ...names.filter((name) => name.startsWith(BASE_PREFIX)),
  ];
  return [objects, ...history.map((name) => join(objects, name))];
}

/** Links the directory of this name from another of the repository's snapshots. False if none has it. */
async function shareWithOthers(ctx: Context, row: Row, name: string, objectDir: string): Promise<boolean> {
  for (const other of ctx.registry.records.inRepository(row.commonDir)) {
    const snapshot = ctx.registry.snapshots.restorable(other.id);
    const theirs = snapshot && join(pathsOfSnapshot(other, snapshot).objects, name);
    if (!theirs || !exists(theirs)) continue;
    // That snapshot may be deleted at any moment.
    if (await linkPacks(theirs, objectDir).catch(() => false)) return true;
    await deleteTree(objectDir);
  }
  return false;
}

async function packBase(ctx: Context, row: Row, objects: string, stretch: Stretch): Promise<void> {
  const { commits, boundary } = stretch;
  if (commits.length === 0) return;
  const name = BASE_PREFIX + createHash("sha256").update(JSON.stringify(stretch)).digest("hex").slice(0, 32);
  const objectDir = join(objects, name);
  if (!(await shareWithOthers(ctx, row, name, objectDir)))
    await writePack(gitWritingTo(ctx, row, objectDir), objectDir, commits, boundary);
  await flushPacks(objectDir);
}

async function packOwnHistory(
  ctx: Context,
  row: Row,
  objects: string,
  held: string[],
  covered: string[],
): Promise<void> {
  const tips = held.filter((commit) => !covered.includes(commit));
  if (tips.length === 0) return;
  const objectDir = join(objects, OWN_HISTORY);
  await writePack(gitWritingTo(ctx, row, objectDir), objectDir, tips, covered);
  await flushPacks(objectDir);
}

/** git writes a pack in its own object directory and then renames it, which only works within one volume. */
function gitWritingTo(ctx: Context, row: Row, objectDir: string): Git {
  return repositoryGit(ctx, row).with({ objectDir, alternateDirs: [objectsOf(row.commonDir)] });
}

/**
 * Packs the history that the first pack leaves out because another branch holds it, unless a new clone would have
 * it too.
 */
async function packHistory(
  ctx: Context,
  row: Row,
  objects: string,
  unheld: Stretch,
  { tips, ofBase }: LastingHistory,
): Promise<void> {
  // Once the base's own branch has gone, the first pack has some of its history, and that is not packed twice.
  const inFirstPack = new Set(unheld.commits);
  const isBaseHeld = !ofBase.commits.some((commit) => inFirstPack.has(commit));
  await waitForAll([
    isBaseHeld && packBase(ctx, row, objects, ofBase),
    packOwnHistory(ctx, row, objects, unheld.boundary, isBaseHeld ? [...tips, ...ofBase.commits] : tips),
  ]);
}

/**
 * Writes a snapshot's commits and packs, and returns the last commit. `git` writes its objects to a directory
 * that the caller deletes. Each step starts as soon as it can, since the user waits for the longest chain.
 * `pinSnapshot` flushes the first pack and its directory.
 */
export async function packSnapshot(
  ctx: Context,
  git: Git,
  { row, snapshot }: { row: Row; snapshot: Snapshot },
  base: string,
  plans: CommitPlan[],
): Promise<string> {
  const { objects } = pathsOfSnapshot(row, snapshot);
  const repository = repositoryGit(ctx, row);
  const parents = plans.flatMap((plan) => plan.parents).filter((parent) => parent !== PREVIOUS);
  const writing = writeCommits(git, ctx.now(), plans);
  // A branch of ours is deleted after the removal, so it does not count as holding any commit.
  const dividing = divideHistory(repository, parents, branchesExcept(row.ownsBranch ? [row.branch] : []));
  const finding = findLastingHistory(repository, base);
  await waitForAll([
    waitForAll([writing, dividing]).then(([commit, unheld]) =>
      writePack(git, objects, [commit], unheld.boundary),
    ),
    waitForAll([dividing, finding]).then(([unheld, lasting]) =>
      packHistory(ctx, row, objects, unheld, lasting),
    ),
    waitForAll([writing, finding]).then(([commit, { tips }]) =>
      keepLfsObjects(git, row.commonDir, objects, commit, tips),
    ),
  ]);
  return writing;
}
