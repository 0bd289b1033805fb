// Examining a checkout that stays where it is, for a checkpoint or a fork.

import { type Changes, findChanges } from "../checkout/changes.ts";
import { type Context, worktreeGit } from "../context.ts";
import { staleEntries } from "../git/entries.ts";
import { hasCommit, readHead, readTip } from "../git/refs.ts";
import type { Git } from "../git/run.ts";
import { listTopmostUnindexed } from "../git/status.ts";
import type { Row } from "../registry/records.ts";
import type { BytePath } from "../system/byte-path.ts";
import { exists } from "../system/files.ts";
import { waitForAll } from "../system/tasks.ts";
import { TreeView } from "../system/tree-view.ts";
import {
  anyCommit,
  type Examination,
  pristineIndexOf,
  readIndex,
  readRules,
  sortChanges,
} from "./examine.ts";
import { readPrivateState } from "./private-state.ts";

/** A rewind leaves these parts of the git directory alone, or has git write them. So a checkpoint has none of them. */
export const NOT_REWOUND = /^(HEAD|logs|modules|reftable|openclaw-[^/]*)$/;

/** How the files differ from the checkout's own index. Unlike `findChanges`, it trusts what git has staged. */
export async function findUnstaged(git: Git): Promise<Changes> {
  const [stale, others] = await waitForAll([staleEntries(git), listTopmostUnindexed(git)]);
  const touched = new Map(stale.map((entry) => [entry.path, entry]));
  return { touched, added: new Set(others), directories: new Set(), missing: new Set() };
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
  const head = await readHead(git);
  const pristineIsThere =
    row.pristine && exists(pristineIndex) && (await hasCommit(git, head, row.pristine.commit));
  // An adopted worktree has no pristine state, and to save all its files each time would take too long.
  const pristine = pristineIsThere ? row.pristine : undefined;
  const base = pristine ?? { commit: head.commit ?? (await anyCommit(git, row)), since: 0 };
  const [changes, index, privateState, tip, rules] = await waitForAll([
    pristine ? findChanges(git, view, base, pristineIndex, temporary) : findUnstaged(git),
    readIndex(git, base.commit, head),
    readPrivateState(git, row.gitDir, { head, leftOut: NOT_REWOUND }),
    readTip(git, head, row.branch),
    readRules(ctx, row, view),
  ]);
  const sorted = await sortChanges(git, view, changes, index, { ...rules, live: { enter } });
  return { head, base, branch: { name: row.branch, tip, config: [] }, index, privateState, ...sorted };
}
