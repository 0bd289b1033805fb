// A diff compares two sides. A side is a commit and the changes on top of it, so that the cost of a comparison
// follows what changed, and not the size of the tree.

import { ABSENT, type Difference, diffTrees, type Entry } from "../../git/entries.ts";
import type { Git } from "../../git/run.ts";
import type { ChangedFile } from "../../protocol/diff.ts";
import type { BytePath } from "../../system/byte-path.ts";

export type Marks = Pick<ChangedFile, "indexOnly" | "conflicted" | "setAside" | "omitted">;

/** A path as one side has it. */
export interface Version extends Entry {
  marks?: Marks;
}

export interface Change {
  before: Version;
  after: Version;
  /** The submodule or nested repository that the path is in. */
  repository?: BytePath;
}

export interface Side {
  commit: string;
  changes: Change[];
}

/** A directory that became a submodule has files at the same paths in two repositories. */
export function keyOf(path: BytePath, repository: BytePath = ""): string {
  return `${repository}\0${path}`;
}

export function absentAt(path: BytePath): Version {
  return { path, mode: ABSENT, oid: "" };
}

export function withMarks(version: Version, marks: Marks): Version {
  return { ...version, marks: { ...version.marks, ...marks } };
}

function differs({ before, after }: Difference): boolean {
  return before.mode !== after.mode || (after.mode !== ABSENT && before.oid !== after.oid);
}

/** Joins steps that follow one another into one change for each path, and keeps those that come to nothing. */
export function chain(...steps: Change[][]): Change[] {
  const joined = new Map<string, Change>();
  for (const change of steps.flat()) {
    const key = keyOf(change.after.path, change.repository);
    joined.set(key, { ...change, before: joined.get(key)?.before ?? change.before });
  }
  return [...joined.values()];
}

export async function compareSides(git: Git, from: Side, to: Side): Promise<Change[]> {
  const undone = from.changes.map((change) => ({ ...change, before: change.after, after: change.before }));
  const between = from.commit === to.commit ? [] : await diffTrees(git, from.commit, to.commit);
  return chain(undone, between, to.changes).filter(differs);
}

/**
 * Joins the changes from HEAD to the index and from HEAD to the files. Where a file is as HEAD has it, its staged
 * version is work that would not show otherwise.
 */
export function withIndex(files: Change[], staged: Difference[], conflicts: ReadonlySet<BytePath>): Change[] {
  const changed = files.filter(differs);
  const paths = new Set(changed.map(({ after }) => after.path));
  const marked = (change: Change, marks: Marks): Change => ({
    ...change,
    after: withMarks(change.after, marks),
  });
  return [
    ...files
      .filter(({ after }) => paths.has(after.path) || conflicts.has(after.path))
      .map((change) => (conflicts.has(change.after.path) ? marked(change, { conflicted: true }) : change)),
    ...staged
      .filter(({ after }) => !paths.has(after.path) && !conflicts.has(after.path))
      .map((change) => marked(change, { indexOnly: true })),
  ];
}
