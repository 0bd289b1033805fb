import { mkdirSync, utimesSync } from "node:fs";
import { createTree } from "@openclaw/worktrees-native-clone";
import { indexIn, treeIn } from "../areas.ts";
import type { Budget } from "../capacity/budget.ts";
import { isAttributesFile, usesFilter } from "../git/attributes.ts";
import { ABSENT, diffTrees, type Entry } from "../git/entries.ts";
import { type CheckoutRules, switchCommitFiles, writeCommitFiles } from "../git/read-tree.ts";
import type { Git } from "../git/run.ts";
import type { Survey } from "../registry/sources.ts";
import { together } from "../system/pace.ts";
import { readVolumeClock } from "../system/volume-clock.ts";
import type { Source } from "./source.ts";
import { filtersOf, sizeOfEntries } from "./survey.ts";

/** git on the tree and the index in an area. */
export function areaGit(source: Source, area: string, gitDir: string = source.repo.gitDir): Git {
  return source.repo.git.with({ gitDir, workTree: treeIn(area), indexFile: indexIn(area) });
}

/**
 * git rereads every file that is not older than the index. When we know that no file has been edited,
 * a later date on the index saves that, and any edit from now on still gets a newer time than git recorded.
 */
export function markIndexCurrent(area: string): number {
  const now = readVolumeClock(area);
  utimesSync(indexIn(area), now / 1000, Math.floor(now) / 1000);
  return now;
}

function rulesOf({ sparse, repo }: Source): CheckoutRules {
  return { sparse, hasOwnWorkers: repo.config.has("checkout.workers") };
}

/** Has git write a commit's files into an empty area. */
export async function writeTree(
  source: Source,
  area: string,
  commit: string,
  gitDir?: string,
): Promise<void> {
  if (source.backend) await createTree(treeIn(area), source.backend);
  else mkdirSync(treeIn(area));
  await writeCommitFiles(areaGit(source, area, gitDir), commit, rulesOf(source));
}

/**
 * Takes an unused checkout to another commit by writing only the difference. Undefined, with nothing
 * changed, when that might not give the same files as a fresh checkout.
 */
export async function moveTree(
  source: Source,
  budget: Budget,
  area: string,
  from: Survey,
  commit: string,
): Promise<Survey | undefined> {
  if (from.commit === commit) return from;
  const git = areaGit(source, area);
  const differences = await diffTrees(git, from.commit, commit);
  if (differences.some(({ after }) => isAttributesFile(after.path))) return undefined;
  const present = (side: "before" | "after"): Entry[] =>
    differences.map((difference) => difference[side]).filter(({ mode }) => mode !== ABSENT);
  const [removed, written] = [present("before"), present("after")];
  const [bytes, filtered] = await together([
    sizeOfEntries(source, written),
    usesFilter(
      git,
      filtersOf(source),
      written.map(({ path }) => path),
    ),
  ]);
  if (filtered) return undefined;
  await budget.check({ bytes, files: from.files });
  markIndexCurrent(area);
  const [freed] = await together([
    sizeOfEntries(source, removed),
    switchCommitFiles(git, from.commit, commit, rulesOf(source)),
  ]);
  return {
    ...from,
    commit,
    bytes: from.bytes + bytes - freed,
    files: from.files + written.length - removed.length,
  };
}
