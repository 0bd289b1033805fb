import { chmodSync, mkdirSync } from "node:fs";
import type { Budget } from "../capacity/budget.ts";
import type { Context } from "../context.ts";
import { throwIfAborted } from "../errors.ts";
import { type BytePath, parentOf } from "../system/byte-path.ts";
import { isSpecial, permissionsOf, statOf, unlessGone } from "../system/files.ts";
import { forEachAtOnce } from "../system/tasks.ts";
import { TreeView } from "../system/tree-view.ts";
import { copyLeaf } from "../system/trees.ts";
import {
  CONCURRENT_COPIES,
  copyDirectory,
  eachListed,
  type Listings,
  type Sides,
  totalOf,
  treesAtOnce,
} from "./directory.ts";
import { Redirector } from "./redirect.ts";

/** Directories that have been copied, each with those of its entries that may reach back into the source. */
export type Suspects = Map<BytePath, BytePath[]>;

/** Copies paths from the source to the same places in a tree. It overwrites nothing, and follows no link. */
export class Copier implements Sides {
  readonly source: TreeView;
  readonly copy: TreeView;
  readonly redirector: Redirector;
  /** The directories that were made to hold what was copied. */
  readonly madeParents = new Set<BytePath>();
  readonly #ctx: Context;
  readonly #budget: Budget;
  readonly #isUsable = new Map<BytePath, boolean>([["", true]]);

  constructor(ctx: Context, sourceRoot: string, tree: string, budget: Budget) {
    this.source = new TreeView(sourceRoot);
    this.copy = new TreeView(tree);
    this.redirector = new Redirector(ctx, { from: sourceRoot, tree });
    this.#ctx = ctx;
    this.#budget = budget;
  }

  #ensureDirectory(path: BytePath): boolean {
    if (!this.#isUsable.has(path))
      this.#isUsable.set(path, this.#ensureDirectory(parentOf(path)) && this.#findOrMake(path));
    return this.#isUsable.get(path) === true;
  }

  #findOrMake(path: BytePath): boolean {
    const existing = statOf(this.copy.at(path));
    if (existing) return existing.isDirectory();
    const original = this.source.stat(path);
    mkdirSync(this.copy.at(path));
    if (original) chmodSync(this.copy.at(path), permissionsOf(original) | 0o700);
    this.madeParents.add(path);
    return true;
  }

  /** Makes the directories above a path. False if something is in the way, at the path or above it. */
  makeRoomFor(path: BytePath): boolean {
    return this.#ensureDirectory(parentOf(path)) && !statOf(this.copy.at(path));
  }

  /**
   * Sorts paths into those that can be copied as they are, and those that are blocked. Where the tree has something
   * at a directory's path, that directory stands for what it holds in the source.
   */
  async plan(paths: Iterable<BytePath>): Promise<Record<"leaves" | "directories" | "blocked", BytePath[]>> {
    const plan = { leaves: [] as BytePath[], directories: [] as BytePath[], blocked: [] as BytePath[] };
    const yieldIfDue = this.#ctx.registry.yielder(this.#ctx.signal);
    const visit = async (path: BytePath): Promise<void> => {
      await yieldIfDue();
      const stats = this.source.stat(path);
      if (!stats || isSpecial(stats)) return;
      if (this.makeRoomFor(path)) plan[stats.isDirectory() ? "directories" : "leaves"].push(path);
      else if (!stats.isDirectory() || !this.#ensureDirectory(parentOf(path))) plan.blocked.push(path);
      else for (const child of await this.source.children(path)) await visit(child);
    };
    for (const path of paths) await visit(path);
    return plan;
  }

  copyLeaves(paths: BytePath[]): Promise<void> {
    return forEachAtOnce(paths, CONCURRENT_COPIES, async (path) => {
      throwIfAborted(this.#ctx.signal);
      const stats = this.source.stat(path);
      if (stats) await unlessGone(copyLeaf(this.source.at(path), this.copy.at(path), stats));
    });
  }

  /** Fails unless the disk has room for so many more bytes. */
  async requireSpace(bytes: number): Promise<void> {
    this.#budget.extraBytes += bytes;
    await this.#budget.check().finally(() => {
      this.#budget.extraBytes -= bytes;
    });
  }

  async copyDirectories(listings: Listings): Promise<Suspects> {
    const suspects = new Map<BytePath, BytePath[]>();
    if (listings.size === 0) return suspects;
    await this.requireSpace(totalOf(listings, "bytes"));
    await forEachAtOnce(listings, treesAtOnce(this.#ctx), async ([path, listing]) => {
      throwIfAborted(this.#ctx.signal);
      await copyDirectory(this.#ctx, this, path, listing);
      suspects.set(path, await this.redirector.findSuspects(path, eachListed(path, listing)));
    });
    return suspects;
  }
}
