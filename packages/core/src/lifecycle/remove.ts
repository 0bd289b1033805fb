import { join } from "node:path";
import type { RemoveInput } from "../api.ts";
import { makeArea, treeIn } from "../areas.ts";
import { type Context, repositoryGit, worktreeGit } from "../context.ts";
import { hasCode, messageOf, toWorktreeError } from "../errors.ts";
import { readIntoIndex } from "../git/read-tree.ts";
import { readBranches, resolveCommit } from "../git/refs.ts";
import { register, writeGitLock } from "../git/registration.ts";
import { isGitDirectory, openGitDirectory } from "../git/repository.ts";
import { findWorktree } from "../inspect/find.ts";
import {
  findTeardown,
  requireNoDependents,
  requireNoOccupants,
  requireReleased,
} from "../inspect/obstacles.ts";
import { hasCheckout } from "../inspect/present.ts";
import { findSource, requireSource } from "../inspect/source.ts";
import { listUncommitted } from "../inspect/work.ts";
import type { RemoveResult } from "../protocol/results.ts";
import { runScript, wasStartedBySetup } from "../provision/scripts.ts";
import type { Row } from "../registry/records.ts";
import type { Snapshot } from "../registry/snapshots.ts";
import { captureSnapshot } from "../snapshot/capture.ts";
import { pathsOfSnapshot } from "../snapshot/directory.ts";
import { summarize } from "../snapshot/inventory.ts";
import { newSnapshot, snapshotRefOf, writeManifest } from "../snapshot/manifest.ts";
import { pinSnapshot } from "../snapshot/objects.ts";
import { keepCommits } from "../snapshot/rescue.ts";
import { keepWhole } from "../snapshot/whole.ts";
import { exists } from "../system/files.ts";
import { describeOccupant, stopOccupants } from "../system/occupants.ts";
import { together } from "../system/pace.ts";
import { moveEntry } from "../system/trees.ts";
import { newOperation, type Operation, record } from "./operation.ts";
import { requireOwner } from "./owner.ts";
import { perform, withLocked } from "./recovery.ts";

export interface Removal extends Pick<RemoveInput, "force" | "stop" | "runTeardown"> {
  /** Goes in the snapshot's commit message. */
  reason: "manual-delete" | "run-end" | "merged" | "idle-gc" | "limit-gc";
}

export function remove(ctx: Context, input: RemoveInput): Promise<RemoveResult> {
  return withLocked(ctx, findWorktree(ctx, input.id).id, async (row) => {
    // A forced removal, interrupted or in another process, has just been finished.
    if (!row) return resultOf(ctx);
    if (input.owner) requireOwner(row, input.owner);
    return removeLocked(ctx, row, { ...input, reason: "manual-delete" });
  });
}

function resultOf(ctx: Context, fields?: Partial<RemoveResult>): RemoveResult {
  return { removed: true, discarded: [], setAside: [], caches: [], warnings: ctx.warnings, ...fields };
}

/** The caller holds the worktree's lock. */
export async function removeLocked(ctx: Context, row: Row, removal: Removal): Promise<RemoveResult> {
  if (row.state !== "live") return resultOf(ctx, { snapshotRef: row.snapshotRef });
  if (removal.force) findSource(ctx, row);
  else requireSource(ctx, row);
  const stopped = await vacate(ctx, row, removal);

  const snapshot = newSnapshot(ctx, row);
  const operation = newOperation(row, "remove");
  const { directory } = pathsOfSnapshot(row, snapshot);
  const previousSnapshot =
    row.snapshotRef && exists(row.commonDir)
      ? await resolveCommit(repositoryGit(ctx, row), row.snapshotRef)
      : undefined;
  const registers = !exists(row.gitDir) && isGitDirectory(row.commonDir);
  record(
    ctx,
    operation,
    { step: "held", area: directory, snapshotId: snapshot.id, previousSnapshot, registers },
    () => ctx.registry.snapshots.insert(snapshot),
  );
  const result = await perform(ctx, operation, async () => {
    const tree = await moveAway(ctx, row, directory);
    try {
      return await save(ctx, operation, snapshot, tree, removal);
    } catch (cause) {
      const error = toWorktreeError(cause);
      if (error.code === "aborted" || operation.intent.step === "committed") throw error;
      const snapshotError = `${error.message.replaceAll(treeIn(directory), row.path)} ${error.hint}`;
      return { snapshotError, ...(removal.force ? await abandon(ctx, operation) : { removed: false }) };
    }
  });
  return resultOf(ctx, { ...result, ...(stopped.length > 0 && { stopped }) });
}

