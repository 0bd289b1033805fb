// Which of a worktree's commits land, and on top of what. Only its own do: those of its base branch are other
// people's, and a rebase or a squash must not make copies of them.

import { type Context, worktreeGit } from "../context.ts";
import { WorktreeError } from "../errors.ts";
import { countCommits, findLooseTips, findMergeBases } from "../git/commits.ts";
import { findEditedMerge } from "../git/rebase.ts";
import { readHead, resolveCommit } from "../git/refs.ts";
import type { Git } from "../git/run.ts";
import { count, shortId } from "../protocol/words.ts";
import type { Landing } from "../registry/landings.ts";
import type { Row } from "../registry/records.ts";
import { waitForAll } from "../system/tasks.ts";
import { findBaseBranch, NAME_A_TARGET, readTarget, type Target } from "./landing-target.ts";

export interface LandingPlan {
  target: Target;
  head: string;
  /** How many commits of its own the worktree has that the target lacks. */
  commits: number;
  /** The commit that those come after. */
  start: string;
  /** The commit that they are to come after: the target's tip, unless the target is only behind its upstream. */
  onto: string;
  /** What a rebase takes for its upstream. Given the target, it leaves out the commits that were picked to there. */
  upstream: string;
  /** Says what becomes of the commits that HEAD has from elsewhere. */
  remark?: string;
}

/**
 * The latest commits that HEAD has from others. The base branch may have been amended, reset or deleted since the
 * worktree began, and what it had then is still not the worktree's.
 */
async function findCommon(git: Git, head: string, branches: string[], began?: string): Promise<string[]> {
  const common = await findMergeBases(git, head, branches);
  if (!began || common.length === 0 || common.includes(began)) return common;
  const hasTakenInMore = (await countCommits(git, common, [began])) > 0;
  return hasTakenInMore ? common : findMergeBases(git, head, [...branches, began]);
}

export async function planLanding(
  ctx: Context,
  row: Row,
  into: string,
  earlier: Landing | undefined,
): Promise<LandingPlan> {
  const git = worktreeGit(ctx, row);
  const [target, { commit: head, branch }, base] = await waitForAll([
    readTarget(git, into),
    readHead(git),
    findBaseBranch(git, row),
  ]);
  if (branch === into)
    throw new WorktreeError("invalid-target", `${row.name} has ${into} itself checked out.`, NAME_A_TARGET);
  // A worktree that started from its own branch, here or on a remote, owns all the commits of that.
  const isOwnBase = base?.name === row.branch;
  const [baseTip, tracked] = await waitForAll([
    base && !isOwnBase ? resolveCommit(git, base.ref) : undefined,
    resolveCommit(git, `${into}@{upstream}`),
  ]);
  const published = [tracked, base?.name === into ? baseTip : undefined].flatMap((tip) => tip ?? []);
  // An unfinished landing on another branch has put that branch's commits under the worktree's own.
  const shared = [target.tip, ...published, baseTip ?? [], earlier?.onto ?? []].flat();
  const common = head ? await findCommon(git, head, shared, isOwnBase ? undefined : row.baseCommit) : [];
  if (!head || !common[0])
    throw new WorktreeError(
      "invalid-target",
      `${row.name} has no history in common with ${into}.`,
      NAME_A_TARGET,
    );

  const [commits, [foreign]] = await waitForAll([
    countCommits(git, [head], common),
    findLooseTips(git, common, [target.tip]),
  ]);
  const plan = { target, head, commits };
  if (!foreign) return { ...plan, start: common[0], onto: target.tip, upstream: target.tip };

  const [lacking, diverged, unpublished] = await waitForAll([
    countCommits(git, [foreign], [target.tip]),
    countCommits(git, [target.tip], [foreign]),
    countCommits(git, [foreign], published),
  ]);
  const catchesUp = diverged === 0 && unpublished === 0;
  const those = count(lacking, "commit");
  return {
    ...plan,
    start: foreign,
    onto: catchesUp ? foreign : target.tip,
    upstream: foreign,
    remark: catchesUp
      ? `${into} was behind its remote branch, and has also gained ${those} from there.`
      : `${into} still lacks ${those} that ${row.name} was based on: only its own commits were taken.`,
  };
}

/** Fails if the plan needs a rebase, and that would lose changes. */
export async function requireRebasable(ctx: Context, row: Row, plan: LandingPlan): Promise<void> {
  const { start, onto, head, target } = plan;
  const merge = start === onto ? undefined : await findEditedMerge(worktreeGit(ctx, row), start, head);
  if (!merge) return;
  throw new WorktreeError(
    "invalid-argument",
    `${row.name} was not landed, because a rebase would drop the changes that were made in its merge commit ${shortId(merge)}.`,
    `To keep them, land it with --squash -m <text>, or first run this in ${row.path}: git merge ${target.name}`,
  );
}
