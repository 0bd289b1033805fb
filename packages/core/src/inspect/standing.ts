import { countCommits } from "../git/commits.ts";
import { compareEach, countEachUnpushed } from "../git/history.ts";
import { HEADS, readFullName, resolveCommit } from "../git/refs.ts";
import type { Git } from "../git/run.ts";
import type { WorktreeDetails } from "../protocol/inspection.ts";
import type { Row } from "../registry/records.ts";
import { onAllCores, together } from "../system/pace.ts";
import { findContained } from "./merged.ts";

export type Standing = Pick<WorktreeDetails, "ahead" | "behind" | "merged" | "unpushedCommits">;

/** A worktree, and the commit that its HEAD is or was at. */
export interface Position {
  row: Row;
  tip: string;
}

/** Where the base branch is now, then its upstream. For a base that is no branch, the default branch. */
export async function findTargets(git: Git, { baseRef, baseCommit }: Row): Promise<string[]> {
  const ref = await readFullName(git, baseRef);
  const isBranch = /^refs\/(heads|remotes)\//.test(ref);
  const names = isBranch ? [ref] : ["refs/remotes/origin/HEAD", "HEAD"];
  if (ref.startsWith(HEADS)) names.push(`${ref.slice(HEADS.length)}@{upstream}`);
  const commits = await together(names.map((name) => resolveCommit(git, name)));
  const targets = [...new Set(commits.filter((commit) => commit !== undefined))];
  return targets.length > 0 ? targets : [baseCommit];
}

async function hasOwnCommits(git: Git, { row, tip }: Position): Promise<boolean> {
  return tip !== row.baseCommit && (await countCommits(git, [tip], [row.baseCommit])) > 0;
}

/** How worktrees that share a repository and a base ref stand against that base, by id. */
export async function readStandings(git: Git, positions: Position[]): Promise<Map<string, Standing>> {
  const [first] = positions;
  if (!first) return new Map();
  const tips = [...new Set(positions.map(({ tip }) => tip))];
  const [unpushed, byTarget] = await together([
    countEachUnpushed(git, tips),
    findTargets(git, first.row).then((targets) =>
      together(
        targets.map(async (target) => {
          const divergences = await compareEach(git, tips, target);
          return { divergences, contained: await findContained(git, divergences, target) };
        }),
      ),
    ),
  ]);
  const standings = await onAllCores(positions, async (position) => {
    const index = tips.indexOf(position.tip);
    const { ahead, behind } = byTarget[0]?.divergences[index] ?? {};
    const merged =
      byTarget.some(({ contained }) => contained.has(position.tip)) && (await hasOwnCommits(git, position));
    return [position.row.id, { unpushedCommits: unpushed[index], ahead, behind, merged }] as const;
  });
  return new Map(standings);
}