/** Runs the teardown script, and makes sure that nobody is at work in the checkout. Names the processes ended. */
async function vacate(ctx: Context, row: Row, { stop, runTeardown = true }: Removal): Promise<string[]> {
  const stopped: string[] = [];
  async function clear({ beforeTeardown }: { beforeTeardown: boolean }): Promise<void> {
    await requireReleased(ctx, row);
    if (stop && hasCheckout(row)) {
      const search = { signal: ctx.signal, isExcused: beforeTeardown ? wasStartedBySetup : undefined };
      stopped.push(...(await stopOccupants(row.path, search)).map(describeOccupant));
    }
    await requireNoOccupants(ctx, row, { beforeTeardown });
  }
  const teardown = runTeardown && findTeardown(row);
  if (teardown) {
    await clear({ beforeTeardown: true });
    await runScript(ctx, row, "teardown", teardown).catch((error) => {
      if (hasCode(error, "aborted")) throw error;
      ctx.warnings.push(messageOf(error));
    });
  }
  await clear({ beforeTeardown: false });
  return stopped;
}

/** Moves the checkout into the snapshot's directory, so that a write by path fails and cannot be missed. */
async function moveAway(ctx: Context, row: Row, directory: string): Promise<string | undefined> {
  // Once the checkout is moved, only the journal knows where it is.
  await ctx.registry.flush();
  makeArea(directory);
  // Keeps a prune off the registration while the checkout is away from its path.
  if (exists(row.gitDir)) writeGitLock(row.gitDir, process.pid);
  if (!hasCheckout(row)) return undefined;
  moveEntry(row.path, treeIn(directory));
  return treeIn(directory);
}

async function save(
  ctx: Context,
  operation: Operation,
  snapshot: Snapshot,
  tree: string | undefined,
  { reason }: Removal,
): Promise<Partial<RemoveResult>> {
  const { row } = operation;
  ctx.report({ step: "snapshot", message: `Saving ${row.name}` });
  await mendRegistration(ctx, row);
  const { manifest, examination } = await captureSnapshot(ctx, { row, snapshot, tree, reason });
  const [isWhole] = await together([
    keepWhole(row, snapshot, examination),
    pinSnapshot(ctx, row, snapshot, manifest.commit),
  ]);
  const snapshotRef = snapshotRefOf(row);
  record(ctx, operation, { step: "committed" }, () => {
    writeManifest(ctx, snapshot, manifest);
    ctx.registry.snapshots.update(snapshot.id, { state: "saved", isWhole });
    ctx.registry.records.update(row, { state: "removed", removedAt: ctx.now(), snapshotRef });
  });
  return { snapshotRef, ...summarize(examination.inventory) };
}

/** Goes on without a snapshot. Every commit is kept, and the files that are lost are named. */
async function abandon(ctx: Context, operation: Operation): Promise<Partial<RemoveResult>> {
  const { row, intent } = operation;
  const tree = treeIn(intent.area);
  requireNoDependents(ctx, row, { forGood: true });
  const keptRefs = findSource(ctx, row) ? await keepCommits(ctx, row, tree) : [];
  const discarded = exists(tree) ? await listUncommitted(worktreeGit(ctx, row, tree), tree) : [];
  record(ctx, operation, { step: "committed" }, () => ctx.registry.records.update(row, { state: "dropped" }));
  return { keptRefs, discarded };
}

/** After `git worktree prune` or `git worktree remove`, our branch is all that git still knows. */
async function mendRegistration(ctx: Context, row: Row): Promise<void> {
  requireSource(ctx, row);
  if (!exists(join(row.gitDir, "HEAD"))) {
    const repo = await openGitDirectory(ctx.git, row.commonDir);
    const hasBranch = (await readBranches(repo.git, [row.branch])).has(row.branch);
    await register(repo, row, hasBranch ? { branch: row.branch } : { commit: row.baseCommit });
    await readIntoIndex(worktreeGit(ctx, row), "HEAD");
  }
}
