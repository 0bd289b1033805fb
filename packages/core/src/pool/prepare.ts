// The ways to make one template or spare. Each ends by signing it and putting it on record.

import type { Job } from "../checkout/checkout.ts";
import { estimateCheckout, rememberEstimate } from "../checkout/estimate.ts";
import type { Profile } from "../checkout/profile.ts";
import { moveTree, writeTree } from "../checkout/write.ts";
import type { Context } from "../context.ts";
import { newScratchPath, openScratch, trashOrDelete, treeIn } from "../directories.ts";
import { hasCode } from "../errors.ts";
import { lfsObjectsOf } from "../git/lfs.ts";
import { copyAhead } from "../provision/ahead.ts";
import type { Listings } from "../provision/directory.ts";
import type { CheckoutEstimate, Contents, Prepared, Role } from "../registry/pools.ts";
import { exists } from "../system/files.ts";
import { waitForAll } from "../system/tasks.ts";
import { flushTree, measureTree } from "../system/trees.ts";
import { cloneTemplate } from "./clone.ts";
import { isIntact, isUnchanged, signPrepared } from "./integrity.ts";
import { keepPrepared, lockOf, takePrepared } from "./prepared.ts";
import { recycleLeftover } from "./recycle.ts";
import { budgetBytes } from "./shrink.ts";

/** A template or a spare that is to be made or changed. */
export interface Order extends Omit<Job, "directory"> {
  role: Role;
  commit: string;
  /** The source's large included directories, if the spare is to get a copy of them now. */
  included?: Listings;
}

/** Says why nothing is prepared for this commit. Undefined when something can be. */
export function whyUnprepared(
  ctx: Context,
  profile: Profile,
  estimate: CheckoutEstimate,
): string | undefined {
  if (estimate.filtered) return "a filter program writes some of its files";
  if (estimate.bytes > budgetBytes(ctx)) return "it is larger than worktrees.pool.maxSizeGb allows";
  return profile.plainBecause;
}

/**
 * Has `fill` put files in a scratch directory, and brings them to the commit. The directory becomes trash if that
 * fails or gives nothing. Files that a waiting create has just written need no more checking than git's own.
 */
async function fillAndKeep(
  ctx: Context,
  order: Order,
  fill: (job: Job) => Promise<Contents | undefined>,
  { directory = openScratch(ctx, newScratchPath(order.profile.root, order.role)) } = {},
): Promise<Prepared | undefined> {
  const [{ profile, role, commit, included }, job] = [order, { ...order, directory }];
  let kept: Prepared | undefined;
  try {
    const filled = await fill(job);
    const contents = filled && (await moveTree(job, filled, commit));
    if (!contents) return undefined;
    rememberEstimate(ctx, profile, contents);
    const ahead = included ? await copyAhead(ctx, job, included, contents.ahead) : contents.ahead;
    const prepared = await signPrepared(profile, directory, { ...contents, ahead });
    // Someone could have touched the files before they were signed, so they are compared with their index once.
    if (!order.isAwaited && !(await isUnchanged(ctx, profile, prepared)))
      throw new Error(`${directory} changed while it was being prepared`);
    kept = keepPrepared(ctx, profile, role, prepared);
    return kept;
  } finally {
    if (!kept) await trashOrDelete(ctx, directory);
  }
}

/** Files from an older commit are of no use once that has been pruned from the repository. */
function unlessGitFails(error: unknown): undefined {
  if (!hasCode(error, "git-failed")) throw error;
  return undefined;
}

/** Brings a template or a spare that is on record to the commit. If it cannot be used, it is dropped. */
export async function updatePrepared(
  ctx: Context,
  order: Order,
  old: Prepared,
): Promise<Prepared | undefined> {
  if (!takePrepared(ctx, old)) return undefined;
  ctx.watches.end(old.directory);
  const fill = async (): Promise<Contents | undefined> =>
    (await isIntact(ctx, order.profile, old)) ? old : undefined;
  return fillAndKeep(ctx, order, fill, { directory: old.directory }).catch(unlessGitFails);
}

/** Has git write a new template or spare. Undefined when this commit should have none. */
export async function writePrepared(ctx: Context, order: Order): Promise<Prepared | undefined> {
  const { profile, budget, commit } = order;
  const estimate = await estimateCheckout(ctx, profile, commit);
  if (whyUnprepared(ctx, profile, estimate)) return undefined;
  await budget.check(estimate);
  async function fill(job: Job): Promise<Contents> {
    await writeTree(job, commit);
    // git knows only the size of an LFS file's pointer.
    const measured = exists(lfsObjectsOf(profile.commonDir)) ? await measureTree(treeIn(job.directory)) : 0;
    return { ...estimate, bytes: Math.max(estimate.bytes, measured) };
  }
  return fillAndKeep(ctx, order, fill);
}

export function cloneSpare(ctx: Context, order: Order): Promise<Prepared | undefined> {
  return fillAndKeep(ctx, order, (job) => cloneTemplate(ctx, job));
}

export function recycleSpare(ctx: Context, order: Order): Promise<Prepared | undefined> {
  // A spare must be on the disk before it is signed, and the files of a short task can be written while they move.
  const fill = async (job: Job): Promise<Contents | undefined> =>
    (await waitForAll([recycleLeftover(ctx, job), flushTree(job.directory)]))[0];
  return ctx.registry.leases.withLock(lockOf("spare", order.profile), ctx.signal, () =>
    fillAndKeep(ctx, order, fill).catch(unlessGitFails),
  );
}

/** Gives a spare that is on record a copy of the included directories, or brings its copy up to date. */
export function provisionSpare(ctx: Context, order: Order, spare: Prepared): Promise<Prepared | undefined> {
  return ctx.registry.leases.withLock(lockOf("spare", order.profile), ctx.signal, () =>
    updatePrepared(ctx, order, spare),
  );
}
