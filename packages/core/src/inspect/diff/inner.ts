// The work in submodules and nested repositories. The outer repository sees only the commit that each is at. We also
// show their files, at their paths in the worktree: from the last commit that exists elsewhere to what is on disk.

import { realpathSync } from "node:fs";
import { basename, join, sep } from "node:path";
import type { Context } from "../../context.ts";
import { hasCode } from "../../errors.ts";
import { REMOTE_BRANCHES } from "../../git/commits.ts";
import { diffTrees, emptyObject, GITLINK } from "../../git/entries.ts";
import { readHistory } from "../../git/history.ts";
import { splitIgnored } from "../../git/ignore.ts";
import { readObjectAt, readObjectStore } from "../../git/objects.ts";
import { readHead } from "../../git/refs.ts";
import { claimedGitDir } from "../../git/registration.ts";
import type { Git } from "../../git/run.ts";
import { withoutCommands } from "../../git/untrusted.ts";
import type { Row } from "../../registry/records.ts";
import { type BytePath, childOf, toBytes, toText } from "../../system/byte-path.ts";
import { exists } from "../../system/files.ts";
import { isBelow } from "../../system/paths.ts";
import { onAllCores, waitForAll } from "../../system/tasks.ts";
import { TreeView } from "../../system/tree-view.ts";
import { type Inner, type Place, readCheckout, type Uncommitted } from "./checkout.ts";
import { findEdges } from "./own-commits.ts";
import type { DiffScratch } from "./scratch.ts";
import { type Change, chain, type Version, withIndex } from "./side.ts";

const MAX_DEPTH = 8;

/** A repository whose inner repositories are to be read. */
export interface Outer extends Omit<Place, "root"> {
  /** The commit where its work begins, and its HEAD. */
  base: string;
  head: string;
  depth: number;
}

export interface Reader {
  ctx: Context;
  scratch: DiffScratch;
  row: Row;
  /** Where the worktree's git directory is now, with the submodules' repositories in it. */
  gitHome: string;
}

/** Work whose repository is the outer one has no `repository`, and is all in `uncommitted`. */
export interface Layers {
  committed: Change[];
  uncommitted: Change[];
}

/** Anything in the checkout can write a `.git` file, so one that leads to some unrelated repository is not followed. */
function findGitDir({ row, gitHome }: Reader, root: string, home: string): string | undefined {
  const claimed = claimedGitDir(root) ?? join(root, ".git");
  const [, submodule] = claimed.split(`${sep}${basename(row.gitDir)}${sep}modules${sep}`);
  const gitDir = submodule ? join(gitHome, "modules", submodule) : claimed;
  if (!exists(join(gitDir, "HEAD"))) return undefined;
  const real = realpathSync(gitDir);
  const isOurs = [home, gitHome, row.commonDir].some(
    (top) => exists(top) && isBelow(realpathSync(top), real),
  );
  return isOurs ? gitDir : undefined;
}

/** Undefined for a repository that we cannot or must not read. */
async function open(reader: Reader, { path, home }: Inner, top: string): Promise<Place["git"] | undefined> {
  const root = join(home, toText(path));
  const gitDir = toBytes(toText(path)) === path ? findGitDir(reader, root, top) : undefined;
  const git = gitDir && (await withoutCommands(reader.ctx.git.with({ gitDir, workTree: root })));
  if (!git) return undefined;
  const { objectDir, oidLength } = await readObjectStore(git);
  return oidLength === reader.row.baseCommit.length ? reader.scratch.attach(git, [objectDir]) : undefined;
}

async function findBase(git: Git, tip: string, recorded: string | undefined): Promise<string | undefined> {
  if (tip === recorded) return tip;
  const commits = await readHistory(git, [tip], [REMOTE_BRANCHES, ...(recorded ? [recorded] : [])]);
  return (await findEdges(git, [tip], commits))[0];
}

