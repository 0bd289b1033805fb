import { createHash, type Hash } from "node:crypto";
import { type BytePath, nulTerminated } from "../system/byte-path.ts";
import { narrowTo } from "./ignore.ts";
import type { Git, RunOptions } from "./run.ts";
import { type Excuse, requireAllExamined } from "./unexamined.ts";

export const GITLINK = "160000";
export const SYMLINK = "120000";
/** The mode of a path that is not there. */
export const ABSENT = "000000";

/** A path in a tree or an index. */
export interface Entry {
  path: BytePath;
  mode: string;
  oid: string;
  /** 1 to 3 for the sides of a conflict. */
  stage?: number;
}

export interface Difference {
  before: Entry;
  after: Entry;
}

export interface IndexFacts {
  unmerged: Entry[];
  /** The sides of conflicts that have been resolved, from which `git checkout --merge` brings one back. */
  resolved: Entry[];
  gitlinks: BytePath[];
  assumeUnchanged: Entry[];
  skipWorktree: Entry[];
}

/** Without this, git rewrites skip-worktree flags in a sparse checkout as it reads the index. */
export const FLAGS_AS_STORED = ["core.sparseCheckout=false"];

/** The same git on another index, whose flags and letter case it takes exactly as they are stored. */
export function withExactIndex(git: Git, indexFile: string): Git {
  return git.with({ indexFile, config: [...FLAGS_AS_STORED, "core.ignorecase=false"] });
}

/** Starts a SHA-1 or a SHA-256 hash, whichever made the object name `sample`. */
export function hashLike(sample: string): Hash {
  return createHash(sample.length === 64 ? "sha256" : "sha1");
}

/** Starts the hash that names an object. */
export function objectHash(sample: string, type: "blob" | "tree", size: number): Hash {
  return hashLike(sample).update(`${type} ${size}\0`);
}

export function emptyObject(sample: string, type: "blob" | "tree"): string {
  return objectHash(sample, type, 0).digest("hex");
}

export function pathsOf(entries: readonly Entry[]): Set<BytePath> {
  return new Set(entries.map(({ path }) => path));
}

/** The paths that are there once these entries have been set in order. */
export function listPresent(entries: readonly Entry[]): Set<BytePath> {
  const paths = new Set<BytePath>();
  for (const { path, mode } of entries) mode === ABSENT ? paths.delete(path) : paths.add(path);
  return paths;
}

/** Entries that delete the same paths. */
export function absent(entries: readonly Entry[]): Entry[] {
  return entries.map(({ path, oid }) => ({ path, oid, mode: ABSENT }));
}

export function deletionsFirst(entries: Entry[]): Entry[] {
  return [...entries.filter(({ mode }) => mode === ABSENT), ...entries.filter(({ mode }) => mode !== ABSENT)];
}

const RAW_DIFF = ["--raw", "-z", "--no-renames", "--ignore-submodules=none"];

async function rawDiff(
  git: Git,
  command: string,
  args: string[],
  { roots = [], onStderr }: { roots?: readonly BytePath[] } & Pick<RunOptions, "onStderr"> = {},
): Promise<Difference[]> {
  const differences: Difference[] = [];
  let header: string | undefined;
  const visit = (field: BytePath): void => {
    if (header === undefined) {
      header = field;
      return;
    }
    const [oldMode = "", mode = "", oldOid = "", oid = ""] = header.slice(1).split(" ");
    differences.push({
      before: { path: field, mode: oldMode, oid: oldOid },
      after: { path: field, mode, oid },
    });
    header = undefined;
  };
  const [separator = "--", ...pathspecs] = narrowTo(roots);
  await git.eachField([command, ...RAW_DIFF, ...args, separator, ...pathspecs], visit, {
    config: FLAGS_AS_STORED,
    onStderr,
  });
  return differences;
}

export function diffTrees(git: Git, from: string, to: string): Promise<Difference[]> {
  return rawDiff(git, "diff-tree", ["-r", from, to]);
}

/** Visits the paths that differ between each of many pairs of commits, with the number of the pair. */
export async function diffEach(
  git: Git,
  pairs: (readonly [from: string, to: string])[],
  visit: (pair: number, path: BytePath) => void,
): Promise<void> {
  if (pairs.length === 0) return;
  let [pair, isPath] = [-1, false];
  // A commit's name opens each pair; then come a header, which starts with a colon, and a path, in turn.
  const onField = (field: BytePath): void => {
    if (isPath) visit(pair, field);
    else if (!field.startsWith(":")) pair++;
    isPath = !isPath && field.startsWith(":");
  };
  const input = pairs.map(([from, to]) => `${to} ${from}\n`).join("");
  await git.eachField(["diff-tree", "--stdin", "--always", "-r", ...RAW_DIFF], onField, { input });
}

/** The differences from a commit to the index. A conflicted path shows as absent. */
export function diffIndex(
  git: Git,
  from: string,
  intents: "visible" | "invisible" = "visible",
): Promise<Difference[]> {
  return rawDiff(git, "diff-index", ["--cached", `--ita-${intents}-in-index`, from]);
}

/**
 * The entries of the index whose files no longer have the times, size or inode on record. With `roots`, the answer may be
 * narrowed to what lies at or below them. It fails if git could not examine a file, unless that one `isExcused`.
 */
