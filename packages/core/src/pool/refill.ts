// Filling a pool for a commit. This runs in the background, or for `warm`:
// 1. Where the volume can clone, bring the template to the commit.
// 2. Bring the next spare to the commit. The others get there when they are taken, or when their turn comes.
// 3. Turn what removals have left into spares, since that is cheaper than to delete one tree and write another.
// 4. Make new spares until the demand is met, within the disk budget. While tasks hand one tree straight on, this
//    waits, and so does a first template: they would only slow those tasks.
// 5. Give the spares a copy of the large included directories, as far as the budget goes.

import { setTimeout as sleep } from "node:timers/promises";
import { Budget } from "../capacity/budget.ts";
import { withClaim } from "../capacity/claim.ts";
import { estimateCheckout, rememberEstimate } from "../checkout/estimate.ts";
import type { Profile } from "../checkout/profile.ts";
import type { Context } from "../context.ts";
import { lfsObjectsOf } from "../git/lfs.ts";
import { MiB } from "../protocol/bytes.ts";
import { isAheadCurrent, listLarge } from "../provision/ahead.ts";
import { type Listings, totalOf } from "../provision/directory.ts";
import { type CheckoutEstimate, type PoolKey, type Prepared, poolKeyOf } from "../registry/pools.ts";
import type { Row } from "../registry/records.ts";
import type { Snapshot } from "../registry/snapshots.ts";
import { exists } from "../system/files.ts";
import { fewestSpares, mostSpares } from "./demand.ts";
import { isIntact, watchSpare } from "./integrity.ts";
import {
  cloneSpare,
  type Order,
  provisionSpare,
  recycleSpare,
  updatePrepared,
  whyUnprepared,
  writePrepared,
} from "./prepare.ts";
import { dropPrepared, endStaleWatches, templateOf, withTemplateLock } from "./prepared.ts";
import { canRecycle, findLeftovers, isTreeChangingHands, offerLeftover } from "./recycle.ts";
import { diskBytesOf, findSurplus, hasRoomFor } from "./shrink.ts";

/** Below both of these, git writes a checkout in about the time that handing over a spare takes. */
const MIN_SPARE = { files: 200, bytes: 16 * MiB };

/**
 * We wait about as long as two `git status` take before making the next spare, so as not to slow the first commands
 * in the new checkout.
 */
const PAUSE_MS_PER_FILE = 0.007;
/** The smaller the tree, the less it costs to write one needlessly. */
const SECOND_LOOK_MS = { perFile: 0.002, most: 30 };

/** With Git LFS, the estimate knows only the pointers, and even one file has to wait for that program to start. */
function wantsSpares({ registry }: Context, key: PoolKey, { files, bytes }: CheckoutEstimate): boolean {
  if (files >= MIN_SPARE.files || bytes >= MIN_SPARE.bytes) return true;
  return Boolean(registry.pools.get(key)?.includedEntries) || exists(lfsObjectsOf(key.commonDir));
}

/** Has the pool prepare for checkouts of the profile's source, which has these large included directories. */
export function followSource(ctx: Context, profile: Profile, included: Listings): void {
  const { gitDir, sourceRoot } = profile.repo;
  ctx.registry.pools.update(profile, { gitDir, sourceRoot, includedEntries: totalOf(included, "entries") });
}

/** Asks the background to prepare for the next checkout, unless that is done already or cannot be. */
export function requestRefill(ctx: Context, profile: Profile, estimate: CheckoutEstimate): void {
  if (profile.plainBecause) return;
  rememberEstimate(ctx, profile, estimate);
  const template = templateOf(ctx, profile);
  const wantsTemplate =
    profile.backend && (template?.commit !== estimate.commit || template.policy !== profile.policy);
  if (whyUnprepared(ctx, profile, estimate) || !(wantsTemplate || wantsSpares(ctx, profile, estimate)))
    return;
  ctx.registry.pools.update(profile, { wanted: estimate.commit, isDue: 1 });
  ctx.requestBackground(estimate.files * PAUSE_MS_PER_FILE);
}

/**
 * Tells the pool of a removal, whose leftover may become a spare. Gives the pool if it is to be filled. The caller
 * asks for that once the removal has ended, since until then the background can do nothing with the leftover.
 * A removal that ends with no snapshot leaves nothing, but the background may have waited for it.
 */
export function offerRemoved(ctx: Context, row: Row, snapshot?: Snapshot): PoolKey | undefined {
  const { pools } = ctx.registry;
  const pool = pools.get(poolKeyOf(row, row.pristine?.sparse));
  const estimate = pool?.wanted && pools.lastEstimate(pool);
  if (!estimate || !wantsSpares(ctx, pool, estimate)) return undefined;
  const lacksSpares = pool.demand > 1 || pools.prepared(pool, "spare").length === 0;
  return (snapshot && offerLeftover(row, snapshot)) || lacksSpares ? pool : undefined;
}

/** This check runs outside any lock, so that creates can go on. It fails if one takes the spare meanwhile. */
async function isReady(ctx: Context, { profile, commit }: Order, prepared: Prepared): Promise<boolean> {
  const watch = ctx.watches.get(prepared.directory);
  return prepared.commit === commit && isIntact(ctx, profile, prepared, { watch }).catch(() => false);
}

/** Whether to write no new tree for now. Between two tasks there is a moment when neither shows, so we look twice. */
async function shouldHoldOff(ctx: Context, profile: Profile): Promise<boolean> {
  if (!ctx.isBackground || !canRecycle(profile)) return false;
  if (isTreeChangingHands(ctx, profile)) return true;
  const files = ctx.registry.pools.lastEstimate(profile)?.files ?? 0;
  await sleep(Math.min(files * SECOND_LOOK_MS.perFile, SECOND_LOOK_MS.most));
  return isTreeChangingHands(ctx, profile);
}

