// A fresh start gives a removed worktree another path, and the new worktree takes the old one. The settings, launchers
// and links that a restore brings back still name that path, and would lead into the other task's files.

import { readlinkSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import type { Context } from "../context.ts";
import { errnoOf, messageOf } from "../errors.ts";
import { shortId } from "../protocol/words.ts";
import { eachListed, listDirectories } from "../provision/directory.ts";
import { Redirector } from "../provision/redirect.ts";
import type { Row } from "../registry/records.ts";
import type { Snapshot } from "../registry/snapshots.ts";
import { type BytePath, nameOf } from "../system/byte-path.ts";
import { TreeView } from "../system/tree-view.ts";

/** The registration keeps the name that the worktree was created with. One outside the root was never renamed. */
function findFormerPath({ id, gitDir, path, root }: Row): string | undefined {
  const [registered, suffix] = [basename(gitDir), `-${shortId(id)}`];
  if (!registered.endsWith(suffix) || dirname(dirname(path)) !== root) return undefined;
  const former = join(dirname(path), registered.slice(0, -suffix.length));
  return former === path ? undefined : former;
}

/** Git's own links are mended elsewhere, and a relative link leads where it always did. */
function mayNamePath(view: TreeView, path: BytePath): boolean {
  if (!view.stat(path)?.isSymbolicLink()) return nameOf(path) !== ".git";
  return isAbsolute(readlinkSync(view.at(path), "latin1"));
}

async function redirect(
  ctx: Context,
  row: Row,
  snapshot: Snapshot,
  from: string,
  tree: string,
): Promise<void> {
  const [view, redirector] = [new TreeView(tree), new Redirector(ctx, { from, tree })];
  const provisioned = await ctx.registry.provisioned.read(row.id);
  const caches = [...ctx.registry.saved.entries(snapshot, "cache")].map(({ path }) => path);
  const tops = [...new Set([...provisioned.keys(), ...caches])];
  const suspects = [tops];
  for (const [top, listing] of await listDirectories(ctx, view, view.subdirectoriesAmong(tops)))
    suspects.push(await redirector.findSuspects(top, eachListed(top, listing)));
  const paths = suspects.flat().filter((path) => mayNamePath(view, path));
  await redirector.redirect(paths, row.path);
}

/** Makes what was provisioned or installed in `tree` lead to the worktree's present path. It can be run again. */
export async function leaveFormerPath(
  ctx: Context,
  row: Row,
  snapshot: Snapshot,
  tree: string,
): Promise<void> {
  const former = findFormerPath(row);
  if (!former) return;
  await redirect(ctx, row, snapshot, former, tree).catch((error) => {
    // The restore is past its point of no return, and one unreadable file must not keep the work from coming back.
    if (!errnoOf(error)) throw error;
    ctx.warnings.push(`Some files of ${row.name} may still lead to ${former}: ${messageOf(error)}`);
  });
}
