// Filling a directory with the files of a commit. The ways are tried from the quickest to the slowest, and any
// doubt about one leads to the next: the spare, a clone of the template, and last git itself.

import { constants, copyFileSync, linkSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Budget } from "../capacity/budget.ts";
import type { Context } from "../context.ts";
import { indexIn, makePrivateDirectory, markAsTrash, newScratchPath, treeIn } from "../directories.ts";
import { hasCode, messageOf } from "../errors.ts";
import { writeGitFile } from "../git/registration.ts";
import type { CheckoutResult } from "../protocol/results.ts";
import type { CheckoutEstimate } from "../registry/pools.ts";
import type { Pristine } from "../registry/records.ts";
import { exists } from "../system/files.ts";
import { hasMuchToFlush, QUICK_FLUSH_BYTES } from "../system/load.ts";
import { waitForAll } from "../system/tasks.ts";
import { transfer } from "../system/trees.ts";
import { cloneTemplate } from "./clone.ts";
import { estimateCheckout, rememberEstimate } from "./estimate.ts";
import { isIntact } from "./integrity.ts";
import { buildPrepared, isPreparedFor, whyUnprepared } from "./prepare.ts";
import { takePrepared, withTemplateLock } from "./prepared.ts";
import type { Profile } from "./profile.ts";
import { markIndexCurrent, moveTree, writeTree } from "./write.ts";

/** The index that a checkout was handed over with, in its git directory. */
export const PRISTINE_INDEX = "openclaw-pristine-index";

/**
 * We wait about as long as two `git status` take before making the next spare, so as not to slow the first commands
 * in the new checkout.
 */
const PAUSE_MS_PER_FILE = 0.007;

/** A checkout in the making, in a directory that the journal owns. */
export interface Job {
  profile: Profile;
  budget: Budget;
  directory: string;
}

/** Files in the job's directory, at the commit of the estimate. */
export interface Filled {
  method: Exclude<CheckoutResult["method"], "existing">;
  estimate: CheckoutEstimate;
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
  way: () => Promise<Filled | undefined>,
): Promise<Filled | undefined> {
  try {
    const filled = await way();
    if (filled) return filled;
  } catch (error) {
    if (hasCode(error, "aborted", "timeout", "no-space")) throw error;
    ctx.report({ step: "checkout", message: `A prepared checkout could not be used: ${messageOf(error)}` });
  }
  emptyDirectory(ctx, job);
  return undefined;
}

async function takeSpare(ctx: Context, { profile, budget, directory }: Job): Promise<Filled | undefined> {
  const offered = ctx.registry.pools.prepared(profile, "spare");
  const isWatched = offered && ctx.watches.get(offered.directory)?.isQuiet(treeIn(offered.directory));
  // Checking a spare's signature on Btrfs flushes the whole volume. When that would be slow, a clone of the
  // template is quicker, since it flushes only the template.
  if (profile.backend === "btrfs" && !isWatched && hasMuchToFlush()) return undefined;
  const spare = takePrepared(ctx, profile, "spare");
  if (!spare) return undefined;
  try {
    renameSync(spare.directory, directory);
    ctx.registry.scratch.forget(spare.directory);
    const watch = ctx.watches.get(spare.directory);
    const [intact] = await waitForAll([
      isIntact(ctx, profile, { ...spare, directory }, { watch }),
      budget.checkClone(spare),
    ]);
    return intact ? { method: "prepared", estimate: spare } : undefined;
  } catch (error) {
    markAsTrash(ctx, spare.directory);
    throw error;
  } finally {
    ctx.watches.end(spare.directory);
  }
}

async function cloneFromTemplate(
  ctx: Context,
  { profile, budget, directory }: Job,
): Promise<Filled | undefined> {
  const estimate = await cloneTemplate(ctx, profile, budget, directory);
  return estimate && { method: "clone", estimate };
}

/** Takes the spare, or else clones the template. It needs no commit yet, so it can overlap the fetch. */
export async function takeReadyFiles(ctx: Context, job: Job): Promise<Filled | undefined> {
  const { profile } = job;
  if (!profile.plainBecause) ctx.registry.pools.markUsed(profile, profile.repo.gitDir, ctx.now());
  const spare = profile.plainBecause ? undefined : await tryShortcut(ctx, job, () => takeSpare(ctx, job));
  return spare ?? tryShortcut(ctx, job, () => cloneFromTemplate(ctx, job));
}