function moveInto(path: BytePath, changes: Change[]): Change[] {
  const move = (version: Version): Version => ({ ...version, path: childOf(path, version.path) });
  return changes.map(({ before, after, repository }) => ({
    before: move(before),
    after: move(after),
    repository: repository ? childOf(path, repository) : path,
  }));
}

/** A file that the worktree ignores stays hidden when someone runs `git init` around it. A submodule has its own rules. */
function visibilityIn(outer: Outer, { path, recorded }: Inner): Place["keepVisible"] {
  if (recorded.mode === GITLINK) return async (paths) => paths;
  return async (paths) => {
    const [, shown] = await splitIgnored(
      outer.git,
      await outer.keepVisible(paths.map((one) => childOf(path, one))),
    );
    return shown.map((one) => one.slice(path.length + 1));
  };
}

async function readInner(reader: Reader, outer: Outer, inner: Inner, git: Git, top: string): Promise<Layers> {
  const { path, home, recorded } = inner;
  const [{ commit }, atBase, atHead] = await waitForAll([
    readHead(git),
    readObjectAt(outer.git, outer.base, toText(path)),
    readObjectAt(outer.git, outer.head, toText(path)),
  ]);
  const empty = emptyObject(outer.head, "tree");
  const [head, base] = [commit ?? empty, (commit && (await findBase(git, commit, atBase))) ?? empty];
  const place = { git, prefix: childOf(outer.prefix, path), keepVisible: visibilityIn(outer, inner) };
  const [commits, work] = await waitForAll([
    base === head ? [] : diffTrees(git, base, head),
    readCheckout(reader.scratch, { ...place, root: join(home, toText(path)) }, head),
  ]);
  const own = await addInner(reader, { ...place, base, head, depth: outer.depth + 1 }, work, top);
  const [committed, uncommitted] = [chain(commits, own.committed), own.uncommitted];
  const pointer = commit ? [{ before: recorded, after: { path, mode: GITLINK, oid: commit } }] : [];
  // Its commits are committed work of the worktree only once the outer repository has committed the pointer to them.
  return commit === atHead
    ? { committed: moveInto(path, committed), uncommitted: [...pointer, ...moveInto(path, uncommitted)] }
    : { committed: [], uncommitted: [...pointer, ...moveInto(path, chain(committed, uncommitted))] };
}

async function readOrStandIn(reader: Reader, outer: Outer, inner: Inner, top: string): Promise<Layers> {
  try {
    const git = outer.depth < MAX_DEPTH && (await open(reader, inner, top));
    if (git) return await readInner(reader, outer, inner, git, top);
  } catch (error) {
    // One broken repository must not hide the rest of the work.
    if (!hasCode(error, "git-failed")) throw error;
  }
  const stats = new TreeView(inner.home).stat(inner.path);
  const after = stats && (await reader.scratch.standIn(outer.git, inner.path, stats, "unreadable"));
  return { committed: [], uncommitted: after ? [{ before: inner.recorded, after }] : [] };
}

/** Completes a repository's uncommitted work with that of the repositories inside it. `top` holds them all. */
export async function addInner(
  reader: Reader,
  outer: Outer,
  work: Uncommitted,
  top?: string,
): Promise<Layers> {
  const wanted = work.inner.filter(({ path }) =>
    reader.scratch.filter.wantsWithin(childOf(outer.prefix, path)),
  );
  const layers = await onAllCores(wanted, (inner) => readOrStandIn(reader, outer, inner, top ?? inner.home));
  const uncommitted = layers.flatMap((layer) => layer.uncommitted);
  const pointers = uncommitted.filter(({ repository }) => !repository);
  return {
    committed: layers.flatMap(({ committed }) => committed),
    uncommitted: [
      ...withIndex(chain(work.files, pointers), work.staged, work.conflicts),
      ...uncommitted.filter(({ repository }) => repository),
    ],
  };
}