export async function staleEntries(
  git: Git,
  roots: readonly BytePath[] = [],
  isExcused: Excuse = () => false,
): Promise<Entry[]> {
  let stderr = "";
  const onStderr = (text: string): void => {
    stderr += text;
  };
  const differences = await rawDiff(git, "diff-files", ["--ignore-submodules=all"], { roots, onStderr });
  await requireAllExamined(git, stderr, isExcused);
  return differences.map(({ before }) => before);
}

/** Parses `<mode> <oid> <stage>\t<path>`. */
function parseStaged(line: string): Entry {
  const tab = line.indexOf("\t");
  const [mode = "", oid = "", stage] = line.slice(0, tab).split(" ");
  return { path: line.slice(tab + 1), mode, oid, ...(stage !== "0" && { stage: Number(stage) }) };
}

/** What the index has at these very paths. */
export async function readEntries(git: Git, paths: ReadonlySet<BytePath>): Promise<Entry[]> {
  const entries: Entry[] = [];
  const visit = (field: BytePath): void => {
    if (paths.has(field.slice(field.indexOf("\t") + 1))) entries.push(parseStaged(field));
  };
  if (paths.size > 0)
    await git.eachField(["ls-files", "-z", "--stage", ...narrowTo([...paths])], visit, {
      config: FLAGS_AS_STORED,
    });
  return entries;
}

export function noIndexFacts(): IndexFacts {
  return { unmerged: [], resolved: [], gitlinks: [], assumeUnchanged: [], skipWorktree: [] };
}

/** Reads the index entries that are out of the ordinary: conflicts, submodules and flagged files. */
export async function readIndexFacts(git: Git): Promise<IndexFacts> {
  const facts = noIndexFacts();
  const visit = (field: BytePath): void => {
    if (field.startsWith("H 1") && field[3] !== "6") return;
    const [tag, entry] = [field.charAt(0), parseStaged(field.slice(2))];
    if (entry.mode === GITLINK && tag !== "U") facts.gitlinks.push(entry.path);
    if (entry.stage) (tag === "U" ? facts.resolved : facts.unmerged).push(entry);
    if (tag === "h" || tag === "s") facts.assumeUnchanged.push(entry);
    if (tag === "S" || tag === "s") facts.skipWorktree.push(entry);
  };
  await git.eachField(["ls-files", "-z", "--stage", "--resolve-undo", "-v"], visit, {
    config: FLAGS_AS_STORED,
  });
  return facts;
}

/** Sets index entries in order; an absent one deletes every stage of its path. */
export async function writeEntries(git: Git, entries: readonly Entry[]): Promise<void> {
  if (entries.length === 0) return;
  const input = nulTerminated(
    entries.map(({ mode, oid, stage, path }) => `${mode} ${oid} ${stage ?? 0}\t${path}`),
  );
  await git.run(["update-index", "-z", "--index-info"], { input, config: FLAGS_AS_STORED });
}

export async function setFlag(
  git: Git,
  flag: "skip-worktree" | "no-skip-worktree" | "assume-unchanged",
  paths: readonly BytePath[],
): Promise<void> {
  if (paths.length === 0) return;
  await git.run(["update-index", `--${flag}`, "-z", "--stdin"], {
    input: nulTerminated(paths),
    config: FLAGS_AS_STORED,
  });
}

/**
 * Gives each file the entry that `git add` would, through the empty index that `git` is set to. A path that git
 * will not hold, or that is gone, is left out. Unless `store` is false, the blobs are written too, neither compressed nor synced, for
 * the caller to pack. `tracked` is what the real index has: git takes from it whether to convert line ends, and the
 * modes that a volume cannot hold.
 */
export async function hashFiles(
  git: Git,
  paths: readonly BytePath[],
  tracked: readonly Entry[],
  { store = true } = {},
): Promise<Entry[]> {
  if (paths.length === 0) return [];
  const wanted = new Set(paths);
  await writeEntries(
    git,
    tracked.filter(({ path }) => wanted.has(path)),
  );
  await git.run(
    ["update-index", "--add", "--remove", "--replace", ...(store ? [] : ["--info-only"]), "-z", "--stdin"],
    {
      input: nulTerminated(paths),
      config: [...FLAGS_AS_STORED, "core.safecrlf=false", "core.fsync=none", "core.looseCompression=0"],
    },
  );
  return (await git.fields(["ls-files", "-z", "--stage"], { config: FLAGS_AS_STORED })).map(parseStaged);
}

/** Writes these entries' files over whatever is in their place, through the empty index that `git` is set to. */
export async function checkOutPaths(git: Git, entries: readonly Entry[]): Promise<void> {
  if (entries.length === 0) return;
  await writeEntries(git, entries);
  await git.run(["checkout-index", "--all", "--force"], { config: FLAGS_AS_STORED });
}

/** Marks paths as `git add --intent-to-add` does. Each must be in the work tree that `git` is set to. */
export async function addIntents(git: Git, paths: readonly BytePath[]): Promise<void> {
  const args = ["add", "--intent-to-add", "--force", "--pathspec-from-file=-", "--pathspec-file-nul"];
  await git.run(args, {
    input: nulTerminated(paths.map((path) => `:(literal)${path}`)),
    config: FLAGS_AS_STORED,
  });
}

/** Compares each entry with its file, and records the times of those that are equal. */
export async function refreshIndex(git: Git): Promise<void> {
  const args = ["update-index", "-q", "--unmerged", "--ignore-submodules", "--refresh"];
  await git.run(args, { accept: [1], config: FLAGS_AS_STORED });
}
