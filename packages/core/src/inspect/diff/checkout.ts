// The uncommitted work in a checkout on disk. Its index is only read.

import {
  ABSENT,
  diffIndex,
  type Entry,
  GITLINK,
  pathsOf,
  readEntries,
  readIndexFacts,
  staleEntries,
} from "../../git/entries.ts";
import type { Git } from "../../git/run.ts";
import { listChanged, listUntracked } from "../../git/status.ts";
import { type BytePath, childOf, parentOf } from "../../system/byte-path.ts";
import { waitForAll } from "../../system/tasks.ts";
import { TreeView } from "../../system/tree-view.ts";
import type { DiffScratch } from "./scratch.ts";
import { absentAt, type Change, chain, type Version } from "./side.ts";

/** A submodule or a nested repository that has a checkout. */
export interface Inner {
  path: BytePath;
  /** The directory below which it lies at `path`. */
  home: string;
  /** What the outer repository has there. It is absent for a nested repository that was never added. */
  recorded: Entry;
}

export interface Uncommitted {
  /** From HEAD to the files, without the submodules' and nested repositories' own commits and files. */
  files: Change[];
  staged: Change[];
  conflicts: ReadonlySet<BytePath>;
  inner: Inner[];
  /** The files and repositories that were there, and that a checkpoint does not hold. */
  notSaved?: BytePath[];
}

export interface Place {
  /** It is set to the repository, the checkout and the scratch. */
  git: Git;
  root: string;
  /** Where the checkout lies in the worktree: "" unless it is a submodule or a nested repository. */
  prefix: BytePath;
  /** Leaves out the untracked files that are no work, or that must not be shown. */
  keepVisible(untracked: BytePath[]): Promise<BytePath[]>;
}

/** A large file is not read, so git has to say whether one that was touched has changed at all. */
async function withoutTouchedOnly(git: Git, versions: Version[], stale: Entry[]): Promise<Version[]> {
  const touched = pathsOf(stale);
  const isInDoubt = ({ path, marks }: Version): boolean => marks?.omitted === "large" && touched.has(path);
  if (!versions.some(isInDoubt)) return versions;
  const changed = new Set(await listChanged(git));
  return versions.filter((version) => !isInDoubt(version) || changed.has(version.path));
}

/** `head` is the commit or the empty tree that the changes start from. */
export async function readCheckout(scratch: DiffScratch, place: Place, head: string): Promise<Uncommitted> {
  const { git, root, prefix } = place;
  const view = new TreeView(root);
  const roots = prefix ? [] : scratch.filter.roots;
  // A search for a path inside a nested repository would not find that repository.
  const topRoots = [...new Set(roots.map((path) => path.replace(/\/.*/s, "")))];
  const [staged, stale, facts, untracked] = await waitForAll([
    diffIndex(git, head, "invisible"),
    staleEntries(git, roots, (path) => !view.canEnter(parentOf(path))),
    readIndexFacts(git),
    listUntracked(git, topRoots).then(place.keepVisible),
  ]);
  const gitlinks = await readEntries(git, new Set(facts.gitlinks));
  const skipped = pathsOf(facts.skipWorktree);
  // git does not look at a file with one of these flags. Only skip-worktree makes its absence no deletion.
  const flagged = [
    ...facts.assumeUnchanged.filter(({ path }) => !skipped.has(path)),
    ...facts.skipWorktree.filter(({ path }) => view.stat(path)),
  ];
  const replaced = gitlinks.filter(({ path }) => !skipped.has(path) && !view.isDirectory(path));
  const suspects = [...[...stale, ...flagged].filter(({ mode }) => mode !== GITLINK), ...replaced];
  const tracked = new Map(suspects.map((entry) => [entry.path, entry]));
  const conflicts = pathsOf(facts.unmerged);

  const paths = new Set([
    ...tracked.keys(),
    ...conflicts,
    ...untracked.filter((path) => !path.endsWith("/")),
  ]);
  const wanted = [...paths].filter((path) => scratch.filter.wants(childOf(prefix, path)));
  const known = suspects.filter(({ mode }) => mode !== ABSENT);
  const versions = await scratch.readVersions(git, view, wanted, { tracked: known });
  const unstaged = (await withoutTouchedOnly(git, versions, stale)).map((after) => ({
    before: tracked.get(after.path) ?? absentAt(after.path),
    after,
  }));

  const nested = untracked.filter((path) => path.endsWith("/")).map((path) => absentAt(path.slice(0, -1)));
  const inner = [...gitlinks, ...nested]
    .filter(({ path }) => view.canEnter(path) && view.stat(childOf(path, ".git")))
    .map((recorded) => ({ path: recorded.path, home: root, recorded }));
  return { files: chain(staged, unstaged), staged, conflicts, inner };
}
