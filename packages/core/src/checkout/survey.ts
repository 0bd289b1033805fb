import { indexIn, withTemporary } from "../areas.ts";
import type { Size } from "../capacity/budget.ts";
import type { Context } from "../context.ts";
import { isAttributesFile, usesFilter } from "../git/attributes.ts";
import { ABSENT, type Entry, GITLINK } from "../git/entries.ts";
import { eachFileOf } from "../git/ls-tree.ts";
import { describeObjects, readBlobsAsText } from "../git/objects.ts";
import { readIntoIndex } from "../git/read-tree.ts";
import { isPartialClone } from "../git/repository.ts";
import { listTracked } from "../git/status.ts";
import { KiB } from "../protocol/bytes.ts";
import type { Survey } from "../registry/sources.ts";
import { measureTree } from "../system/trees.ts";
import type { Source } from "./source.ts";

const BLOCK = 4 * KiB;
/** Asking a partial clone for a blob's size would download the blob. */
const UNKNOWN_FILE_BYTES = 32 * KiB;

function onDisk(size: number): number {
  return Math.ceil(size / BLOCK) * BLOCK;
}

/** The filters that are configured to write files. */
export function filtersOf({ repo }: Source): Set<string> {
  return new Set(
    [...repo.config.keys()].flatMap((key) => key.match(/^filter\.(.+)\.(?:smudge|process)$/)?.[1] ?? []),
  );
}

/** Most machines have a filter configured, and most trees never name one: those need no look at each path. */
async function commitUsesFilter(
  ctx: Context,
  source: Source,
  commit: string,
  attributeBlobs: string[],
): Promise<boolean> {
  if (source.plainBecause || filtersOf(source).size === 0) return false;
  const inTree = await readBlobsAsText(source.repo.git, attributeBlobs);
  if (![inTree, ...source.outerAttributes].some((text) => text.includes("filter="))) return false;
  return withTemporary(ctx, async (directory) => {
    const git = source.repo.git.with({ workTree: directory, indexFile: indexIn(directory) });
    await readIntoIndex(git, commit);
    return usesFilter(git, filtersOf(source), await listTracked(git));
  });
}

export async function sizeOfEntries({ repo }: Source, entries: readonly Entry[]): Promise<number> {
  const oids = entries.filter(({ mode }) => mode !== ABSENT && mode !== GITLINK).map(({ oid }) => oid);
  if (isPartialClone(repo)) return oids.length * UNKNOWN_FILE_BYTES;
  return (await describeObjects(repo.git, oids)).reduce((sum, { size }) => sum + onDisk(size), 0);
}

async function listCommit(
  { repo, sparse }: Source,
  commit: string,
): Promise<Size & { attributeBlobs: string[] }> {
  const partial = isPartialClone(repo);
  const listing = { bytes: 0, files: 0, attributeBlobs: [] as string[] };
  await eachFileOf(repo.git, commit, { withSizes: !partial }, ({ path, oid }, size) => {
    listing.bytes += partial ? UNKNOWN_FILE_BYTES : onDisk(size);
    listing.files++;
    if (isAttributesFile(path)) listing.attributeBlobs.push(oid);
  });
  if (sparse)
    listing.bytes = Math.min(listing.bytes, await measureTree(repo.sourceRoot, { withoutGit: true }));
  return listing;
}

export function rememberSurvey(
  ctx: Context,
  source: Source,
  { commit, policy, bytes, files, filtered }: Survey,
): void {
  if (source.plainBecause) return;
  ctx.registry.sources.set(source, "survey", JSON.stringify({ commit, policy, bytes, files, filtered }));
}

export async function surveyCommit(ctx: Context, source: Source, commit: string): Promise<Survey> {
  const last = ctx.registry.sources.lastSurvey(source);
  if (last?.commit === commit && last.policy === source.policy && !source.sparse) return last;
  const { attributeBlobs, ...size } = await listCommit(source, commit);
  const filtered = await commitUsesFilter(ctx, source, commit, attributeBlobs);
  const survey = { commit, policy: source.policy, ...size, filtered };
  rememberSurvey(ctx, source, survey);
  return survey;
}
