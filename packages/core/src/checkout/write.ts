import { mkdirSync, rmdirSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { createTree } from "@openclaw/worktrees-native-clone";
import { indexIn, treeIn } from "../directories.ts";
import { isAttributesFile, usesFilter } from "../git/attributes.ts";
import {
  ABSENT,
  type Difference,
  deletionsFirst,
  diffTrees,
  type Entry,
  GITLINK,
  listPresent,
  pathsOf,
  writeEntries,
} from "../git/entries.ts";
import { hasLfsConfig, LFS_CONFIG_FILE } from "../git/lfs.ts";
import {
  type CheckoutRules,
  readIntoIndex,
  switchCommitFiles,
  writeCommitFiles,
  writeIndexedFiles,
} from "../git/read-tree.ts";
import type { Git } from "../git/run.ts";
import { shareEntry } from "../git/sharing.ts";
import { makeUnlistedGitDir } from "../git/sparse.ts";
import type { Ahead, Contents } from "../registry/pools.ts";
import { ancestorsOf, type BytePath, below, isWithin } from "../system/byte-path.ts";
import { exists, succeeds } from "../system/files.ts";
import { waitForAll } from "../system/tasks.ts";
import { deleteEmptyParents } from "../system/trees.ts";
import { readVolumeClock } from "../system/volume-clock.ts";
import { yielder } from "../system/yield.ts";
import type { Job } from "./checkout.ts";
import { sizeOfEntries } from "./estimate.ts";
import { postdateIndex } from "./index-file.ts";
import { filtersAt, type Profile, settingsOf } from "./profile.ts";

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

/**
 * The same for a git that is about to write the index anew. It would read all the files of the current second, which
 * may be the whole tree, so this date is later still.
 */
function vouchForFiles(directory: string): void {
  postdateIndex(indexIn(directory), readVolumeClock(directory));
}

function rulesOf({ sparse, repo }: Profile): CheckoutRules {
  return { sparse, hasOwnWorkers: repo.config.has("checkout.workers") };
}

/**
 * A spare has no registration yet, so git writes its files from the source's git directory. That will not do for
 * sparse patterns, which git reads from there. Nor will it for a commit without an `.lfsconfig`, where Git LFS would
 * use that of the source's HEAD. Such a tree gets a git directory of its own. An `includeIf` may not hold in that
 * one, so the settings that shape files are passed along.
 */
async function gitToWrite({ profile, directory }: Job, commit: string): Promise<Git> {
  const { sparse, repo } = profile;
  const needsOwnGitDir =
    sparse || (exists(join(repo.sourceRoot, LFS_CONFIG_FILE)) && !(await hasLfsConfig(repo.git, commit)));
  if (!needsOwnGitDir) return gitIn(profile, directory);
  const gitDir = makeUnlistedGitDir(repo, join(directory, "git"), sparse);
  return gitIn(profile, directory, gitDir).with({ config: settingsOf(repo).map((pair) => pair.join("=")) });
}

/** Makes the empty top of a tree. It gets its mode first, since the directories in it inherit the group bit. */
export async function makeTreeRoot({ profile, directory }: Job): Promise<void> {
  if (profile.backend) await createTree(treeIn(directory), profile.backend);
  else mkdirSync(treeIn(directory));
  shareEntry(profile.repo.config, treeIn(directory));
}

/** Has git write a commit's files into an empty directory. `gitDir` is the worktree's own, if it has one yet. */
export async function writeTree(job: Job, commit: string, gitDir?: string): Promise<void> {
  const { profile, directory } = job;
  await makeTreeRoot(job);
  const git = gitDir ? gitIn(profile, directory, gitDir) : await gitToWrite(job, commit);
  // Git LFS starts before its settings are among the files. It then looks in the index, and last in HEAD.
  if (!gitDir && (await hasLfsConfig(git, commit))) await readIntoIndex(git, commit);
  await writeCommitFiles(git, commit, rulesOf(profile));
}

/** Has git write the files that a tree of this commit lacks, as its index has them. */
export async function writePaths(job: Job, commit: string, paths: BytePath[]): Promise<void> {
  if (paths.length === 0) return;
  vouchForFiles(job.directory);
  await writeIndexedFiles(await gitToWrite(job, commit), paths, rulesOf(job.profile));
}

/** Whether git would write in, or in place of, a directory that was copied ahead or made to hold one. */
function overlaps({ paths, parents }: Ahead, written: Entry[]): boolean {
  const [made, above] = [new Set([...paths, ...parents]), ancestorsOf(paths)];
  return written.some(({ path }) => isWithin(made, path) || above.has(path));
}

/**
 * This is quicker than `git read-tree`, which walks both commits whole. But that one also follows sparse
 * patterns, and renews the index's record of its trees, so the background keeps to it. No file is touched before `ready`.
 */
async function applyDifferences(
  job: Job,
  commit: string,
  differences: Difference[],
  ready: Promise<unknown>,
): Promise<void> {
  const [tree, entries] = [treeIn(job.directory), deletionsFirst(differences.map(({ after }) => after))];
  await waitForAll([ready, writeEntries(gitIn(job.profile, job.directory), entries)]);
  const yieldIfDue = yielder();
  for (const { before } of differences.filter(({ after }) => after.mode === ABSENT)) {
    const { path, mode } = before;
    // A submodule's directory stays if something was copied into it, as git would leave it.
    if (mode === GITLINK) succeeds(() => rmdirSync(below(tree, path)));
    else rmSync(below(tree, path), { force: true });
    deleteEmptyParents(tree, path);
    await yieldIfDue();
  }
  await writePaths(job, commit, [...listPresent(entries)]);
}

/**
 * Takes an unused checkout to another commit by writing only the difference. Undefined, with nothing
 * changed, when that might not give the same files as a fresh checkout.
 */
export async function moveTree(job: Job, from: Contents, commit: string): Promise<Contents | undefined> {
  if (from.commit === commit) return from;
  const { profile, budget, directory } = job;
  const git = gitIn(profile, directory);
  const differences = await diffTrees(git, from.commit, commit);
  if (differences.some(({ after }) => isAttributesFile(after.path) || after.path === LFS_CONFIG_FILE))
    return undefined;
  const present = (side: "before" | "after"): Entry[] =>
    differences.map((difference) => difference[side]).filter(({ mode }) => mode !== ABSENT);
  const [removed, written] = [present("before"), present("after")];
  if (from.ahead && overlaps(from.ahead, written)) return undefined;
  if (await usesFilter(git, await filtersAt(profile, commit), [...pathsOf(written)])) return undefined;
  const admitting = sizeOfEntries(profile, written).then(async (bytes) => {
    await budget.check({ bytes, files: from.files });
    return bytes;
  });
  async function switchFiles(): Promise<void> {
    vouchForFiles(directory);
    if (job.isAwaited && !profile.sparse) return applyDifferences(job, commit, differences, admitting);
    await admitting;
    await switchCommitFiles(await gitToWrite(job, commit), from.commit, commit, rulesOf(profile));
  }
  const [bytes, , freed] = await waitForAll([
    admitting,
    switchFiles(),
    admitting.then(() => sizeOfEntries(profile, removed)),
  ]);
  return {
    ...from,
    commit,
    bytes: from.bytes + bytes - freed,
    files: from.files + written.length - removed.length,
  };
}
