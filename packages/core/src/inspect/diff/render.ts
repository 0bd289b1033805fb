import { ABSENT } from "../../git/entries.ts";
import { commitDifferences, type FileStat, readFileStats, readPatch } from "../../git/patch.ts";
import type { Git } from "../../git/run.ts";
import type { ChangedFile, WorktreeDiff } from "../../protocol/diff.ts";
import { toText } from "../../system/byte-path.ts";
import { waitForAll } from "../../system/tasks.ts";
import { type Change, keyOf, type Marks } from "./side.ts";

export interface Form {
  patch: boolean;
  maxBytes: number;
  exact: boolean;
  /** The keys of the paths that commits change, and of those that uncommitted work changes. */
  committed: ReadonlySet<string>;
  uncommitted: ReadonlySet<string>;
}

function omissionOf({ before, after }: Change): Marks["omitted"] {
  return after.marks?.omitted ?? before.marks?.omitted;
}

/**
 * Each repository is a group, since no tree can hold a submodule and its files. So are the files that were not read,
 * whose stand-ins must stay out of a binary patch.
 */
function group(changes: Change[]): Change[][] {
  const groups = new Map<string, Change[]>();
  for (const change of changes) {
    const key = keyOf(omissionOf(change) ? "omitted" : "", change.repository);
    if (!groups.get(key)?.push(change)) groups.set(key, [change]);
  }
  return [...groups.keys()].sort().map((key) => groups.get(key) ?? []);
}

function changeOf({ oldPath, path, oldMode, mode }: FileStat): ChangedFile["change"] {
  if (oldPath !== path) return "renamed";
  if (oldMode === ABSENT) return "added";
  return mode === ABSENT ? "deleted" : "modified";
}

function toFile(stat: FileStat, change: Change, form: Form): ChangedFile {
  const { oldPath, path, oldMode, mode, additions, deletions, binary } = stat;
  const [keys, omitted] = [[oldPath, path].map((one) => keyOf(one, change.repository)), omissionOf(change)];
  return {
    path: toText(path),
    additions,
    deletions,
    binary,
    change: changeOf(stat),
    ...(oldPath !== path && { oldPath: toText(oldPath) }),
    ...(oldMode !== ABSENT && { oldMode }),
    ...(mode !== ABSENT && { mode }),
    committed: keys.some((key) => form.committed.has(key)),
    uncommitted: keys.some((key) => form.uncommitted.has(key)),
    ...(change.repository && { repository: toText(change.repository) }),
    ...change.after.marks,
    ...(omitted && { omitted }),
  };
}

/** The files are in the order of the patch. */
export async function render(
  git: Git,
  changes: Change[],
  form: Form,
): Promise<Pick<WorktreeDiff, "files" | "patch" | "truncated">> {
  const [files, parts] = [[] as ChangedFile[], [] as Buffer[]];
  let room = form.maxBytes;
  for (const members of group(changes)) {
    const commit = await commitDifferences(git, members);
    const binary = form.exact && !members.some(omissionOf);
    const [stats, part] = await waitForAll([
      readFileStats(git, commit),
      form.patch && room >= 0 ? readPatch(git, commit, room, binary) : Buffer.alloc(0),
    ]);
    const byPath = new Map(members.map((change) => [change.after.path, change]));
    for (const stat of stats) files.push(toFile(stat, byPath.get(stat.path) as Change, form));
    parts.push(part);
    room -= part.length;
  }
  const patch = Buffer.concat(parts).toString(form.exact ? "latin1" : "utf8", 0, form.maxBytes);
  return { files, patch, truncated: room < 0 };
}

/** How many files `render` would list, to which a rename is one. */
export async function countFiles(git: Git, changes: Change[]): Promise<number> {
  let count = 0;
  for (const members of group(changes)) {
    const mayHaveRename =
      members.some(({ before }) => before.mode === ABSENT) &&
      members.some(({ after }) => after.mode === ABSENT);
    count += (mayHaveRename ? await readFileStats(git, await commitDifferences(git, members)) : members)
      .length;
  }
  return count;
}
