import { ABSENT, deletionsFirst, type Entry, GITLINK, pathsOf } from "../git/entries.ts";
import { type CommitPlan, PREVIOUS } from "../git/objects.ts";
import { countRenames } from "../git/patch.ts";
import type { Git } from "../git/run.ts";
import { ancestorsOf, type BytePath, isWithin } from "../system/byte-path.ts";
import { HAS_MODES } from "../system/platform.ts";
import type { Examination } from "./examine.ts";
import { withFate } from "./inventory.ts";

/** Staged versions that have a content. */
function stagedVersions({ index }: Examination): Entry[] {
  const intents = pathsOf(index.intentToAdd);
  return index.staged
    .map(({ after }) => after)
    .filter(({ mode, path }) => mode !== ABSENT && !intents.has(path));
}

/**
 * The changes from HEAD to the files as they are. A tracked file that is saved outside git stays as the index has
 * it.
 */
function workingChanges(examination: Examination, hashed: Entry[]): Entry[] {
  const { index, inventory, suspects } = examination;
  const [skipped, gitlinks] = [pathsOf(index.skipWorktree), new Set(index.gitlinks)];
  const unstaged = pathsOf(index.staged.map(({ after }) => after).filter(({ mode }) => mode === ABSENT));
  const aside = new Set(withFate(inventory, "aside").map(({ path }) => path));
  const gone = new Set(withFate(inventory, "absent").map(({ path }) => path));

  const isGone = (path: BytePath): boolean => {
    if (skipped.has(path)) return false;
    if (gitlinks.has(path)) return isWithin(gone, path);
    const { fate, type } = inventory.items.get(path) ?? {};
    if (type === "directory") return true;
    return fate !== "keep" && fate !== "commit" && !isWithin(aside, path);
  };
  const deletions = [...unstaged, ...suspects.filter(isGone)].map((path) => ({
    path,
    mode: ABSENT,
    oid: "",
  }));
  const deleted = pathsOf(deletions);
  return [...deletions, ...stagedVersions(examination).filter(({ path }) => !deleted.has(path)), ...hashed];
}

/** How many files differ between HEAD and the snapshot commit, if a rename is one. `git` can read that commit. */
export async function countChangedFiles(
  git: Git,
  examination: Examination,
  hashed: Entry[],
  commit: string,
): Promise<number> {
  const versionsOf = (entries: Entry[]): Map<BytePath, string> =>
    new Map(entries.map(({ path, mode, oid }) => [path, mode === ABSENT ? "" : mode + oid]));
  const { head, known, index } = examination;
  const inHead = versionsOf([...known, ...index.staged.map(({ before }) => before)]);
  const changed = [...versionsOf(workingChanges(examination, hashed))].filter(
    ([path, version]) => version !== (inHead.get(path) ?? ""),
  );
  const mayHaveRename =
    changed.some(([, version]) => !version) && changed.some(([path]) => !inHead.get(path));
  return changed.length - (mayHaveRename && head.commit ? await countRenames(git, head.commit, commit) : 0);
}

function inFolder(name: string, entries: Entry[]): Entry[] {
  return entries.map((entry) => ({
    ...entry,
    path: `${name}${entry.stage ? `-${entry.stage}` : ""}/${entry.path}`,
  }));
}

/** A commit that exists only to keep objects from being pruned. Undefined when HEAD keeps them all. */
function pinCommit(examination: Examination): CommitPlan | undefined {
  const { head, base, branch, index, privateState } = examination;
  const commits = privateState.objects.filter(({ type }) => type === "commit").map(({ oid }) => oid);
  const parents = [...new Set([base.commit, branch.tip ?? base.commit, ...commits])].filter(
    (oid) => oid !== head.commit,
  );
  const changes = [
    ...inFolder("staged", stagedVersions(examination)),
    ...inFolder("stage", index.unmerged),
    ...inFolder("resolved", index.resolved),
    ...privateState.objects
      .filter(({ type }) => type === "tree" || type === "blob")
      .map(({ oid, type }) => ({ oid, mode: type === "tree" ? "040000" : "100644", path: `objects/${oid}` })),
  ];
  if (parents.length + changes.length === 0) return undefined;
  return {
    message: "OpenClaw worktree snapshot: staged files and other tips",
    parents,
    changes,
    fromEmptyTree: true,
  };
}

/** The snapshot commit, after the pin commit that is its second parent when there is one. */
export function planCommits(examination: Examination, hashed: Entry[], reason: string): CommitPlan[] {
  const { head, base } = examination;
  const pins = pinCommit(examination);
  const snapshot = {
    message: `OpenClaw worktree snapshot: ${reason}`,
    parents: [head.commit ?? base.commit, ...(pins ? [PREVIOUS] : [])],
    changes: workingChanges(examination, hashed),
    fromEmptyTree: !head.commit,
  };
  return pins ? [pins, snapshot] : [snapshot];
}

/**
 * Entries of files that were written but that git finds unchanged, as when only their line ends differ.
 * Setting them again makes git forget the pristine size, from which alone it would call them modified.
 */
export function planRefresh({ touched }: Examination, hashed: Entry[]): Entry[] {
  const oids = new Map(hashed.map(({ path, oid }) => [path, oid]));
  return touched.filter(({ path, oid }) => oids.get(path) === oid);
}

/**
 * The entries that unstage each staged path again. A path stays staged if the index holds something that its file
 * does not, since unstaging would lose that.
 */
export function planUnstage(
  examination: Examination,
  hashed: Entry[],
  matchesIgnoreRule: ReadonlySet<BytePath>,
): Entry[] {
  const { index, inventory, privateState } = examination;
  if (privateState.operation || index.unmerged.length > 0) return [];
  const files = new Map(hashed.map((entry) => [entry.path, entry]));
  const intents = pathsOf(index.intentToAdd);
  const flagged = pathsOf([...index.assumeUnchanged, ...index.skipWorktree]);

  const staying = new Set<BytePath>();
  for (const { before, after } of index.staged) {
    const { path, mode, oid } = after;
    // git refuses to work on a submodule that the index and `.gitmodules` disagree about.
    if (before.mode === GITLINK || mode === GITLINK) staying.add(path).add(".gitmodules");
    const file = files.get(path);
    const onlyInIndex =
      mode === ABSENT
        ? isWithin(inventory.ignored, path)
        : matchesIgnoreRule.has(path) || (!intents.has(path) && (file?.oid !== oid || file.mode !== mode));
    const hasNewMode = mode !== ABSENT && mode !== (before.mode === ABSENT ? "100644" : before.mode);
    if (onlyInIndex || flagged.has(path) || (hasNewMode && !HAS_MODES)) staying.add(path);
  }
  // Putting back a file evicts the entries of a directory of the same name, and the other way round.
  const above = ancestorsOf(staying);
  return deletionsFirst(
    index.staged
      .map(({ before }) => before)
      .filter(({ path }) => !isWithin(staying, path) && !above.has(path)),
  );
}
