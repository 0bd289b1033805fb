import { join } from "node:path";
import { indexIn, withTemporary } from "../areas.ts";
import { withClaim } from "../capacity/claim.ts";
import { type Context, worktreeGit } from "../context.ts";
import { WorktreeError } from "../errors.ts";
import { ABSENT, hashFiles } from "../git/entries.ts";
import { matchIgnored } from "../git/ignore.ts";
import { writeCommits } from "../git/objects.ts";
import type { RemoveResult } from "../protocol/results.ts";
import type { Row } from "../registry/records.ts";
import { isWithin, toText } from "../system/byte-path.ts";
import { pacer, together } from "../system/pace.ts";
import { TreeView } from "../system/tree-view.ts";
import { measureTree } from "../system/trees.ts";
import { planCommits, planRefresh, planUnstage } from "./commit.ts";
import { type Examination, examine } from "./examine.ts";
import { bytesOf, type Item } from "./item.ts";
import { type Manifest, SNAPSHOT_FORMAT, snapshotRefOf } from "./manifest.ts";
import { Store } from "./store.ts";

const ATTEMPTS = 3;

export interface Captured extends Pick<RemoveResult, "discarded" | "setAside"> {
  manifest: Manifest;
  keptBytes: number;
}

/** Paths for people to read; directories end in a slash. */
export function namesOf(items: Iterable<Item>): string[] {
  return [...items].map(({ path, type }) => toText(path) + (type === "directory" ? "/" : "")).sort();
}

export function asideOf(items: Iterable<Item>): Item[] {
  return [...items].filter(({ fate }) => fate === "aside");
}

async function measureAside(root: string, items: Item[]): Promise<number> {
  let bytes = 0;
  for (const { path, type, size } of asideOf(items))
    bytes += type === "directory" ? await measureTree(join(root, toText(path))) : size;
  return bytes;
}

async function save(
  ctx: Context,
  row: Row,
  view: TreeView,
  examination: Examination,
  reason: string,
  temporary: string,
): Promise<Captured> {
  const { head, base, branch, index, inventory, privateState } = examination;
  const git = worktreeGit(ctx, row, view.root);
  const items = [...inventory.items.values()];
  const toCommit = items.filter(({ fate }) => fate === "commit").map(({ path }) => path);
  const addedToIndex = index.staged
    .filter(({ before }) => before.mode === ABSENT && inventory.items.get(before.path)?.fate === "commit")
    .map(({ before }) => before.path);
  const [hashed, addedByForce] = await together([
    hashFiles(git.with({ indexFile: indexIn(temporary) }), toCommit, examination.known),
    matchIgnored(git, addedToIndex),
  ]);

  const store = new Store(ctx.registry.saved.writer(row.id), ctx.registry.pacer(ctx.signal));
  const [, , ...asideBytes] = await together([
    writeCommits(git, snapshotRefOf(row), ctx.now(), planCommits(examination, hashed, reason)),
    store
      .add("tree", view, items, hashed)
      .then(() => store.add("git", new TreeView(row.gitDir), privateState.items)),
    measureAside(view.root, items),
    measureAside(row.gitDir, privateState.items),
  ]);
  return {
    manifest: {
      format: SNAPSHOT_FORMAT,
      base: { commit: base.commit, sparse: base.sparse },
      head,
      branch,
      index: [...planRefresh(examination, hashed), ...index.entries],
      intentToAdd: index.intentToAdd,
      resolved: index.resolved,
      unstage: planUnstage(examination, hashed, addedByForce),
      assumeUnchanged: index.assumeUnchanged.map(({ path }) => path),
      skipWorktree: index.skipWorktree.map(({ path }) => path),
      tags: privateState.tags,
      bytes: bytesOf(items, "commit", "keep"),
    },
    keptBytes: store.bytes + asideBytes[0] + asideBytes[1],
    discarded: namesOf(inventory.discarded),
    setAside: namesOf(asideOf(items)),
  };
}

/** A process with an open file or its working directory in the checkout can still write after the rename. */
async function findRewritten(
  ctx: Context,
  view: TreeView,
  { inventory }: Examination,
): Promise<Item | undefined> {
  const pace = pacer(ctx.signal);
  for (const item of inventory.items.values()) {
    const matters =
      item.fate !== "absent" && item.fate !== "aside" && !isWithin(inventory.ignored, item.path);
    if (matters && view.stat(item.path)?.ctimeMs !== item.ctimeMs) return item;
    await pace();
  }
  return undefined;
}

/**
 * Saves a worktree to its snapshot ref and to the registry, and changes nothing in it. The caller records
 * the manifest. `tree` is where the checkout is now, and undefined if it was deleted by hand.
 */
export async function captureSnapshot(
  ctx: Context,
  row: Row,
  tree: string | undefined,
  reason: string,
): Promise<Captured> {
  for (let attempt = 1; ; attempt++) {
    await ctx.registry.saved.deleteSnapshot(row.id);
    const [captured, rewritten] = await withTemporary(ctx, (temporary) =>
      withClaim(ctx, "removal", async (claim) => {
        const view = new TreeView(tree ?? temporary);
        const examination = await examine(ctx, row, tree, temporary);
        const items = [...examination.inventory.items.values(), ...examination.privateState.items];
        await claim.require([
          [row.commonDir, bytesOf(items, "commit")],
          [ctx.registry.path, bytesOf(items, "keep")],
        ]);
        return [
          await save(ctx, row, view, examination, reason, temporary),
          await findRewritten(ctx, view, examination),
        ] as const;
      }),
    );
    if (!rewritten) return captured;
    if (attempt === ATTEMPTS) {
      const message = `A process is still writing to ${toText(rewritten.path) || "the checkout"}.`;
      throw new WorktreeError("snapshot-failed", message, "Stop it, then remove the worktree again.");
    }
  }
}
