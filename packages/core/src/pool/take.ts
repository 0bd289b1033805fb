// Filling a directory with the files of a commit. The ways are tried from the quickest to the slowest, and any
// doubt about one leads to the next: a spare, what a removal has left, a clone of the template, and last git itself.

import { setTimeout as sleep } from "node:timers/promises";
import { type Job, joinToGitDir } from "../checkout/checkout.ts";
import { estimateCheckout } from "../checkout/estimate.ts";
import type { Profile } from "../checkout/profile.ts";
import { redate } from "../checkout/redate.ts";
import { moveTree, writeTree } from "../checkout/write.ts";
import type { Context } from "../context.ts";
import { indexIn, makePrivateDirectory, markAsTrash, newScratchPath, treeIn } from "../directories.ts";
import { hasCode, messageOf, throwIfAborted } from "../errors.ts";
import type { CheckoutResult } from "../protocol/results.ts";
import { copyAhead } from "../provision/ahead.ts";
import type { Contents, Prepared } from "../registry/pools.ts";
import type { Pristine } from "../registry/records.ts";
import { exists } from "../system/files.ts";
import { hasMuchToFlush, QUICK_FLUSH_BYTES } from "../system/load.ts";
import { renameEntry } from "../system/renames.ts";
import { waitForAll } from "../system/tasks.ts";
import { cloneTemplate } from "./clone.ts";
import { noteUse } from "./demand.ts";
import { isIntact, isWatched } from "./integrity.ts";
import { writePrepared } from "./prepare.ts";
import { lockOf, takePrepared, templateOf, withTemplateLock } from "./prepared.ts";
import { recycleLeftover } from "./recycle.ts";

/** git writes a smaller tree in less time than a person would notice. */
const MIN_FILES_TO_WASTE_COPIES = 1000;
/** About how long a new file takes to write, on a solid-state disk. */
const WRITE_MS_PER_FILE = 0.05;
const TEMPLATE_WAIT = { leastMs: 2000, timesWriting: 4 };
const POLL_MS = 5;

/** Files in the job's directory. */
export interface Filled {
  method: Exclude<CheckoutResult["method"], "existing">;
  contents: Contents;
}

