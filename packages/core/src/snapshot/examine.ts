import { statSync } from "node:fs";
import { join } from "node:path";
import { type Changes, findChanges } from "../checkout/changes.ts";
import { PRISTINE_INDEX } from "../checkout/checkout.ts";
import { IndexFile } from "../checkout/index-file.ts";
import { type Context, worktreeGit } from "../context.ts";
import { mayHaveBranchConfig, readBranchConfig } from "../git/branch-config.ts";
import { listAllTips } from "../git/commits.ts";
import {
  ABSENT,
  absent,
  type Difference,
  diffIndex,
  type Entry,
  emptyObject,
  type IndexFacts,
  noIndexFacts,
  pathsOf,
  readIndexFacts,
} from "../git/entries.ts";
import { objectsOf } from "../git/packs.ts";
import { type Head, hasCommit, readHead, readTip, resolveCommit } from "../git/refs.ts";
import type { Git } from "../git/run.ts";
import { sourceOf } from "../provision/source.ts";
import type { Pristine, Row } from "../registry/records.ts";
import { type BytePath, childOf } from "../system/byte-path.ts";
import { isSameFile, statOf } from "../system/files.ts";
import { waitForAll } from "../system/tasks.ts";
import { TreeView } from "../system/tree-view.ts";
import { readCacheRule } from "./cache-rules.ts";
import { type Inventory, type Rules, takeInventory } from "./inventory.ts";
import type { Manifest } from "./manifest.ts";
import { type PrivateState, readPrivateState } from "./private-state.ts";

const READ_BY_GROUP_AND_OTHERS = 0o044;

export interface IndexState extends IndexFacts {
  /** The changes from the base to the index. */
  entries: Entry[];
  /** The changes from HEAD to the index. */
  staged: Difference[];
  intentToAdd: Entry[];
}

/** Everything about a worktree that a removal must account for. Reading it changes nothing. */
export interface Examination {
  head: Head;
  base: Pristine;
  branch: Manifest["branch"];
  index: IndexState;
  privateState: PrivateState;
  inventory: Inventory;
  /** Entries of the base whose files have been touched. */
  touched: Entry[];
  /** What the index has at each path that may have changed; a later entry overrides an earlier one. */
  known: Entry[];
  /** Paths of HEAD or of the index that may no longer be files. */
  suspects: BytePath[];
}

function indexFileOf({ options }: Git): string {
  return options.indexFile ?? join(options.gitDir ?? "", "index");
}

/** The index of the git directory that `git` is set to, if we can read it ourselves. */
export function readIndexFile(git: Git, anyObject: string): Promise<IndexFile | undefined> {
  return IndexFile.readIfSimple(indexFileOf(git), anyObject);
}

/** `baseIndex` is an index that has just what `base` has. Until git writes the real one, the two are one file. */
export async function readIndex(git: Git, base: string, head: Head, baseIndex = ""): Promise<IndexState> {
  const headTree = head.commit ?? emptyObject(base, "tree");
  const fromBase = isSameFile(indexFileOf(git), baseIndex) ? [] : diffIndex(git, base);
  const [differences, staged, facts] = await waitForAll([
    fromBase,
    headTree === base ? fromBase : diffIndex(git, headTree),
    // Most indexes have nothing out of the ordinary, which is quicker to see than to have git list them.
    readIndexFile(git, base).then((index) => (index?.isOrdinary() ? noIndexFacts() : readIndexFacts(git))),
  ]);
  const emptyBlob = emptyObject(base, "blob");
  let intentToAdd = staged.map(({ after }) => after).filter(({ oid }) => oid === emptyBlob);
  if (intentToAdd.length > 0) {
    const real = (await diffIndex(git, headTree, "invisible")).filter(({ after }) => after.mode !== ABSENT);
    const reallyEmpty = new Set(real.map(({ after }) => after.path));
    intentToAdd = intentToAdd.filter(({ path }) => !reallyEmpty.has(path));
  }
  // A conflict's stages cannot join an entry that the base left at stage 0.
  const entries = [...differences.map(({ after }) => after), ...absent(facts.unmerged), ...facts.unmerged];
  return { ...facts, entries, staged, intentToAdd };
}

