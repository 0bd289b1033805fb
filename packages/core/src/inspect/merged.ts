import { diffEach, diffTrees } from "../git/entries.ts";
import type { Divergence } from "../git/history.ts";
import { narrowTo } from "../git/ignore.ts";
import type { Git } from "../git/run.ts";
import type { BytePath } from "../system/byte-path.ts";
import { onAllCores, together } from "../system/pace.ts";

/** How many commits of the base branch, among those that touch the same files, are compared. */
const MAX_CANDIDATES = 1000;

/** What a tip has changed since it left the base branch. */
interface Work {
  tip: string;
  fork: string;
  paths: BytePath[];
}

/** `pairs` are lines for `git diff-tree --stdin`: a commit, and optionally what to compare it with. */
async function patchIds(git: Git, pairs: string[]): Promise<string[]> {
  const args = [
    "diff-tree",
    "--stdin",
    "-p",
    "-U1",
    "--full-index",
    "--no-renames",
    "--no-ext-diff",
    "--no-textconv",
  ];
  const { stdout } = await git.run(args, { input: `${pairs.join("\n")}\n` });
  return (await git.lines(["patch-id", "--verbatim"], { input: stdout })).map(
    (line) => line.split(" ")[0] ?? "",
  );
}

/** A change that was made, undone and made again must be there twice. */
function hasEach(theirs: string[], ours: string[]): boolean {
  const count = (ids: string[], id: string): number => ids.filter((other) => other === id).length;
  return ours.length <= theirs.length && ours.every((id) => count(theirs, id) >= count(ours, id));
}

/** Whether a merge in the range changed more than merging its parents does. A rebase leaves that behind. */
async function hasEditsInMerges(git: Git, range: string): Promise<boolean> {
  const { stdout: input } = await git.run(["rev-list", "--merges", range, "--"]);
  const args = ["diff-tree", "--stdin", "--cc", "--no-commit-id", "--no-ext-diff", "--no-textconv"];
  return input.length > 0 && (await git.text(args, { input })) !== "";
}

/** Whether `target`, which is not a descendant of `tip`, has its changes by a squash or a rebase. Writes nothing. */
async function wasReplayed(git: Git, { tip, fork, paths }: Work, target: string): Promise<boolean> {
  const commitsOf = (end: string, ...rest: string[]): Promise<string[]> =>
    git.lines(["rev-list", "--no-merges", `${fork}..${end}`, ...rest]);
  const candidates = await commitsOf(
    target,
    "--full-history",
    `--max-count=${MAX_CANDIDATES}`,
    ...narrowTo(paths),
  );
  if (candidates.length === 0) return false;
  // After a criss-cross of merges, the difference from any one base is not all of the work.
  if ((await git.lines(["merge-base", "--all", tip, target])).length > 1) return false;

  const differing = new Set((await diffTrees(git, target, tip)).map(({ after }) => after.path));
  if (!paths.some((path) => differing.has(path))) return true;
  const [theirs, [squashed], ours] = await together([
    patchIds(git, candidates),
    patchIds(git, [`${tip} ${fork}`]),
    commitsOf(tip).then((commits) => patchIds(git, commits)),
  ]);
  if (theirs.includes(squashed ?? "")) return true;
  return ours.length > 0 && hasEach(theirs, ours) && !(await hasEditsInMerges(git, `${fork}..${tip}`));
}

/** The works with a path that the target has changed too. It cannot hold any other, and most are such. */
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
