// Making a new checkout, which nobody can see yet, a copy of a live one:
// 1. On top of the same commit, copy the changed and the untracked files, the index, and any unfinished merge.
// 2. Once the submodules have been filled, do the same in each of them.
// 3. Copy the dependencies, and redirect the links and launchers that would reach back into the original.

import { cpSync, mkdirSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import type { Budget } from "../capacity/budget.ts";
import { type Context, worktreeGit } from "../context.ts";
import { ABSENT, GITLINK, pathsOf, readIndexFacts } from "../git/entries.ts";
import { describeObjects } from "../git/objects.ts";
import { MERGE_STATE } from "../git/operation.ts";
import { changeOwnReftable, readHead, readOwnReftable } from "../git/refs.ts";
import { hasReftableRef } from "../git/reftable-head.ts";
import { claimedGitDir, setHead } from "../git/registration.ts";
import type { Git } from "../git/run.ts";
import { offline, openSubmodule } from "../git/untrusted.ts";
import { Copier } from "../provision/copier.ts";
import { listDirectories } from "../provision/directory.ts";
import type { ProvisionedPaths } from "../registry/provisioned.ts";
import type { Row, Sparse } from "../registry/records.ts";
import { type BytePath, childOf, toText } from "../system/byte-path.ts";
import { exists } from "../system/files.ts";
import { waitForAll } from "../system/tasks.ts";
import { TreeView } from "../system/tree-view.ts";
import { deleteTree, setMode } from "../system/trees.ts";
import { applyIndex } from "./apply-index.ts";
import { bytesOf, type Item } from "./item.ts";
import { type LiveCheckout, type LiveWork, readLiveWork } from "./live-work.ts";

function inside(prefix: BytePath, items: Item[]): Item[] {
  return items.map((item) => ({ ...item, path: childOf(prefix, item.path) }));
}

/** It serves one new checkout. */
export class WorkCopier {
  /** With paths from the top of the checkout, as all the lists here. */
  readonly notCopied: Item[] = [];
  readonly #ctx: Context;
  readonly #original: LiveCheckout;
  readonly #row: Row;
  readonly #tree: string;
  readonly #budget: Budget;
  readonly #dependencies: Item[] = [];
  readonly #untrackedLinks: BytePath[] = [];

  constructor(ctx: Context, original: LiveCheckout, row: Row, tree: string, budget: Budget) {
    this.#ctx = ctx;
    this.#original = original;
    this.#row = row;
    this.#tree = tree;
    this.#budget = budget;
  }

  /** A copier remembers which paths are directories, so each step takes a new one. */
  #newCopier(): Copier {
    return new Copier(this.#ctx, this.#original.root, this.#tree, this.#budget);
  }

  async #copyFiles(prefix: BytePath, work: LiveWork): Promise<void> {
    const leaves = inside(prefix, [...work.tracked, ...work.untracked]);
    const directories = inside(prefix, [...work.directories, ...work.submodules]);
    const [view, yieldIfDue] = [new TreeView(this.#tree), this.#ctx.registry.yielder(this.#ctx.signal)];
    const outgoing = [
      ...inside(prefix, work.absent),
      ...leaves,
      // The commit may have something where the original now has what git ignores.
      ...inside(prefix, work.dependencies),
      ...inside(prefix, work.notCopied).filter(
        ({ path, type, role }) => role !== "included" && (type === "directory" || view.isDirectory(path)),
      ),
      ...directories.filter(({ path }) => !view.isDirectory(path)),
    ];
    for (const { path } of outgoing) {
      const stats = view.stat(path);
      if (stats?.isDirectory()) await deleteTree(view.at(path));
      else if (stats) unlinkSync(view.at(path));
      await yieldIfDue();
    }

    const copier = this.#newCopier();
    for (const { path, mode } of directories) {
      if (copier.makeRoomFor(path)) mkdirSync(copier.copy.at(path));
      // More is yet to be copied into it.
      if (copier.copy.stat(path)?.isDirectory()) setMode(copier.copy.at(path), mode | 0o700);
      await yieldIfDue();
    }
    await copier.requireSpace(bytesOf(leaves, "commit", "keep", "aside"));
    await copier.copyLeaves((await copier.plan(leaves.map(({ path }) => path))).leaves);
  }

  /** A sparse checkout may have unchanged files that its patterns leave out, and that the new one therefore lacks. */
  async #copyBeyondPatterns(git: Git): Promise<void> {
    const copier = this.#newCopier();
    const leftOut = [...pathsOf((await readIndexFacts(git)).skipWorktree)];
    const present = leftOut.filter((path) => copier.source.stat(path)?.isDirectory() === false);
    await copier.copyLeaves((await copier.plan(present)).leaves);
  }

  async #copyOne(prefix: BytePath, git: Git, work: LiveWork, sparse?: Sparse): Promise<void> {
    await this.#copyFiles(prefix, work);
    if (sparse) await this.#copyBeyondPatterns(git);
    const { entries, intentToAdd, resolved, assumeUnchanged, skipWorktree } = work.index;
    const flagged = {
      assumeUnchanged: [...pathsOf(assumeUnchanged)],
      skipWorktree: [...pathsOf(skipWorktree)],
    };
    const index = { base: { sparse }, index: entries, intentToAdd, resolved, unstage: [], ...flagged };
    await applyIndex(this.#ctx, git, index, { keepStaged: true });
    for (const item of inside(prefix, work.dependencies)) this.#dependencies.push(item);
    for (const item of inside(prefix, work.notCopied)) this.notCopied.push(item);
    for (const { path, type } of inside(prefix, work.untracked))
      if (type === "link") this.#untrackedLinks.push(path);
  }

  /** Step 1. */
  async copyUncommitted(work: LiveWork, sparse: Sparse | undefined): Promise<void> {
    await this.#copyOne("", worktreeGit(this.#ctx, this.#row, this.#tree), work, sparse);
    const { gitDir = "" } = this.#original.git.options;
    for (const name of MERGE_STATE.filter((name) => exists(join(gitDir, name))))
      cpSync(join(gitDir, name), join(this.#row.gitDir, name), { recursive: true });
    // With a reftable, CHERRY_PICK_HEAD and its like are not files.
    if (!MERGE_STATE.some((name) => hasReftableRef(gitDir, name))) return;
    const refs = Object.entries(await readOwnReftable(this.#original.git));
    const wanted = Object.fromEntries(refs.filter(([ref]) => MERGE_STATE.includes(ref)));
    await changeOwnReftable(worktreeGit(this.#ctx, this.#row, this.#tree), {}, wanted);
  }

  /** False if the new checkout's submodule is empty, or lacks objects that the original's has. */
  async #copySubmodule(path: BytePath): Promise<boolean> {
    const [root, tree] = [join(this.#original.root, toText(path)), join(this.#tree, toText(path))];
    // We wrote this `.git` file ourselves, and its path starts from where the checkout is going to be.
    const gitDir = claimedGitDir(tree, join(this.#row.path, toText(path)));
    const theirs = gitDir && (await openSubmodule(this.#ctx.git, root));
    if (!theirs) return false;
    const ours = offline(this.#ctx.git).with({ gitDir, workTree: tree });
    const [head, { commit: base }] = await waitForAll([readHead(theirs), readHead(ours)]);
    if (!head.commit || !base) return false;
    const work = await readLiveWork(
      { ...this.#original, git: theirs, row: undefined, root, head, included: this.#includedIn(path) },
      base,
    );
    const staged = work.index.entries.filter(({ mode }) => mode !== ABSENT && mode !== GITLINK);
    const needed = [head.commit, ...staged.map(({ oid }) => oid)];
    if ((await describeObjects(ours, needed)).length < needed.length) return false;
    await this.#copyOne(path, ours, work);
    if (head.commit !== base) await setHead(ours, { commit: head.commit });
    await this.#copySubmodules(inside(path, work.submodules));
    return true;
  }

  #includedIn(directory: BytePath): ProvisionedPaths {
    const all = [...this.#original.included].filter(([path]) => path.startsWith(`${directory}/`));
    return new Map(all.map(([path, type]) => [path.slice(directory.length + 1), type]));
  }

  async #copySubmodules(submodules: Item[]): Promise<void> {
    for (const item of submodules) if (!(await this.#copySubmodule(item.path))) this.notCopied.push(item);
  }

  /** Steps 2 and 3. */
  async copyRest(work: LiveWork): Promise<void> {
    await this.#copySubmodules(work.submodules);
    if (this.#dependencies.length > 0)
      this.#ctx.report({ step: "provision", message: "Copying the dependencies" });
    const copier = this.#newCopier();
    const { leaves, directories } = await copier.plan(this.#dependencies.map(({ path }) => path));
    await copier.copyLeaves(leaves);
    const suspects = await copier.copyDirectories(
      await listDirectories(this.#ctx, copier.source, directories),
    );
    await copier.redirector.redirect(
      [...this.#untrackedLinks, ...leaves, ...[...suspects.values()].flat()],
      this.#row.path,
    );
  }
}
