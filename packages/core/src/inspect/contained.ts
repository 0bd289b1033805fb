import { findMergeBases, listCommits } from "../git/commits.ts";
import { hasEditsInMerges, readPatchIds } from "../git/diff.ts";
import { diffEach, diffTrees } from "../git/entries.ts";
import type { Divergence } from "../git/history.ts";
import type { Git } from "../git/run.ts";
import type { BytePath } from "../system/byte-path.ts";
import { onAllCores, waitForAll } from "../system/tasks.ts";

/** How many commits of the base branch, among those that touch the same files, are compared. */
const MAX_CANDIDATES = 1000;

/** What a tip has changed since it left the base branch. */
interface Work {
  tip: string;
  fork: string;
  paths: BytePath[];
}

/** Whether `theirs` has each of our patch ids. A change that was made, undone and made again must be there twice. */
function hasEach(theirs: string[], ours: string[]): boolean {
  const unmatched = new Map<string, number>();
  for (const id of ours) unmatched.set(id, (unmatched.get(id) ?? 0) + 1);
  for (const id of theirs) unmatched.set(id, (unmatched.get(id) ?? 0) - 1);
  return [...unmatched.values()].every((count) => count <= 0);
}

/** Whether `target`, which is not a descendant of `tip`, has its changes by a squash or a rebase. Writes nothing. */
async function wasReplayed(git: Git, { tip, fork, paths }: Work, target: string): Promise<boolean> {
  const candidates = await listCommits(git, fork, target, { paths, most: MAX_CANDIDATES });
  if (candidates.length === 0) return false;
  // After a criss-cross of merges, the difference from any one base is not all of the work.
  if ((await findMergeBases(git, tip, [target])).length > 1) return false;

  const differing = new Set((await diffTrees(git, target, tip)).map(({ after }) => after.path));
  if (!paths.some((path) => differing.has(path))) return true;
  const patchIdsOf = (commits: string[]): Promise<string[]> =>
    readPatchIds(
      git,
      commits.map((commit) => [commit]),
    );
  const [theirs, [squashed], ours] = await waitForAll([
    patchIdsOf(candidates),
    readPatchIds(git, [[tip, fork]]),
    listCommits(git, fork, tip).then(patchIdsOf),
  ]);
  if (theirs.includes(squashed ?? "")) return true;
  // A rebase leaves out merge commits, and so whatever was edited in one.
  return ours.length > 0 && hasEach(theirs, ours) && !(await hasEditsInMerges(git, fork, tip));
}

/**
 * Keeps the tips that changed a path which the target has changed too. No other can have been merged, and ruling
 * them out here, with one git for all, saves most worktrees the slower comparison.
 */
async function withOverlap(git: Git, works: Work[], target: string): Promise<Work[]> {
  const ours = new Set(works.flatMap(({ paths }) => paths));
  const forks = [...new Set(works.map(({ fork }) => fork))];
  const theirs = new Set<string>();
  await diffEach(
    git,
    forks.map((fork) => [fork, target]),
    (pair, path) => ours.has(path) && theirs.add(`${forks[pair]} ${path}`),
  );
  return works.filter(({ fork, paths }) => paths.some((path) => theirs.has(`${fork} ${path}`)));
}

/** The tips whose commits the target has, or else their changes. */
export async function findContained(
  git: Git,
  divergences: Divergence[],
  target: string,
): Promise<Set<string>> {
  const contained = new Set(divergences.filter(({ ahead }) => ahead === 0).map(({ tip }) => tip));
  const works = divergences.flatMap(({ tip, ahead, behind, fork }): Work[] =>
    ahead > 0 && behind > 0 && fork ? [{ tip, fork, paths: [] }] : [],
  );
  await diffEach(
    git,
    works.map(({ fork, tip }) => [fork, tip]),
    (pair, path) => works[pair]?.paths.push(path),
  );
  await onAllCores(await withOverlap(git, works, target), async (work) => {
    if (await wasReplayed(git, work, target)) contained.add(work.tip);
  });
  return contained;
}