/** A first template can wait while the next spare may come from a removal. Step 4 makes it if it does not. */
function needsTemplate(ctx: Context, profile: Profile, holdsOff: boolean): boolean {
  if (!profile.backend) return false;
  if (!ctx.isBackground || templateOf(ctx, profile)) return true;
  const estimate = ctx.registry.pools.lastEstimate(profile);
  const mayRecycle = holdsOff || findLeftovers(ctx, profile).length > 0;
  return !(mayRecycle && estimate && wantsSpares(ctx, profile, estimate));
}

/** Step 1. */
async function renewTemplate(ctx: Context, order: Order): Promise<void> {
  const seen = templateOf(ctx, order.profile);
  if (seen && (await isReady(ctx, order, seen))) return;
  await withTemplateLock(ctx, order.profile, async () => {
    const old = templateOf(ctx, order.profile);
    return (old && (await updatePrepared(ctx, order, old))) ?? writePrepared(ctx, order);
  });
}

/** Step 2. */
async function renewSpares(ctx: Context, order: Order, count: number): Promise<void> {
  let ready = 0;
  for (const spare of ctx.registry.pools.prepared(order.profile, "spare")) {
    if (spare.policy !== order.profile.policy) dropPrepared(ctx, spare);
    else if (
      ready < count &&
      ((await isReady(ctx, order, spare)) || (await updatePrepared(ctx, order, spare)))
    )
      ready++;
  }
}

/** Steps 3 and 4. The numbers are read anew each time round, since creates and removals go on meanwhile. */
async function addSpares(
  ctx: Context,
  order: Order,
  estimate: CheckoutEstimate,
  holdsOff: boolean,
): Promise<void> {
  const [{ pools }, { profile }] = [ctx.registry, order];
  for (let pool = pools.get(profile); pool; pool = pools.get(profile)) {
    const count = pools.prepared(profile, "spare").length;
    const size = pools.lastEstimate(profile) ?? estimate;
    const mayRecycle = count < mostSpares(ctx, pool) && hasRoomFor(ctx, profile, size.bytes);
    if (mayRecycle && findLeftovers(ctx, profile).length > 0 && (await recycleSpare(ctx, order))) continue;
    if (count >= fewestSpares(ctx, pool) || holdsOff) return;
    const isClone = profile.backend !== undefined;
    if (isClone && !templateOf(ctx, profile)) await renewTemplate(ctx, { ...order, role: "template" });
    if (!hasRoomFor(ctx, profile, diskBytesOf({ ...size, isClone }))) return;
    if (!(await (isClone ? cloneSpare : writePrepared)(ctx, order))) return;
  }
}

/**
 * Step 5. Only the next `count` spares follow changes in the source, since a running server may never stop making
 * them. The others catch up when they are taken.
 */
async function provisionSpares(ctx: Context, order: Order, count: number): Promise<void> {
  const [{ pools }, { profile, budget }] = [ctx.registry, order];
  const hasIncluded = Boolean(pools.get(profile)?.includedEntries);
  const included: Listings = hasIncluded ? await listLarge(ctx, profile.repo) : new Map();
  for (const [rank, spare] of pools.prepared(profile, "spare").entries()) {
    const mayLag = rank >= count && hasIncluded && spare.ahead?.sourceRoot === profile.repo.sourceRoot;
    if (mayLag || isAheadCurrent(spare, profile.repo.sourceRoot, included)) continue;
    const bytes = Math.max(totalOf(included, "bytes") - (spare.ahead?.bytes ?? 0), 0);
    if (!hasRoomFor(ctx, profile, bytes)) {
      ctx.warnings.push(
        "Not every spare has the included directories, for want of worktrees.pool.maxSizeGb.",
      );
      return;
    }
    // This comes first, so that a full disk does not cost the spare.
    await budget.check({ bytes, files: 0 });
    await provisionSpare(ctx, { ...order, included }, spare);
  }
}

/** Fills the pool, with `count` of its spares right at the commit. Returns the reason when it has nothing. */
export function refill(
  ctx: Context,
  profile: Profile,
  commit: string,
  count = 1,
): Promise<string | undefined> {
  return withClaim(ctx, "background", async (claim) => {
    if (profile.plainBecause) return profile.plainBecause;
    const { pools } = ctx.registry;
    const order = { profile, commit, budget: new Budget(ctx, claim, profile.repo, profile.root) };
    const holdsOff = await shouldHoldOff(ctx, profile);
    if (needsTemplate(ctx, profile, holdsOff)) await renewTemplate(ctx, { ...order, role: "template" });
    await renewSpares(ctx, { ...order, role: "spare" }, count);
    const estimate = await estimateCheckout(ctx, profile, commit);
    if (wantsSpares(ctx, profile, estimate) && !whyUnprepared(ctx, profile, estimate))
      await addSpares(ctx, { ...order, role: "spare" }, estimate, holdsOff);
    await provisionSpares(ctx, { ...order, role: "spare" }, count);

    for (const prepared of findSurplus(ctx)) dropPrepared(ctx, prepared);
    endStaleWatches(ctx);
    const [next] = pools.prepared(profile, "spare");
    if (next) await watchSpare(ctx, next);
    if (next || templateOf(ctx, profile)) return undefined;
    return whyUnprepared(ctx, profile, estimate) ?? "it is small enough for git to check out at once";
  });
}
