import type { Size } from "../capacity/budget.ts";
import type { Context } from "../context.ts";
import { indexIn, withTemporary } from "../directories.ts";
import { isAttributesFile, usesFilter } from "../git/attributes.ts";
import { ABSENT, type Entry, GITLINK } from "../git/entries.ts";
import { eachFileOf } from "../git/ls-tree.ts";
import { describeObjects, readBlobsAsText } from "../git/objects.ts";
import { readIntoIndex } from "../git/read-tree.ts";
import { isPartialClone } from "../git/repository.ts";
import { matchCone } from "../git/sparse.ts";
import { listTracked } from "../git/status.ts";
import { KiB } from "../protocol/bytes.ts";
import type { CheckoutEstimate } from "../registry/pools.ts";
import { measureTree } from "../system/trees.ts";
import { filtersAt, type Profile } from "./profile.ts";

const BLOCK = 4 * KiB;
/** Asking a partial clone for a blob's size would download the blob. */
const UNKNOWN_FILE_BYTES = 32 * KiB;

function onDisk(size: number): number {
  return Math.ceil(size / BLOCK) * BLOCK;
}

/** Asking about each path is slow, so that is done only if some attributes file names a filter at all. */
async function commitUsesFilter(
  ctx: Context,
  profile: Profile,
  commit: string,
  attributeBlobs: string[],
): Promise<boolean> {
  if (
    profile.plainBecause ||
    [attributeBlobs, ...profile.outerAttributes].every(({ length }) => length === 0)
  )
    return false;
  const filters = await filtersAt(profile, commit);
  if (filters.size === 0) return false;
  const inTree = await readBlobsAsText(profile.repo.git, attributeBlobs);
  if (![inTree, ...profile.outerAttributes].some((text) => text.includes("filter="))) return false;
  return withTemporary(ctx, async (directory) => {
    const git = profile.repo.git.with({ workTree: directory, indexFile: indexIn(directory) });
    await readIntoIndex(git, commit);
    return usesFilter(git, filters, await listTracked(git));
  });
}

export async function sizeOfEntries({ repo }: Profile, entries: readonly Entry[]): Promise<number> {
  const oids = entries.filter(({ mode }) => mode !== ABSENT && mode !== GITLINK).map(({ oid }) => oid);
  if (isPartialClone(repo)) return oids.length * UNKNOWN_FILE_BYTES;
  return (await describeObjects(repo.git, oids)).reduce((sum, { size }) => sum + onDisk(size), 0);
}

async function listCommit(
  { repo, sparse }: Profile,
  commit: string,
): Promise<Size & { attributeBlobs: string[] }> {
  const partial = isPartialClone(repo);
  const isCheckedOut = sparse?.cone ? matchCone(sparse) : () => true;
  const listing = { bytes: 0, files: 0, attributeBlobs: [] as string[] };
  await eachFileOf(repo.git, commit, { withSizes: !partial }, ({ path, oid }, size) => {
    if (isCheckedOut(path)) listing.bytes += partial ? UNKNOWN_FILE_BYTES : onDisk(size);
    listing.files++;
    if (isAttributesFile(path)) listing.attributeBlobs.push(oid);
  });
  // Other patterns are hard to match, but the checkout that has them shows how much they select.
  if (sparse?.cone === false)
    listing.bytes = Math.min(listing.bytes, await measureTree(repo.sourceRoot, { withoutGit: true }));
  return listing;
}

/** Keeps the estimate for the next create, which usually wants the same commit. */
export function rememberEstimate(ctx: Context, profile: Profile, estimate: CheckoutEstimate): void {
  if (!profile.plainBecause) ctx.registry.pools.setLastEstimate(profile, estimate);
}

export async function estimateCheckout(
  ctx: Context,
  profile: Profile,
  commit: string,
): Promise<CheckoutEstimate> {
  const last = ctx.registry.pools.lastEstimate(profile);
  if (last?.commit === commit && last.policy === profile.policy) return last;
  const { attributeBlobs, ...size } = await listCommit(profile, commit);
  const filtered = await commitUsesFilter(ctx, profile, commit, attributeBlobs);
  const estimate = { commit, policy: profile.policy, ...size, filtered };
  rememberEstimate(ctx, profile, estimate);
  return estimate;
}
