import { readFile } from "node:fs/promises";
import { PRISTINE_INDEX } from "../checkout/checkout.ts";
import { describeObjects, type ObjectInfo, readTag } from "../git/objects.ts";
import { findOperation } from "../git/operation.ts";
import { REFS_LINK_NOTE } from "../git/ref-storage.ts";
import { type Move, readReflog } from "../git/reflog.ts";
import { type Head, type OwnRefs, readOwnReftable } from "../git/refs.ts";
import { OUR_LOCK_COPY } from "../git/registration.ts";
import type { Git } from "../git/run.ts";
import { MiB } from "../protocol/bytes.ts";
import type { BytePath } from "../system/byte-path.ts";
import { waitForAll } from "../system/tasks.ts";
import { TreeView } from "../system/tree-view.ts";
import { type Item, isLeaf, itemOf } from "./item.ts";

// A worktree's git directory holds HEAD, its reflog, and every unfinished operation. We keep its files
// as they are and pin each object that they name, so we need not know what any of them means.

/** The registration and the index are made afresh by a restore. */
const NOT_KEPT = new RegExp(
  `^(gitdir|commondir|locked|${OUR_LOCK_COPY}|${REFS_LINK_NOTE}|index|sharedindex\\..*|${PRISTINE_INDEX}|FETCH_HEAD|fast_import_crash_.*|fsmonitor--daemon.*)$|\\.lock$`,
);
/** Holds the files that a restore wrote over, as lifecycle/overrule.ts describes. */
export const REPLACED_FILES = "openclaw-replaced";
const MAX_SCANNED_BYTES = 64 * MiB;
/** Only to-do lists abbreviate object names. */
const ABBREVIATING = /todo|done$|-sha$/;

export interface PrivateState {
  items: Item[];
  objects: ObjectInfo[];
  tags: string[];
  operation?: string;
  /** Only in a repository that keeps its refs in a reftable. */
  reftable?: SavedReftable;
}

/** What git has read from a reftable, for questions that come when there is no git directory to ask it in. */
export interface SavedReftable {
  refs: OwnRefs;
  /** HEAD's reflog. It is empty in a checkpoint, which keeps none. */
  moves: Move[];
}

async function listFiles(view: TreeView, directory: BytePath, leftOut?: RegExp): Promise<Item[]> {
  const items: Item[] = [];
  for (const path of await view.children(directory)) {
    const stats = NOT_KEPT.test(path) || leftOut?.test(path) ? undefined : view.stat(path);
    if (!stats) continue;
    // `modules` has the submodules' repositories.
    if (path === "modules" || path === REPLACED_FILES || stats.size > MAX_SCANNED_BYTES)
      items.push(itemOf(path, "aside", stats));
    else if (stats.isDirectory())
      items.push(itemOf(path, "directory", stats), ...(await listFiles(view, path)));
    else if (isLeaf(stats)) items.push(itemOf(path, "keep", stats));
  }
  return items;
}

/** `leftOut` matches names at the top of the git directory. With `head`, git need not be asked about its commit. */
export async function readPrivateState(
  git: Git,
  gitDir: string,
  { head, leftOut }: { head?: Head; leftOut?: RegExp } = {},
): Promise<PrivateState> {
  const view = new TreeView(gitDir);
  const items = await listFiles(view, "", leftOut);
  const markers = new Set(items.map(({ path }) => path));
  const names = new Set<string>();
  // The reftable format keeps a worktree's refs and its reflog in binary files, so git has to read those for us.
  const [refs, moves] = await waitForAll([
    view.isDirectory("reftable") ? readOwnReftable(git) : undefined,
    markers.has("reftable") ? readReflog(git) : [],
  ]);
  const reftable = refs && { refs, moves };
  for (const { to } of moves) names.add(to);
  for (const [ref, oid] of Object.entries(refs ?? {})) {
    names.add(oid);
    markers.add(ref);
  }
  for (const { path, fate, type } of items) {
    if (fate !== "keep" || type !== "file" || path.startsWith("reftable/")) continue;
    const pattern = ABBREVIATING.test(path) ? /\b[0-9a-f]{4,64}\b/g : /\b[0-9a-f]{40,64}\b/g;
    for (const [name] of (await readFile(view.at(path), "latin1")).matchAll(pattern)) names.add(name);
  }
  // A snapshot's commit has HEAD's as its parent, so that one needs no pin.
  if (head?.commit) names.delete(head.commit);
  const objects = await describeObjects(
    git,
    [...names].filter((name) => !/^0{40,}$/.test(name)),
  );
  const tags: string[] = [];
  for (const { oid, type } of objects) {
    if (type !== "tag") continue;
    const tag = await readTag(git, oid);
    tags.push(tag);
    // The loop goes on to what the tag points at, which may be another.
    objects.push(...(await describeObjects(git, [tag.slice("object ".length, tag.indexOf("\n"))])));
  }
  return { items, objects, tags, reftable, operation: findOperation((marker) => markers.has(marker)) };
}
