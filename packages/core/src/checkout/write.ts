import { mkdirSync, utimesSync } from "node:fs";
import { createTree } from "@openclaw/worktrees-native-clone";
import type { Budget } from "../capacity/budget.ts";
import { indexIn, treeIn } from "../directories.ts";
import { isAttributesFile, usesFilter } from "../git/attributes.ts";
import { ABSENT, diffTrees, type Entry } from "../git/entries.ts";
import { type CheckoutRules, switchCommitFiles, writeCommitFiles } from "../git/read-tree.ts";
import type { Git } from "../git/run.ts";
import { shareEntry } from "../git/sharing.ts";
import type { CheckoutEstimate } from "../registry/pools.ts";
import { waitForAll } from "../system/tasks.ts";
import { readVolumeClock } from "../system/volume-clock.ts";
import { filtersOf, sizeOfEntries } from "./estimate.ts";
import type { Profile } from "./profile.ts";

/** Sets git to work on the tree and the index that one of our directories holds. */
export function gitIn(profile: Profile, directory: string, gitDir: string = profile.repo.gitDir): Git {
  return profile.repo.git.with({ gitDir, workTree: treeIn(directory), indexFile: indexIn(directory) });
}

/**
 * git rereads every file that is not older than the index. When we know that no file has been edited,
 * a later date on the index saves that, and any edit from now on still gets a newer time than git recorded.
 */
export function markIndexCurrent(directory: string): number {
  const now = readVolumeClock(directory);
  utimesSync(indexIn(directory), now / 1000, Math.floor(now) / 1000);
  return now;
}

function rulesOf({ sparse, repo }: Profile): CheckoutRules {
  return { sparse, hasOwnWorkers: repo.config.has("checkout.workers") };
}

/** Has git write a commit's files into an empty directory. */
export async function writeTree(
  profile: Profile,
  directory: string,
  commit: string,
  gitDir?: string,
): Promise<void> {
  if (profile.backend) await createTree(treeIn(directory), profile.backend);
  else mkdirSync(treeIn(directory));
  // This comes before the files, whose directories inherit the group bit.
  shareEntry(profile.repo.config, treeIn(directory));
  await writeCommitFiles(gitIn(profile, directory, gitDir), commit, rulesOf(profile));
}

/**
 * Takes an unused checkout to another commit by writing only the difference. Undefined, with nothing
 * changed, when that might not give the same files as a fresh checkout.
 */
export async function moveTree(
  profile: Profile,
  budget: Budget,
  directory: string,
  from: CheckoutEstimate,
  commit: string,
): Promise<CheckoutEstimate | undefined> {
  if (from.commit === commit) return from;
  const git = gitIn(profile, directory);
  const differences = await diffTrees(git, from.commit, commit);
  if (differences.some(({ after }) => isAttributesFile(after.path))) return undefined;
  const present = (side: "before" | "after"): Entry[] =>
    differences.map((difference) => difference[side]).filter(({ mode }) => mode !== ABSENT);
  const [removed, written] = [present("before"), present("after")];
  const [bytes, filtered] = await waitForAll([
    sizeOfEntries(profile, written),
    usesFilter(
      git,
      filtersOf(profile),
      written.map(({ path }) => path),
    ),
  ]);
  if (filtered) return undefined;
  await budget.check({ bytes, files: from.files });
  markIndexCurrent(directory);
  const [freed] = await waitForAll([
    sizeOfEntries(profile, removed),
    switchCommitFiles(git, from.commit, commit, rulesOf(profile)),
  ]);
  return {
    ...from,
    commit,
    bytes: from.bytes + bytes - freed,
    files: from.files + written.length - removed.length,
  };
}
