import { chmodSync, mkdirSync, readdirSync, rmdirSync, unlinkSync } from "node:fs";
import pMap from "p-map";
import { type Context, worktreeGit } from "../context.ts";
import { throwIfAborted } from "../errors.ts";
import { splitIgnored } from "../git/ignore.ts";
import { listSome } from "../protocol/lists.ts";
import type { Row } from "../registry/records.ts";
import { ancestorsOf, type BytePath, childOf, isWithin, parentOf, toText } from "../system/byte-path.ts";
import { permissionsOf, statOf } from "../system/files.ts";
import { TreeView } from "../system/tree-view.ts";
import { copyLeaf } from "../system/trees.ts";

const CONCURRENT_COPIES = 8;

function warnSkipped(ctx: Context, paths: BytePath[], why: string): void {
  if (paths.length > 0)
    ctx.warnings.push(`Not copied from the source, because ${why}: ${listSome(paths.map(toText))}.`);
}

/**
 * A directory that we made, and in which git would ignore any new file, goes on record as one thing. So a
 * `node_modules` costs one row, and a snapshot moves it whole.
 */
async function recordProvisioned(
  ctx: Context,
  row: Row,
  tree: string,
  files: BytePath[],
  madeDirectories: BytePath[],
): Promise<void> {
  const inUse = ancestorsOf(files);
  const probes = madeDirectories
    .filter((path) => inUse.has(path))
    .map((path) => childOf(path, "any-new-file"));
  const [hidden] = await splitIgnored(worktreeGit(ctx, row, tree), probes);
  const whole = new Set(hidden.map(parentOf));
  const paths = new Map<BytePath, "file" | "directory">();
  for (const path of [...whole, ...files])
    if (!isWithin(whole, parentOf(path))) paths.set(path, whole.has(path) ? "directory" : "file");
  await ctx.registry.provisioned.add(row.id, paths);
}

/** Copies the selected files into a new checkout, overwriting nothing, and records those that it made. */
export async function provision(ctx: Context, row: Row, tree: string, paths: BytePath[]): Promise<void> {
  const [from, to] = [new TreeView(row.sourceRoot), new TreeView(tree)];
  const directories = new Map<BytePath, "made" | "found" | "blocked">([["", "found"]]);

  function ensureDirectory(path: BytePath): boolean {
    if (!directories.has(path))
      directories.set(path, ensureDirectory(parentOf(path)) ? findOrMake(path) : "blocked");
    return directories.get(path) !== "blocked";
  }
  function findOrMake(path: BytePath): "made" | "found" | "blocked" {
    const existing = statOf(to.at(path));
    if (existing) return existing.isDirectory() ? "found" : "blocked";
    const original = from.stat(path);
    mkdirSync(to.at(path));
    if (original) chmodSync(to.at(path), permissionsOf(original) | 0o700);
    return "made";
  }

  const copied: BytePath[] = [];
  const blocked: BytePath[] = [];
  const failures: unknown[] = [];
  const yieldIfDue = ctx.registry.yielder(ctx.signal);
  async function copy(path: BytePath): Promise<void> {
    const stats = from.stat(path);
    if (!stats) return;
    if (!ensureDirectory(parentOf(path)) || statOf(to.at(path))) {
      blocked.push(path);
      return;
    }
    await copyLeaf(from.at(path), to.at(path), stats);
    copied.push(path);
  }
  // After a failure the copies under way must end before the undo starts, so none may throw.
  const copyUnlessStopped = async (path: BytePath): Promise<void> => {
    if (failures.length === 0 && !ctx.signal?.aborted)
      await copy(path).catch((error) => failures.push(error));
  };
  await pMap(paths, copyUnlessStopped, { concurrency: CONCURRENT_COPIES });
  throwIfAborted(ctx.signal);
  if (failures.length > 0) throw failures[0];

  function takeBack(path: BytePath): void {
    unlinkSync(to.at(path));
    for (
      let at = parentOf(path);
      directories.get(at) === "made" && readdirSync(to.at(at)).length === 0;
      at = parentOf(at)
    ) {
      rmdirSync(to.at(at));
    }
  }
  // Only files that the new checkout ignores may stay. We ask git after copying, since a copied .gitignore counts,
  // and ask again after taking files back, since that .gitignore may be one of them. Nobody can see the checkout
  // yet.
  const exposed: BytePath[] = [];
  let ignored = copied;
  for (let settled = false; !settled; ) {
    const [hidden, visible] = await splitIgnored(worktreeGit(ctx, row, tree), ignored);
    for (const path of visible) {
      takeBack(path);
      exposed.push(path);
      await yieldIfDue();
    }
    [ignored, settled] = [hidden, visible.length === 0];
  }
  const made = [...directories].filter(([, how]) => how === "made").map(([path]) => path);
  await recordProvisioned(ctx, row, tree, ignored, made);
  warnSkipped(ctx, blocked, "the checkout has something else in the way");
  warnSkipped(ctx, exposed, "the base does not ignore them and `git add` would pick them up");
}
