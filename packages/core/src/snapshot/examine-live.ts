// Examining a checkout that stays where it is, for a checkpoint or a fork.

import { join } from "node:path";
import { type Changes, compareDirectly, findChanges } from "../checkout/changes.ts";
import { IndexFile } from "../checkout/index-file.ts";
import { type Context, worktreeGit } from "../context.ts";
import { staleEntries } from "../git/entries.ts";
import { hasCommit, readHead, readTip } from "../git/refs.ts";
import type { Git } from "../git/run.ts";
import { listTopmostUnindexed } from "../git/status.ts";
import type { ProvisionedPaths } from "../registry/provisioned.ts";
import type { Row } from "../registry/records.ts";
import { type BytePath, parentOf } from "../system/byte-path.ts";
import { exists, statOf } from "../system/files.ts";
import { waitForAll } from "../system/tasks.ts";
import { TreeView } from "../system/tree-view.ts";
import {
  anyCommit,
  type Examination,
  pristineIndexOf,
  readIndex,
  readIndexFile,
  readRules,
  sortChanges,
} from "./examine.ts";
import { readPrivateState } from "./private-state.ts";

/** A rewind leaves these parts of the git directory alone, or has git write them. So a checkpoint has none of them. */
const NOT_REWOUND = /^(HEAD|logs|modules|reftable|openclaw-[^/]*)$/;

/** How the files differ from the checkout's own index. Unlike `findChanges`, it trusts what git has staged. */
export async function findUnstaged(git: Git, view: TreeView, anyObject: string): Promise<Changes> {
  // As for git, a file that is not older than the index may have changed unseen. So we read that time first.
  const since = statOf(join(git.options.gitDir ?? "", "index"))?.mtimeMs ?? 0;
  const found = await compareDirectly(view, await readIndexFile(git, anyObject), {
    since,
    isComplete: false,
  });
  // The user's own checkout has its repository there.
  found?.added.delete(".git");
  if (found) return { ...found, directories: new Set() };
  const [stale, others] = await waitForAll([staleEntries(git), listTopmostUnindexed(git)]);
  const touched = new Map(stale.map((entry) => [entry.path, entry]));
  return { touched, added: new Set(others), directories: new Set(), missing: new Set() };
}

/**
 * Whether all that was added to the checkout shows by the time of its directory. An included directory does not if
 * the spare had it already. A removal never counts on this, since a clock can be set back.
 */
function wasComplete(provisioned: ProvisionedPaths): boolean {
  return ![...provisioned].some(([path, type]) => type === "directory" && parentOf(path) !== "");
}

/** Quicker than `findUnstaged`, for a worktree that is still at the commit it was handed over at. */
export async function findChangesQuickly(
  row: Row,
  view: TreeView,
  commit: string,
  provisioned: ProvisionedPaths,
): Promise<Changes | undefined> {
  if (row.pristine?.commit !== commit) return undefined;
  const { since } = row.pristine;
  const index = await IndexFile.readIfSimple(pristineIndexOf(row, since), commit);
  return compareDirectly(view, index, { since, isComplete: wasComplete(provisioned) });
}

/** The directories in `enter` are looked into even if they are ignored. */
export async function examineLive(
  ctx: Context,
  row: Row,
  enter: ReadonlySet<BytePath>,
  temporary: string,
): Promise<Examination> {
  const [git, view] = [worktreeGit(ctx, row, row.path), new TreeView(row.path)];
  const pristineIndex = row.pristine ? pristineIndexOf(row, row.pristine.since) : "";
  const rules = await readRules(ctx, row, view);
  // The walk takes longest, so it begins at once. It is of use only if the pristine commit proves to be there.
  const walk =
    row.pristine && exists(pristineIndex)
      ? findChanges(git, view, row.pristine, pristineIndex, temporary, {
          isComplete: wasComplete(rules.provisioned),
        })
      : undefined;
  walk?.catch(() => {});
  const head = await readHead(git);
  const pristineIsThere = walk && row.pristine && (await hasCommit(git, head, row.pristine.commit));
  // An adopted worktree has no pristine state, and to save all its files each time would take too long.
  const pristine = pristineIsThere ? row.pristine : undefined;
  const base = pristine ?? { commit: head.commit ?? (await anyCommit(git, row)), since: 0 };
  const [changes, index, privateState, tip] = await waitForAll([
    pristineIsThere ? walk : findUnstaged(git, view, base.commit),
    readIndex(git, base.commit, head, pristine && pristineIndex),
    readPrivateState(git, row.gitDir, { head, leftOut: NOT_REWOUND }),
    readTip(git, head, row.branch),
  ]);
  const sorted = await sortChanges(git, view, changes, index, { ...rules, live: { enter } });
  return { head, base, branch: { name: row.branch, tip, config: [] }, index, privateState, ...sorted };
}