function emptyDirectory(ctx: Context, { profile, directory }: Job): void {
  if (exists(treeIn(directory)) || exists(indexIn(directory))) {
    const trash = newScratchPath(profile.root, "trash");
    ctx.registry.scratch.hold(trash);
    renameEntry(directory, trash);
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

function hasUselessCopies({ profile, isProvisioned }: Job, { ahead }: Prepared): boolean {
  return ahead !== undefined && !(isProvisioned && ahead.sourceRoot === profile.repo.sourceRoot);
}

/** Whether a spare is a quicker way than the others. */
function isWorthTaking(ctx: Context, job: Job, spare: Prepared): boolean {
  const isBtrfs = job.profile.backend === "btrfs";
  // Its copies would be thrown away, and on Btrfs that means deleting them file by file.
  if (hasUselessCopies(job, spare)) return !isBtrfs && spare.files >= MIN_FILES_TO_WASTE_COPIES;
  // Checking a spare's signature on Btrfs flushes the whole volume. When that would be slow, a clone of the
  // template is quicker, since it flushes only the template.
  return !isBtrfs || isWatched(ctx, spare) || !hasMuchToFlush(spare.ahead?.bytes);
}

/** Takes the best spare off the record. The newest is the one most likely to be at the wanted commit. */
function claimSpare(ctx: Context, job: Job): Prepared | undefined {
  const spares = ctx.registry.pools.prepared(job.profile, "spare");
  const wastesLast = spares.toSorted((a, b) => +hasUselessCopies(job, a) - +hasUselessCopies(job, b));
  return wastesLast.find((spare) => isWorthTaking(ctx, job, spare) && takePrepared(ctx, spare));
}

async function takeSpare(ctx: Context, job: Job): Promise<Contents | undefined> {
  const { profile, budget, directory } = job;
  const spare = claimSpare(ctx, job);
  if (!spare) return undefined;
  try {
    renameEntry(spare.directory, directory);
    ctx.registry.scratch.forget(spare.directory);
    const watch = ctx.watches.get(spare.directory);
    const [intact] = await waitForAll([
      isIntact(ctx, profile, { ...spare, directory }, { watch }),
      budget.checkClone(spare),
    ]);
    if (!intact) return undefined;
    if (!hasUselessCopies(job, spare)) return spare;
    return { ...spare, ahead: await copyAhead(ctx, job, new Map(), spare.ahead) };
  } catch (error) {
    markAsTrash(ctx, spare.directory);
    throw error;
  }
}

async function waitWhile(ctx: Context, isTrue: () => boolean, limitMs: number): Promise<void> {
  for (const deadline = performance.now() + limitMs; isTrue() && performance.now() < deadline; ) {
    throwIfAborted(ctx.signal);
    await sleep(POLL_MS);
  }
}

function estimateWriteMs(ctx: Context, profile: Profile): number {
  return (ctx.registry.pools.lastEstimate(profile)?.files ?? 0) * WRITE_MS_PER_FILE;
}

/**
 * To wait for a spare that the background has nearly ready is quicker than to do its work again. But the background
 * has a low priority, so we wait no longer than that work would take us.
 */
async function awaitSpare(ctx: Context, job: Job): Promise<Contents | undefined> {
  const [{ leases, pools }, { profile, isProvisioned }] = [ctx.registry, job];
  const writeMs = profile.backend === "btrfs" ? 0 : estimateWriteMs(ctx, profile);
  const toCopy = isProvisioned ? (pools.get(profile)?.includedEntries ?? 0) : 0;
  await waitWhile(ctx, () => leases.isLocked(lockOf("spare", profile)), writeMs + toCopy * WRITE_MS_PER_FILE);
  return takeSpare(ctx, job);
}

function isRefillOnTemplate(ctx: Context, profile: Profile): boolean {
  const { leases } = ctx.registry;
  return (
    !templateOf(ctx, profile) &&
    leases.isLocked(lockOf("template", profile)) &&
    leases.isLocked(lockOf("prepare", profile))
  );
}

/** A clone is worth a longer wait, since it saves disk space too. But on a busy machine the background may take minutes. */
async function awaitTemplate(ctx: Context, job: Job): Promise<Contents | undefined> {
  const isHeldUp = (): boolean => isRefillOnTemplate(ctx, job.profile);
  const { leastMs, timesWriting } = TEMPLATE_WAIT;
  await waitWhile(ctx, isHeldUp, Math.max(leastMs, timesWriting * estimateWriteMs(ctx, job.profile)));
  return isHeldUp() ? undefined : cloneTemplate(ctx, job);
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
    (await tryShortcut(ctx, job, "prepared", () => awaitSpare(ctx, job))) ??
    tryShortcut(ctx, job, "clone", () => awaitTemplate(ctx, job))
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
    return writePrepared(ctx, { profile, budget, role: "template", commit, isAwaited: true });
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

/** Brings ready files to a commit, which needs no registration. Undefined if they had to be given up. */
export function moveReadyFiles(
  ctx: Context,
  job: Job,
  ready: Filled,
  commit: string,
): Promise<Filled | undefined> {
  return tryShortcut(ctx, job, ready.method, () => moveTree(job, ready.contents, commit));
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
  let filled = ready && (await moveReadyFiles(ctx, job, ready, commit));
  if (backend === "btrfs" && !isRefillOnTemplate(ctx, job.profile))
    filled ??= await tryShortcut(ctx, job, "clone", () => writeAsTemplate(ctx, job, commit));
  if (filled && job.outputTime) await redate(ctx, job.directory, commit, job.outputTime);
  filled ??= await writeWithGit(ctx, job, commit, gitDir);
  const policy = plainBecause || filled.contents.filtered ? undefined : filled.contents.policy;
  return {
    ...filled,
    pristine: { commit, since: await joinToGitDir(job.directory, gitDir), sparse, policy },
  };
}