/**
 * The path of the pristine index, or "" if that was written after `since` and so cannot be trusted. It begins as a
 * hard link to the real index, so a tool that writes into that one changes it too.
 */
export function pristineIndexOf({ gitDir }: Row, since: number): string {
  const path = join(gitDir, PRISTINE_INDEX);
  return (statOf(path)?.mtimeMs ?? 0) <= Math.ceil(since) ? path : "";
}

/** A HEAD with no commit still needs one to compare with. It does not matter which, since all that differs is saved. */
export async function anyCommit(git: Git, { baseCommit }: Row): Promise<string> {
  return (await resolveCommit(git, baseCommit)) ?? (await listAllTips(git))[0] ?? "";
}

export async function readRules(ctx: Context, row: Row, view: TreeView): Promise<Rules> {
  return {
    isCache: readCacheRule(sourceOf(row), view),
    objectReaders: statSync(objectsOf(row.commonDir)).mode & READ_BY_GROUP_AND_OTHERS,
    provisioned: await ctx.registry.provisioned.read(row.id),
  };
}

/** Gives each changed path its fate. There are no `changes` if the checkout was deleted by hand. */
export async function sortChanges(
  git: Git,
  view: TreeView,
  changes: Changes | undefined,
  index: IndexState,
  rules: Rules,
): Promise<Pick<Examination, "inventory" | "touched" | "known" | "suspects">> {
  const staged = index.staged.map(({ after }) => after);
  const touched = [...(changes?.touched.values() ?? [])];
  const known = [
    ...touched,
    ...staged.filter(({ mode }) => mode !== ABSENT),
    ...index.assumeUnchanged,
    ...index.skipWorktree,
    ...index.entries,
  ];
  // Only a walk of the pristine commit's directories finds a submodule that has been filled.
  for (const path of rules.live ? index.gitlinks : [])
    if (view.stat(childOf(path, ".git"))) changes?.added.add(path);
  const intentToAdd = pathsOf(index.intentToAdd);
  const inventory: Inventory = changes
    ? await takeInventory(git, view, { ...rules, changes, known, intentToAdd })
    : { items: new Map(), discarded: [], ignored: new Set() };
  const suspects = changes ? [...pathsOf([...touched, ...index.entries, ...staged]), ...index.gitlinks] : [];
  return { inventory, touched, known, suspects };
}

/** `tree` is where the checkout is now, and undefined if it was deleted by hand. */
export async function examineWorktree(
  ctx: Context,
  row: Row,
  tree: string | undefined,
  temporary: string,
): Promise<Examination> {
  const git = worktreeGit(ctx, row, tree ?? temporary);
  const { pristine } = row;
  const head = await readHead(git);
  const pristineIsThere = tree && pristine && (await hasCommit(git, head, pristine.commit));
  // Without the pristine commit, which a rebase and a prune can take away, every file counts as changed.
  const base: Pristine =
    pristine && pristineIsThere
      ? pristine
      : {
          commit: head.commit ?? (await anyCommit(git, row)),
          since: 0,
          sparse: tree ? undefined : pristine?.sparse,
        };
  const view = new TreeView(tree ?? temporary);
  const pristineIndex = base === pristine ? pristineIndexOf(row, pristine.since) : "";

  const [changes, index, privateState, tip, config, rules] = await waitForAll([
    tree ? findChanges(git, view, base, pristineIndex, temporary) : undefined,
    readIndex(git, base.commit, head, pristineIndex),
    readPrivateState(git, row.gitDir, { head }),
    readTip(git, head, row.branch),
    mayHaveBranchConfig(row.commonDir, row.branch) ? readBranchConfig(git, row.branch) : [],
    readRules(ctx, row, view),
  ]);
  const sorted = await sortChanges(git, view, changes, index, rules);
  const branch = { name: row.branch, tip, config };
  return { head, base, branch, index, privateState, ...sorted };
}
