// History "lasts" when a new clone can be counted on to have it, so that a snapshot need not pack it. In this file,
// `git` is set to the common directory.

import { divideHistory, REMOTE_BRANCHES, type Stretch } from "./commits.ts";
import { describeObjects } from "./objects.ts";
import type { Git } from "./run.ts";

const DEFAULT_BRANCHES = ["HEAD", "main", "master"];
/** A base that is further than this from the default branches is on a long-lived branch, such as a release's. */
const MAX_COMMITS_OFF_DEFAULT = 500;

export interface LastingHistory {
  /** Commits whose whole history lasts. */
  tips: string[];
  /** The history of the base that does not last. */
  ofBase: Stretch;
}

/** Without remote-tracking branches, as in a mirror, the repository's own default branches count. */
async function findDefaultTips(git: Git): Promise<{ tips: string[]; hasRemotes: boolean }> {
  const format = "--format=%(objectname) %(refname:lstrip=3)";
  const remote = (await git.lines(["for-each-ref", format, "refs/remotes"])).map((line) => line.split(" "));
  const hasRemotes = remote.length > 0;
  const tips = hasRemotes
    ? remote.flatMap(([tip = "", name = ""]) => (DEFAULT_BRANCHES.includes(name) ? tip : []))
    : (await describeObjects(git, DEFAULT_BRANCHES)).map(({ oid }) => oid);
  return { tips, hasRemotes };
}

/**
 * Only the remotes' default branches last, since other branches are often deleted after a squash. But a base that
 * is far from them, or never meets them, would take too long to pack. Then as much of it lasts as any remote has.
 */
export async function findLastingHistory(git: Git, base: string): Promise<LastingHistory> {
  const { tips, hasRemotes } = await findDefaultTips(git);
  if (tips.includes(base) || (tips.length === 0 && !hasRemotes))
    return { tips: [...tips, base], ofBase: { commits: [], boundary: [base] } };
  let ofBase = await divideHistory(git, [base], tips);
  if (hasRemotes && (ofBase.commits.length > MAX_COMMITS_OFF_DEFAULT || ofBase.boundary.length === 0))
    ofBase = await divideHistory(git, [base], [REMOTE_BRANCHES]);
  return { tips: [...tips, ...ofBase.boundary], ofBase };
}
