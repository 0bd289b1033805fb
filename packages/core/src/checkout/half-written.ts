import { rmSync } from "node:fs";
import type { Context } from "../context.ts";
import { indexIn, withTemporary } from "../directories.ts";
import {
  ABSENT,
  diffTrees,
  hashFiles,
  pathsOf,
  readIndexFacts,
  setFlag,
  writeEntries,
} from "../git/entries.ts";
import { writeMissingFiles } from "../git/read-tree.ts";
import type { Git } from "../git/run.ts";
import { TreeView } from "../system/tree-view.ts";
import { deleteEmptyParents } from "../system/trees.ts";

/**
 * Takes a checkout back to its HEAD, after a git was stopped while it wrote the files of the commit `to`. Only a
 * file that is missing, empty or exactly that of `to` is touched, so nobody's edit can be lost.
 */
export async function undoHalfWritten(ctx: Context, git: Git, tree: string, to: string): Promise<void> {
  const view = new TreeView(tree);
  const differences = await diffTrees(git, "HEAD", to);
  const incoming = differences.map(({ after }) => after).filter(({ mode }) => mode !== ABSENT);
  const files = [...pathsOf(incoming)].filter((path) => view.stat(path)?.isDirectory() === false);
  const hashed = await withTemporary(ctx, (directory) =>
    hashFiles(git.with({ indexFile: indexIn(directory) }), files, incoming, { store: false }),
  );
  const wanted = new Map(incoming.map(({ path, oid }) => [path, oid]));
  for (const { path, oid } of hashed) {
    if (oid !== wanted.get(path) && view.stat(path)?.size !== 0) continue;
    rmSync(view.at(path));
    deleteEmptyParents(view.root, path);
  }

  const after = new TreeView(tree);
  const undone = differences.map(({ before }) => before).filter(({ path }) => !after.stat(path));
  const skipped = pathsOf((await readIndexFacts(git)).skipWorktree);
  const tracked = [...pathsOf(undone.filter(({ mode }) => mode !== ABSENT))];
  await writeEntries(git, undone);
  // A sparse checkout has no files for these, and writing their entries has cleared the flag that says so.
  await setFlag(
    git,
    "skip-worktree",
    tracked.filter((path) => skipped.has(path)),
  );
  await writeMissingFiles(
    git,
    tracked.filter((path) => !skipped.has(path)),
  );
}
