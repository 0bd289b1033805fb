// The work that a snapshot keeps outside its commit: in the registry (files that only their owner may read), or set
// aside (large files and repositories). It lies among ignored files, and the snapshot does not say which are which:
// 1. Write the snapshot's ignore and attribute files into an empty directory.
// 2. Ask git there which of the paths are ignored.
// 3. Read the others: those in the registry from a copy in that directory, and the rest where they lie. A checkpoint
//    has only the names of the rest.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import type { Context } from "../../context.ts";
import { checkOutPaths, type Entry, readEntries } from "../../git/entries.ts";
import { matchIgnored } from "../../git/ignore.ts";
import type { Git } from "../../git/run.ts";
import type { SavedEntry } from "../../registry/saved.ts";
import {
  ancestorsOf,
  type BytePath,
  below,
  childOf,
  isWithin,
  nameOf,
  parentOf,
} from "../../system/byte-path.ts";
import { makeLink, typeInMode } from "../../system/symlinks.ts";
import { waitForAll } from "../../system/tasks.ts";
import { TreeView } from "../../system/tree-view.ts";
import type { Uncommitted } from "./checkout.ts";
import type { DiffScratch } from "./scratch.ts";
import { absentAt, type Version, withMarks } from "./side.ts";
import type { Saved } from "./snapshot.ts";

const RULE_FILES = [".gitignore", ".gitattributes"];

function writeCopy(root: string, { path, kind, mode }: SavedEntry, content: Buffer): void {
  mkdirSync(below(root, parentOf(path)), { recursive: true });
  if (kind === "link") makeLink(content, below(root, path), typeInMode(mode));
  else writeFileSync(below(root, path), content, { mode: 0o600 | (mode & 0o100) });
}

/** `git` is set to an index of the snapshot's commit, and to the empty directory `root`. */
export async function readOutside(
  { registry }: Context,
  scratch: DiffScratch,
  git: Git,
  root: string,
  { key, manifest, aside: homes }: Saved,
): Promise<Pick<Uncommitted, "files" | "inner" | "notSaved">> {
  const aside = new TreeView(homes?.tree ?? root);
  const [provisioned, unchanged] = [
    await registry.provisioned.read(key.worktreeId),
    new Set(manifest.unchangedAside),
  ];
  const isNotSaved = ({ kind }: SavedEntry): boolean => !homes && (kind === "aside" || kind === "cache");
  const kinds: SavedEntry["kind"][] = homes ? ["file", "link", "aside"] : ["file", "link", "aside", "cache"];
  const entries = [...registry.saved.entries(key, ...kinds)].filter(
    ({ location, kind, path }) => location === "tree" && (kind !== "aside" || !homes || aside.stat(path)),
  );
  const isDirectory = ({ kind, path }: SavedEntry): boolean => kind === "aside" && aside.isDirectory(path);
  const copy = (entry: SavedEntry): void =>
    writeCopy(
      root,
      entry,
      entry.kind === "aside"
        ? readFileSync(aside.at(entry.path))
        : Buffer.concat([...registry.saved.chunks(key, entry.number)]),
    );
  const candidates = entries.filter((entry) => {
    const { path } = entry;
    if (nameOf(path) === ".git" || unchanged.has(path) || isWithin(provisioned, path)) return false;
    if (isNotSaved(entry)) return scratch.filter.wantsWithin(path);
    if (!isDirectory(entry)) return scratch.filter.wants(path);
    return scratch.filter.wantsWithin(path) && aside.canEnter(path) && aside.stat(childOf(path, ".git"));
  });
  if (candidates.length === 0) return { files: [], inner: [] };

  const paths = candidates.map(({ path }) => path);
  const rulePaths = new Set(
    [...ancestorsOf(paths)].flatMap((at) => RULE_FILES.map((name) => childOf(at, name))),
  );
  const rules = await readEntries(git, rulePaths);
  await checkOutPaths(git.with({ indexFile: scratch.newPath() }), rules);
  // A rule file that is itself ignored is not in the commit.
  for (const entry of entries.filter(({ path }) => rulePaths.has(path)))
    if (entry.kind === "file" || (entry.kind === "aside" && aside.stat(entry.path)?.isFile())) copy(entry);
  // A rule that ends in a slash matches only a directory that is there. What a checkpoint lacks is mostly directories.
  for (const { path } of candidates.filter((entry) => isDirectory(entry) || isNotSaved(entry)))
    mkdirSync(below(root, path), { recursive: true });

  const [tracked, ignored] = await waitForAll([readEntries(git, new Set(paths)), matchIgnored(git, paths)]);
  const inCommit = new Map(tracked.map((entry) => [entry.path, entry]));
  const recordedAt = (path: BytePath): Entry => inCommit.get(path) ?? absentAt(path);
  // The commit has the right version of a file that is also in the registry, but not of one that was set aside.
  const visible = candidates.filter(({ path, kind }) =>
    inCommit.has(path) ? kind === "aside" : !ignored.has(path),
  );
  const work = visible.filter((entry) => !isNotSaved(entry));

  const inRegistry = work.filter(({ kind }) => kind !== "aside");
  for (const entry of inRegistry) copy(entry);
  const read = (view: TreeView, files: SavedEntry[]): Promise<Version[]> =>
    scratch.readVersions(
      git,
      view,
      files.map(({ path }) => path),
      { tracked, rules },
    );
  const [copied, moved] = await waitForAll([
    read(new TreeView(root), inRegistry),
    read(
      aside,
      work.filter((entry) => entry.kind === "aside" && !isDirectory(entry)),
    ),
  ]);
  const versions = [...copied, ...moved.map((version) => withMarks(version, { setAside: true }))];
  return {
    files: versions.map((after) => ({ before: recordedAt(after.path), after })),
    inner: work
      .filter(isDirectory)
      .map(({ path }) => ({ path, home: aside.root, recorded: recordedAt(path) })),
    notSaved: visible.filter(isNotSaved).map(({ path }) => path),
  };
}