async function moveToCommit(
  job: Job,
  filled: Filled | undefined,
  commit: string,
): Promise<Filled | undefined> {
  const estimate =
    filled && (await moveTree(job.profile, job.budget, job.directory, filled.estimate, commit));
  return estimate && { ...filled, estimate };
}

/**
 * On Btrfs the first checkout is written as the template, and shared from the start. But a Btrfs clone waits for
 * the template to reach the disk, so a large tree that only one create wants is left to git.
 */
async function writeAsTemplate(ctx: Context, job: Job, commit: string): Promise<Filled | undefined> {
  const { profile, budget } = job;
  const { bytes } = await estimateCheckout(ctx, profile, commit);
  const creates = ctx.registry.records
    .inRepository(profile.commonDir)
    .filter(({ state }) => state === "creating");
  if (creates.length <= 1 && bytes > QUICK_FLUSH_BYTES) return undefined;
  const built = await withTemplateLock(ctx, profile, async () => {
    const current = ctx.registry.pools.prepared(profile, "template");
    if (current?.commit === commit && current.policy === profile.policy) return current;
    ctx.report({ step: "checkout", message: "Writing the template" });
    return buildPrepared(ctx, { profile, budget, role: "template", commit }, { isAwaited: true });
  });
  return built && moveToCommit(job, await cloneFromTemplate(ctx, job), commit);
}

async function writeWithGit(ctx: Context, job: Job, commit: string, gitDir: string): Promise<Filled> {
  const { profile, budget, directory } = job;
  const estimate = await estimateCheckout(ctx, profile, commit);
  await budget.check(estimate);
  ctx.report({ step: "checkout", message: `Checking out ${estimate.files} files` });
  if (profile.sparse) {
    mkdirSync(join(gitDir, "info"), { recursive: true });
    writeFileSync(join(gitDir, "info", "sparse-checkout"), profile.sparse.patterns, "latin1");
  }
  await writeTree(profile, directory, commit, gitDir);
  return { method: "git", estimate };
}

/** Moves an index file into a git directory, as both its index and its pristine index. */
export async function installIndex(file: string, gitDir: string): Promise<void> {
  const [index, pristineIndex] = [join(gitDir, "index"), join(gitDir, PRISTINE_INDEX)];
  await transfer(file, index, `${index}.lock`);
  try {
    // git replaces the index and never rewrites it, so a hard link keeps this one as it is.
    linkSync(index, pristineIndex);
  } catch {
    copyFileSync(index, pristineIndex, constants.COPYFILE_FICLONE);
  }
}

/** Joins the files to their git directory. Returns the volume's time, from which any change to them can be seen. */
async function joinToGitDir(directory: string, gitDir: string): Promise<number> {
  writeGitFile(treeIn(directory), gitDir);
  const since = markIndexCurrent(directory);
  await installIndex(indexIn(directory), gitDir);
  return since;
}

/** Completes the checkout of a commit in the job's directory, by the quickest way that is certain to equal git's. */
export async function completeCheckout(
  ctx: Context,
  job: Job,
  ready: Filled | undefined,
  commit: string,
  gitDir: string,
): Promise<Filled & { pristine: Pristine }> {
  let filled = await tryShortcut(ctx, job, () => moveToCommit(job, ready, commit));
  if (job.profile.backend === "btrfs")
    filled ??= await tryShortcut(ctx, job, () => writeAsTemplate(ctx, job, commit));
  filled ??= await writeWithGit(ctx, job, commit, gitDir);
  return {
    ...filled,
    pristine: { commit, since: await joinToGitDir(job.directory, gitDir), sparse: job.profile.sparse },
  };
}

/** Asks the background to prepare for the next checkout, unless it is prepared already or cannot be. */
export function prepareNext(ctx: Context, profile: Profile, estimate: CheckoutEstimate): void {
  if (profile.plainBecause) return;
  rememberEstimate(ctx, profile, estimate);
  if (whyUnprepared(profile, estimate) || isPreparedFor(ctx, profile, estimate)) return;
  ctx.registry.pools.set(profile, "wanted", estimate.commit);
  ctx.requestBackground(estimate.files * PAUSE_MS_PER_FILE);
}
