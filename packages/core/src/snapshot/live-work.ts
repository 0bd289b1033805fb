// What a live checkout has besides a commit, sorted by what a fork does with it. Reading it changes nothing.

import type { Changes } from "../checkout/changes.ts";
import { listPresent } from "../git/entries.ts";
import type { Head } from "../git/refs.ts";
import type { Git } from "../git/run.ts";
import type { ProvisionedPaths } from "../registry/provisioned.ts";
import type { Row } from "../registry/records.ts";
import { type BytePath, childOf, isWithin, nameOf } from "../system/byte-path.ts";
import { isUnreadable } from "../system/files.ts";
import { waitForAll } from "../system/tasks.ts";
import { TreeView } from "../system/tree-view.ts";
import { readCacheRule } from "./cache-rules.ts";
import { type IndexState, readIndex, sortChanges } from "./examine.ts";
import { findChangesQuickly, findUnstaged } from "./examine-live.ts";
import type { Item } from "./item.ts";

/** A directory with one of these files holds installed packages, whatever its name: Python's, Composer's or Conda's. */
const DEPENDENCY_MARKS = ["pyvenv.cfg", "composer/installed.json", "conda-meta/history"];

export interface LiveCheckout {
  /** It is set to the checkout's work tree. */
  git: Git;
  root: string;
  head: Head;
  /** Absent for a checkout that is not ours, and for a submodule. */
  row?: Row;
  /** The checkout whose rules say what a cache is. */
  rulesRoot: string;
  /** These are left to provisioning. */
  included: ProvisionedPaths;
  /** In the user's own checkout, `.worktreeinclude` alone says which ignored files an agent may have. */
  sharesIgnoredFiles: boolean;
}

type Part =
  | "absent"
  | "directories"
  /** Files and links that git tracks, which are copied exactly. */
  | "tracked"
  /** Those that it would add. */
  | "untracked"
  /** Installed packages, caches and small ignored files. */
  | "dependencies"
  | "submodules"
  | "notCopied";

export interface LiveWork extends Record<Part, Item[]> {
  index: IndexState;
}

async function findDifferences(
  { git, row, included }: LiveCheckout,
  view: TreeView,
  base: string,
): Promise<Changes> {
  return (row && (await findChangesQuickly(row, view, base, included))) ?? findUnstaged(git, view, base);
}

/** Compares the checkout with the commit `base`, which is usually its HEAD. */
export async function readLiveWork(checkout: LiveCheckout, base: string): Promise<LiveWork> {
  const { git, head, sharesIgnoredFiles, included: provisioned } = checkout;
  const view = new TreeView(checkout.root);
  const [changes, index] = await waitForAll([
    findDifferences(checkout, view, base),
    readIndex(git, base, head),
  ]);
  const isListedCache = readCacheRule(checkout.rulesRoot, view);
  const isCache = (path: BytePath): boolean =>
    isListedCache(path) ||
    (view.canEnter(path) && DEPENDENCY_MARKS.some((mark) => view.stat(childOf(path, mark))));
  const rules = { provisioned, isCache, objectReaders: 0, live: { enter: new Set<BytePath>() } };
  const { inventory, known } = await sortChanges(git, view, changes, index, rules);
  const [tracked, gitlinks] = [listPresent(known), new Set(index.gitlinks)];

  function partOf({ path, fate, type }: Item): Part | undefined {
    if (fate === "absent") return "absent";
    if (fate === "directory") return path === "" ? undefined : "directories";
    if (gitlinks.has(path) && type === "directory") return "submodules";
    const stats = view.stat(path);
    if (stats && isUnreadable(stats)) return "notCopied";
    if (type !== "directory" && tracked.has(path)) return "tracked";
    if (isWithin(provisioned, path)) return undefined;
    if (type === "directory") return isCache(path) ? "dependencies" : "notCopied";
    if (nameOf(path) === ".git") return "notCopied";
    if (!isWithin(inventory.ignored, path)) return "untracked";
    return sharesIgnoredFiles && fate === "keep" ? "dependencies" : "notCopied";
  }
  const work: LiveWork = {
    index,
    absent: [],
    directories: [],
    tracked: [],
    untracked: [],
    dependencies: [],
    submodules: [],
    notCopied: [],
  };
  for (const item of inventory.items.values()) {
    const part = partOf(item);
    if (part) work[part].push(item);
  }
  return work;
}
