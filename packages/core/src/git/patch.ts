// Turning a list of differences into git's own patch and line counts. The two versions of each path are written as
// two small trees, so that git finds renames as it would between whole ones, and no path is ever an argument.

import type { BytePath } from "../system/byte-path.ts";
import { ABSENT, type Difference, type Entry } from "./entries.ts";
import { PREVIOUS, writeCommits } from "./objects.ts";
import type { Git } from "./run.ts";

/** The user's own settings must neither start a program nor hide a change. */
const DIFF = [
  ...["diff-tree", "-r", "--no-commit-id", "--find-renames"],
  ...["--no-ext-diff", "--no-textconv", "--ignore-submodules=none"],
];
const CONFIG = ["core.bigFileThreshold=16m", "core.quotePath=false"];

/** Writes a commit whose change is these differences. `git` must be set to an object directory of ours. */
export function commitDifferences(git: Git, differences: readonly Difference[]): Promise<string> {
  const present = (side: keyof Difference): Entry[] =>
    differences.map((difference) => difference[side]).filter(({ mode }) => mode !== ABSENT);
  return writeCommits(git, 0, [
    { message: "before", parents: [], changes: present("before") },
    { message: "after", parents: [PREVIOUS], changes: present("after"), fromEmptyTree: true },
  ]);
}

export interface FileStat {
  oldPath: BytePath;
  path: BytePath;
  oldMode: string;
  mode: string;
  additions: number;
  deletions: number;
  binary: boolean;
}

/** The files that a commit changes, in the order of its patch. */
export async function readFileStats(git: Git, commit: string): Promise<FileStat[]> {
  const fields = await git.fields([...DIFF, "--raw", "--numstat", "-z", commit, "--"], { config: CONFIG });
  let at = 0;
  const next = (): string => fields[at++] ?? "";
  // First comes a header and a path for each file, and then its counts. A rename has two paths in both.
  const headers: Pick<FileStat, "oldPath" | "path" | "oldMode" | "mode">[] = [];
  while (fields[at]?.startsWith(":")) {
    const [oldMode = "", mode = "", , , status = ""] = next().slice(1).split(" ");
    const oldPath = next();
    headers.push({ oldPath, path: status.startsWith("R") ? next() : oldPath, oldMode, mode });
  }
  return headers.map((header) => {
    const [added, deleted] = next().split("\t");
    if (header.oldPath !== header.path) at += 2;
    return {
      ...header,
      additions: Number(added) || 0,
      deletions: Number(deleted) || 0,
      binary: added === "-",
    };
  });
}

/** How many of the files that differ between two commits git takes to be renamed. */
export async function countRenames(git: Git, from: string, to: string): Promise<number> {
  const args = [...DIFF, "--diff-filter=R", "--name-only", "-z", from, to, "--"];
  return (await git.fields(args, { config: CONFIG })).length;
}

/** Reads a commit's patch, and keeps one byte more than `maxBytes` so that the caller can tell that it was cut. */
export async function readPatch(
  git: Git,
  commit: string,
  maxBytes: number,
  binary: boolean,
): Promise<Buffer> {
  const parts: Buffer[] = [];
  let room = maxBytes + 1;
  const onData = (data: Buffer): void => {
    if (room > 0) parts.push(data.subarray(0, room));
    room -= data.length;
  };
  await git.run([...DIFF, binary ? "--binary" : "--patch", commit, "--"], { config: CONFIG, onData });
  return Buffer.concat(parts);
}

/** Writes a blob, which `git` must be set to put in an object directory of ours. */
export function writeBlob(git: Git, content: string): Promise<string> {
  return git.text(["hash-object", "-w", "--no-filters", "--stdin"], { input: content });
}

/** Writes the merge of two commits, with conflict markers where they disagree, in an object directory of ours. */
export async function writeMerge(git: Git, first: string, second: string): Promise<string> {
  const args = ["merge-tree", "--write-tree", "--allow-unrelated-histories", first, second];
  const [oid = ""] = await git.lines(args, { accept: [1] });
  const root = { path: "", mode: "040000", oid };
  return writeCommits(git, 0, [{ message: "merge", parents: [first, second], changes: [root] }]);
}
