// Provisioning a checkout that nobody can see yet:
// 1. If it was a spare with directories that were copied ahead, bring those up to date.
// 2. Copy the rest of the selection. A directory is copied as one thing.
// 3. Redirect the links and launchers that would reach back into the source.
// 4. Take back what this checkout does not ignore, and put the rest on record.

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Budget } from "../capacity/budget.ts";
import { type Context, worktreeGit } from "../context.ts";
import { listSome } from "../protocol/lists.ts";
import type { Ahead } from "../registry/pools.ts";
import type { Row } from "../registry/records.ts";
import { type BytePath, toText } from "../system/byte-path.ts";
import { largeAmong, takeOverAhead } from "./ahead.ts";
import { Copier, type Suspects } from "./copier.ts";
import { type Listings, listDirectories } from "./directory.ts";
import { type Copies, keepIgnored, summarizeCopies } from "./keep-ignored.ts";
import { warnOfSettings } from "./local-settings.ts";
import type { Selection } from "./select.ts";
import type { FilledSubmodule } from "./submodules.ts";

export interface Provisioning {
  budget: Budget;
  /** What the tree holds already, if it was a spare. */
  ahead?: Ahead;
  /** The tree may have some of the selection from a snapshot or a fork, so what is in the way needs no warning. */
  isPartlyThere?: boolean;
  /** The submodule that the whole selection lies in. */
  submodule?: FilledSubmodule;
}

function warnSkipped(ctx: Context, paths: BytePath[], why: string): void {
  if (paths.length > 0)
    ctx.warnings.push(`Not copied from the source, because ${why}: ${listSome(paths.map(toText))}.`);
}

/** A link may lead to an ignored path of the source that was not included. */
function warnOfBrokenLinks(ctx: Context, { source, copy }: Copier, leaves: BytePath[]): void {
  const broken = leaves.filter(
    (path) => !existsSync(copy.at(path)) && copy.stat(path) && existsSync(source.at(path)),
  );
  if (broken.length === 0) return;
  ctx.warnings.push(
    `These links lead to files of the source that the checkout lacks: ${listSome(broken.map(toText))}. Unless setup makes those, name them in .worktreeinclude too.`,
  );
}

/** Step 4. Returns what it took back. In a submodule, only that one's own rules keep a file from `git add`. */
async function recordIgnored(
  ctx: Context,
  row: Row,
  { tree, paths, madeParents }: Copies,
  submodule?: FilledSubmodule,
): Promise<BytePath[]> {
  const prefix = submodule ? `${submodule.path}/` : "";
  const workTree = submodule ? join(tree, toText(submodule.path)) : tree;
  const git = submodule ? ctx.git.with({ gitDir: submodule.gitDir, workTree }) : worktreeGit(ctx, row, tree);
  const inside = (all: Iterable<BytePath>): BytePath[] => [...all].map((path) => path.slice(prefix.length));
  const copies = { tree: workTree, paths: inside(paths), madeParents: new Set(inside(madeParents)) };
  const [kept, exposed] = await keepIgnored(ctx, git, copies);
  const summary = [...(await summarizeCopies(git, kept))];
  await ctx.registry.provisioned.add(row.id, new Map(summary.map(([path, type]) => [prefix + path, type])));
  return exposed.map((path) => prefix + path);
}

/**
 * Copies the selection into a new checkout, overwriting nothing, and records what it made. Returns the directories
 * that would have been worth copying ahead.
 */
export async function provision(
  ctx: Context,
  row: Row,
  tree: string,
  selection: Selection,
  { budget, ahead, isPartlyThere, submodule }: Provisioning,
): Promise<Listings> {
  if (selection.paths.length === 0 && !ahead) return new Map();
  ctx.report({ step: "provision", message: "Copying the included files from the source" });
  const copier = new Copier(ctx, row.sourceRoot, tree, budget);
  const copiedAhead = new Set(ahead?.paths);
  const known = await listDirectories(
    ctx,
    copier.source,
    copier.source.subdirectoriesAmong(selection.paths.filter((path) => copiedAhead.has(path))),
  );
  const ready: Suspects = ahead ? await takeOverAhead(ctx, row.root, copier, ahead, known) : new Map();

  const { leaves, directories, blocked } = await copier.plan(
    selection.paths.filter((path) => !ready.has(path)),
  );
  budget.extraBytes = selection.bytes;
  await budget.check();
  await copier.copyLeaves(leaves);
  // They are written now, and so no longer need room.
  budget.extraBytes = 0;
  const listings = await listDirectories(ctx, copier.source, directories);
  const suspects = new Map([...ready, ...(await copier.copyDirectories(listings))]);
  await copier.redirector.redirect([...leaves, ...[...suspects.values()].flat()], row.path);

  const copies = { tree, paths: [...leaves, ...suspects.keys()], madeParents: copier.madeParents };
  const exposed = await recordIgnored(ctx, row, copies, submodule);
  if (!isPartlyThere) {
    warnSkipped(ctx, blocked, "the checkout has something else in the way");
    warnOfBrokenLinks(ctx, copier, leaves);
    warnOfSettings(ctx, copier, leaves);
  }
  warnSkipped(ctx, exposed, "the base does not ignore them and `git add` would pick them up");
  return largeAmong(new Map([...known, ...listings]));
}
