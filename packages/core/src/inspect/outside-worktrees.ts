// A nested repository or a submodule can have git worktrees of its own. One that lies outside our checkout stops
// working when its repository leaves with the checkout, so it is an obstacle, and not even force gets past it.

import { join } from "node:path";
import type { Context } from "../context.ts";
import { WorktreeError } from "../errors.ts";
import { claimedGitDir, readGitLock, registeredPath } from "../git/registration.ts";
import { listSome } from "../protocol/lists.ts";
import type { Row } from "../registry/records.ts";
import type { Snapshot } from "../registry/snapshots.ts";
import { homeOf, listSetAside, pathsOfSnapshot } from "../snapshot/directory.ts";
import { findRepositories } from "../snapshot/repositories.ts";
import { type BytePath, childOf, nameOf, toText } from "../system/byte-path.ts";
import { exists } from "../system/files.ts";
import { isAtOrBelow } from "../system/paths.ts";
import { TreeView } from "../system/tree-view.ts";
import { realOrSame } from "./find.ts";

/** `home` is where the registration lies when our checkout is at its own path. */
function findCheckout(registration: string, home: string): string | undefined {
  const path = registeredPath(registration, home);
  if (!path) return undefined;
  // git keeps the registration of a missing checkout only if it is locked, as for a volume that is not mounted.
  if (!exists(path)) return readGitLock(registration) && path;
  const claimed = claimedGitDir(path);
  return claimed && realOrSame(claimed) === realOrSame(home) ? path : undefined;
}

/** The linked worktrees of the git directories at or below `path`. `home` is the usual place of the view's root. */
async function listLinked(view: TreeView, home: string, path: BytePath): Promise<string[]> {
  const checkouts: string[] = [];
  for await (const gitDir of findRepositories(view, path)) {
    const registrations = childOf(gitDir, "worktrees");
    if (!view.canEnter(registrations)) continue;
    for (const each of (await view.children(registrations)).map(toText)) {
      const checkout = findCheckout(join(view.root, each), join(home, each));
      if (checkout) checkouts.push(checkout);
    }
  }
  return checkouts;
}

/**
 * `tree` is where the checkout is now, if it exists. Only a `.git` that is one of the `setAside` directories, or
 * directly in one, is looked at: the cost of a removal must not grow with the ignored directories.
 */
export async function requireNoOutsideWorktrees(
  row: Row,
  tree: string | undefined,
  setAside: readonly BytePath[],
): Promise<void> {
  const linked = await listLinked(new TreeView(row.gitDir), row.gitDir, "modules");
  if (tree) {
    const view = new TreeView(tree);
    for (const path of setAside.filter((directory) => view.canEnter(directory)))
      linked.push(
        ...(await listLinked(view, row.path, nameOf(path) === ".git" ? path : childOf(path, ".git"))),
      );
  }
  refuseOutside(row, linked, "Save");
}

/** A snapshot is searched whole before it is deleted, for the deeper repositories that its removal did not look at. */
export async function requireNoWorktreesOfSnapshot(
  ctx: Context,
  row: Row,
  snapshot: Snapshot,
): Promise<void> {
  const [paths, linked] = [pathsOfSnapshot(row, snapshot), [] as string[]];
  for (const entry of listSetAside(ctx, snapshot, "tree"))
    linked.push(...(await listLinked(new TreeView(homeOf(paths, snapshot, entry)), row.path, entry.path)));
  refuseOutside(row, linked, `Restore ${row.name}, save`);
}

function refuseOutside(row: Row, linked: string[], firstStep: string): void {
  const ours = realOrSame(row.path);
  const outside = linked.filter((path) => !isAtOrBelow(ours, realOrSame(path))).sort();
  const [first] = outside.map((path) => JSON.stringify(path));
  if (!first) return;
  throw new WorktreeError(
    "busy",
    `${row.name} holds the repository of a git worktree outside it: ${listSome(outside)}.`,
    `${firstStep} the work there, then run: git -C ${first} worktree remove ${first}`,
  );
}
