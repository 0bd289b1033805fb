// Filling a directory with the files of a commit. The ways are tried from the quickest to the slowest, and any
// doubt about one leads to the next: a spare, what a removal has left, a clone of the template, and last git itself.

import { renameSync } from "node:fs";
import { type Job, joinToGitDir } from "../checkout/checkout.ts";
import { estimateCheckout } from "../checkout/estimate.ts";
import { moveTree, writeTree } from "../checkout/write.ts";
import type { Context } from "../context.ts";
import { indexIn, makePrivateDirectory, markAsTrash, newScratchPath, treeIn } from "../directories.ts";
import { hasCode, messageOf } from "../errors.ts";
import type { CheckoutResult } from "../protocol/results.ts";
import type { Contents, Prepared } from "../registry/pools.ts";
import type { Pristine } from "../registry/records.ts";
import { exists } from "../system/files.ts";
import { hasMuchToFlush, QUICK_FLUSH_BYTES } from "../system/load.ts";
import { waitForAll } from "../system/tasks.ts";
import { cloneTemplate } from "./clone.ts";
import { noteUse } from "./demand.ts";
import { isIntact, isWatched } from "./integrity.ts";
import { writePrepared } from "./prepare.ts";
import { lockOf, takePrepared, templateOf, withTemplateLock } from "./prepared.ts";
import { recycleLeftover } from "./recycle.ts";

/** Files in the job's directory. */
export interface Filled {
  method: Exclude<CheckoutResult["method"], "existing">;
  contents: Contents;
}

function emptyDirectory(ctx: Context, { profile, directory }: Job): void {
  if (exists(treeIn(directory)) || exists(indexIn(directory))) {
    const trash = newScratchPath(profile.root, "trash");
    ctx.registry.scratch.hold(trash);
    renameSync(directory, trash);
    markAsTrash(ctx, trash);
  }
  if (!exists(directory)) makePrivateDirectory(directory);
}

/** Tries a faster way than git. When it fails or has doubts, the directory is left empty for the next way. */
async function tryShortcut(
  ctx: Context,
  job: Job,
  method: Filled["method"],
  way: () => Promise<Contents | undefined>,
): Promise<Filled | undefined> {
  try {
    const contents = await way();
    if (contents) return { method, contents };
  } catch (error) {
    if (hasCode(error, "aborted", "timeout", "no-space")) throw error;
    ctx.report({ step: "checkout", message: `A prepared checkout could not be used: ${messageOf(error)}` });
  }
  emptyDirectory(ctx, job);
  return undefined;
}

/** Takes the newest spare off the record, since that is the one most likely to be at the wanted commit. */
function claimSpare(ctx: Context, { profile }: Job): Prepared | undefined {
  for (const spare of ctx.registry.pools.prepared(profile, "spare")) {
    // Checking a spare's signature on Btrfs flushes the whole volume. When that would be slow, a clone of the
    // template is quicker, since it flushes only the template.
    if (profile.backend === "btrfs" && !isWatched(ctx, spare) && hasMuchToFlush()) continue;
    if (takePrepared(ctx, spare)) return spare;
  }
  return undefined;
}

async function takeSpare(ctx: Context, job: Job): Promise<Contents | undefined> {
  const { profile, budget, directory } = job;
  const spare = claimSpare(ctx, job);
  if (!spare) return undefined;
  try {
    renameSync(spare.directory, directory);
    ctx.registry.scratch.forget(spare.directory);
    const watch = ctx.watches.get(spare.directory);
    const [intact] = await waitForAll([
      isIntact(ctx, profile, { ...spare, directory }, { watch }),
      budget.checkClone(spare),
    ]);
    return intact ? spare : undefined;
  } catch (error) {
    markAsTrash(ctx, spare.directory);
    throw error;
  } finally {
    ctx.watches.end(spare.directory);
  }
}

/** The background may be turning a leftover into a spare. To wait for that is quicker than to write every file. */
async function awaitRecycledSpare(ctx: Context, job: Job): Promise<Contents | undefined> {
  const [{ leases }, lock] = [ctx.registry, lockOf("recycle", job.profile)];
  if (leases.alive("lock", lock).length > 0) await leases.withLock(lock, ctx.signal, async () => {});
  return takeSpare(ctx, job);
}

/** Takes files that are there already, at whatever commit. It needs no commit yet, so it can overlap the fetch. */
export async function takeReadyFiles(ctx: Context, job: Job): Promise<Filled | undefined> {
  if (job.profile.plainBecause) {
    emptyDirectory(ctx, job);
    return undefined;
  }
  noteUse(ctx, job.profile);
  return (
    (await tryShortcut(ctx, job, "prepared", () => takeSpare(ctx, job))) ??
    (await tryShortcut(ctx, job, "recycled", () => recycleLeftover(ctx, job))) ??
    (await tryShortcut(ctx, job, "prepared", () => awaitRecycledSpare(ctx, job))) ??
    tryShortcut(ctx, job, "clone", () => cloneTemplate(ctx, job))
  );
}

/**
 * On Btrfs the first checkout is written as the template, and shared from the start. But a Btrfs clone waits for
 * the template to reach the disk, so a large tree that only one create wants is left to git.
 */
async function writeAsTemplate(ctx: Context, job: Job, commit: string): Promise<Contents | undefined> {
  const { profile, budget } = job;
  const { bytes } = await estimateCheckout(ctx, profile, commit);
  const creates = ctx.registry.records
    .inRepository(profile.commonDir)
    .filter(({ state }) => state === "creating");
  if (creates.length <= 1 && bytes > QUICK_FLUSH_BYTES) return undefined;
  const built = await withTemplateLock(ctx, profile, async () => {
    const current = templateOf(ctx, profile);
    if (current?.commit === commit && current.policy === profile.policy) return current;
    ctx.report({ step: "checkout", message: "Writing the template" });
    return writePrepared(ctx, { profile, budget, role: "template", commit }, { isAwaited: true });
  });
  const cloned = built && (await cloneTemplate(ctx, job));
  return cloned && moveTree(job, cloned, commit);
}

async function writeWithGit(ctx: Context, job: Job, commit: string, gitDir: string): Promise<Filled> {
  const contents = await estimateCheckout(ctx, job.profile, commit);
  await job.budget.check(contents);
  ctx.report({ step: "checkout", message: `Checking out ${contents.files} files` });
  await writeTree(job, commit, gitDir);
  return { method: "git", contents };
}

/** Completes the checkout of a commit in the job's directory, by the quickest way that is certain to equal git's. */
export async function completeCheckout(
  ctx: Context,
  job: Job,
  ready: Filled | undefined,
  commit: string,
  gitDir: string,
): Promise<Filled & { pristine: Pristine }> {
  const { backend, sparse, plainBecause } = job.profile;
  let filled =
    ready && (await tryShortcut(ctx, job, ready.method, () => moveTree(job, ready.contents, commit)));
  if (backend === "btrfs")
    filled ??= await tryShortcut(ctx, job, "clone", () => writeAsTemplate(ctx, job, commit));
  filled ??= await writeWithGit(ctx, job, commit, gitDir);
  const policy = plainBecause || filled.contents.filtered ? undefined : filled.contents.policy;
  return {
    ...filled,
    pristine: { commit, since: await joinToGitDir(job.directory, gitDir), sparse, policy },
  };
}
