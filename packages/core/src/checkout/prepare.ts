// Getting a pool's template and spare ready for a commit. This runs in the background, or for `warm`.

import { Budget } from "../capacity/budget.ts";
import { withClaim } from "../capacity/claim.ts";
import type { Context } from "../context.ts";
import { newScratchPath, openScratch, trashOrDelete, treeIn } from "../directories.ts";
import { hasCode } from "../errors.ts";
import type { CheckoutEstimate, Prepared, Role } from "../registry/pools.ts";
import { cloneTemplate } from "./clone.ts";
import { estimateCheckout, rememberEstimate } from "./estimate.ts";
import { isIntact, isUnchanged, signPrepared, watchPrepared } from "./integrity.ts";
import { endStaleWatches, keepPrepared, takePrepared, withTemplateLock } from "./prepared.ts";
import type { Profile } from "./profile.ts";
import { moveTree, writeTree } from "./write.ts";

/** Below this, git writes a checkout in about the time that handing over a spare takes. */
const MIN_SPARE_FILES = 200;

/** Says why no template or spare is made for this commit. Undefined when they are wanted. */
export function whyUnprepared(profile: Profile, estimate: CheckoutEstimate): string | undefined {
  if (estimate.filtered) return "a filter such as Git LFS writes some of its files";
  if (!profile.backend && estimate.files < MIN_SPARE_FILES)
    return "it is small enough for git to check out at once";
  return profile.plainBecause;
}

/** Whether the template and the spare that this commit should have are on record. */
export function isPreparedFor(ctx: Context, profile: Profile, { commit, files }: CheckoutEstimate): boolean {
  const has = (role: Role): boolean => {
    const prepared = ctx.registry.pools.prepared(profile, role);
    return prepared?.commit === commit && prepared.policy === profile.policy;
  };
  return (!profile.backend || has("template")) && (files < MIN_SPARE_FILES || has("spare"));
}

/** The directory becomes trash if `work` fails or gives nothing. */
async function trashUnlessKept<T>(
  ctx: Context,
  directory: string,
  work: () => Promise<T | undefined>,
): Promise<T | undefined> {
  let result: T | undefined;
  try {
    result = await work();
    return result;
  } finally {
    if (result === undefined) await trashOrDelete(ctx, directory);
  }
}

/** A template or a spare that is being made or changed. */
interface Work {
  profile: Profile;
  budget: Budget;
  role: Role;
  commit: string;
}

/** Someone could have touched the files before they were signed, so they are compared with their index once. */
async function signAndKeep(
  ctx: Context,
  { profile, role }: Work,
  directory: string,
  estimate: CheckoutEstimate,
): Promise<Prepared> {
  const prepared = await signPrepared(profile, directory, estimate);
  if (!(await isUnchanged(ctx, profile, prepared)))
    throw new Error(`${directory} changed while it was being prepared`);
  return keepPrepared(ctx, profile, role, prepared);
}

/** Moves the template or spare that is on record to the commit. If it cannot be used, it is dropped. */
async function updatePrepared(ctx: Context, work: Work): Promise<Prepared | undefined> {
  const { profile, budget, role, commit } = work;
  const old = takePrepared(ctx, profile, role);
  if (!old) return undefined;
  ctx.watches.end(old.directory);
  return trashUnlessKept(ctx, old.directory, async () => {
    const estimate =
      (await isIntact(ctx, profile, old)) && (await moveTree(profile, budget, old.directory, old, commit));
    if (!estimate) return undefined;
    rememberEstimate(ctx, profile, estimate);
    return signAndKeep(ctx, work, old.directory, estimate);
  }).catch((error) => {
    // The old one's commit may have been pruned from the repository. The caller then makes a new one.
    if (hasCode(error, "git-failed")) return undefined;
    throw error;
  });
}

/** Has git write a new template or spare. Undefined when this commit should have none. */
export async function buildPrepared(
  ctx: Context,
  work: Work,
  { isAwaited = false } = {},
): Promise<Prepared | undefined> {
  const { profile, budget, role, commit } = work;
  const estimate = await estimateCheckout(ctx, profile, commit);
  if (whyUnprepared(profile, estimate)) return undefined;
  await budget.check(estimate);
  const directory = openScratch(ctx, newScratchPath(profile.root, role));
  return trashUnlessKept(ctx, directory, async () => {
    await writeTree(profile, directory, commit);
    // Files that a waiting create has just written need no more checking than git's own.
    return isAwaited
      ? keepPrepared(ctx, profile, role, await signPrepared(profile, directory, estimate))
      : signAndKeep(ctx, work, directory, estimate);
  });
}

function cloneSpare(ctx: Context, work: Work): Promise<Prepared | undefined> {
  const directory = openScratch(ctx, newScratchPath(work.profile.root, "spare"));
  return trashUnlessKept(ctx, directory, async () => {
    const cloned = await cloneTemplate(ctx, work.profile, work.budget, directory);
    return cloned && signAndKeep(ctx, work, directory, cloned);
  });
}

async function ensurePrepared(ctx: Context, work: Work): Promise<Prepared | undefined> {
  const { profile, role, commit } = work;
  const current = ctx.registry.pools.prepared(profile, role);
  // This check runs outside the lock, so that creates can go on. It fails if one takes the spare meanwhile.
  const isReady =
    current?.commit === commit &&
    (await isIntact(ctx, profile, current, { watch: ctx.watches.get(current.directory) }).catch(() => false));
  if (isReady) return current;
  const renew = async (): Promise<Prepared | undefined> =>
    (await updatePrepared(ctx, work)) ??
    (role === "spare" && profile.backend ? cloneSpare(ctx, work) : buildPrepared(ctx, work));
  return role === "template" ? withTemplateLock(ctx, profile, renew) : renew();
}

/** Gets the template and the spare ready for a commit. Returns the reason when there can be none. */
export function preparePool(ctx: Context, profile: Profile, commit: string): Promise<string | undefined> {
  return withClaim(ctx, "background", async (claim) => {
    if (profile.plainBecause) return profile.plainBecause;
    const work = { profile, commit, budget: new Budget(ctx, claim, profile.repo, profile.root) };
    const first = await ensurePrepared(ctx, { ...work, role: profile.backend ? "template" : "spare" });
    if (!first) return whyUnprepared(profile, await estimateCheckout(ctx, profile, commit));
    if (profile.backend && first.files >= MIN_SPARE_FILES)
      await ensurePrepared(ctx, { ...work, role: "spare" });
    await watchSpare(ctx, profile);
    return undefined;
  });
}

async function watchSpare(ctx: Context, profile: Profile): Promise<void> {
  const spare = ctx.registry.pools.prepared(profile, "spare");
  if (!spare || ctx.watches.get(spare.directory)?.isQuiet(treeIn(spare.directory))) return;
  const watch = await watchPrepared(spare).catch(() => null);
  if (watch) ctx.watches.set(spare.directory, watch);
  endStaleWatches(ctx);
}
