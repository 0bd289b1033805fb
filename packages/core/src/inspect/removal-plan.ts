import { createHash } from "node:crypto";
import type { RemoveInput } from "../api.ts";
import { type Context, worktreeGit } from "../context.ts";
import { withTemporary } from "../directories.ts";
import { hasCode, WorktreeError } from "../errors.ts";
import { countCommits, REMOTE_BRANCHES } from "../git/commits.ts";
import { type Head, readHead } from "../git/refs.ts";
import { listChanged } from "../git/status.ts";
import type { RemovalPlan } from "../protocol/results.ts";
import type { Row } from "../registry/records.ts";
import type { SnapshotSize } from "../snapshot/directory.ts";
import { type Examination, examineWorktree } from "../snapshot/examine.ts";
import { summarizeFates } from "../snapshot/inventory.ts";
import { type Item, listSetAsideDirectories, namesOf } from "../snapshot/item.ts";
import { findRepositories } from "../snapshot/repositories.ts";
import { below, isWithin, toText } from "../system/byte-path.ts";
import { TreeView } from "../system/tree-view.ts";
import { measureTree } from "../system/trees.ts";
import { findObstacle } from "./obstacles.ts";
import { requireNoOutsideWorktrees } from "./outside-worktrees.ts";
import { hasCheckout } from "./record.ts";
import { requireSource } from "./source.ts";
import { listHiddenEdits, listUncommitted } from "./work.ts";

function examineInPlace(ctx: Context, row: Row): Promise<Examination> {
  return withTemporary(ctx, (temporary) =>
    examineWorktree(ctx, row, hasCheckout(row) ? row.path : undefined, temporary),
  );
}

/** What a worktree's snapshot would hold outside the repository. */
export async function estimateSnapshotSize(ctx: Context, row: Row): Promise<SnapshotSize> {
  const total = { keptBytes: 0, cacheBytes: 0 };
  if (!hasCheckout(row)) return total;
  for (const { path, fate, role, type, size } of (await examineInPlace(ctx, row)).inventory.items.values()) {
    const bytes = fate === "aside" && type === "directory" ? await measureTree(below(row.path, path)) : size;
    total.keptBytes += bytes;
    if (role === "cache") total.cacheBytes += bytes;
  }
  return total;
}

/**
 * The caches that a worktree's snapshot would delete when they expire. A cache with a repository in it is never
 * deleted early.
 */
export async function listDroppableCaches(ctx: Context, row: Row): Promise<string[]> {
  if (!hasCheckout(row)) return [];
  const view = new TreeView(row.path);
  const caches: Item[] = [];
  for (const item of (await examineInPlace(ctx, row)).inventory.items.values())
    if (item.role === "cache" && (await findRepositories(view, item.path).next()).done) caches.push(item);
  return namesOf(caches);
}

/** A removal makes this check after its snapshot, when it knows the nested repositories at no extra cost. */
export async function findOutsideObstacle(
  ctx: Context,
  row: Row,
  examination?: Examination,
): Promise<WorktreeError | undefined> {
  try {
    const { items } = (examination ?? (await examineInPlace(ctx, row))).inventory;
    const tree = hasCheckout(row) ? row.path : undefined;
    await requireNoOutsideWorktrees(row, tree, listSetAsideDirectories(items.values()));
    return undefined;
  } catch (error) {
    // A checkout that cannot be examined fails its snapshot, which is where that is reported.
    if (hasCode(error, "aborted")) throw error;
    return hasCode(error, "busy") ? error : undefined;
  }
}

type Fates = Omit<RemovalPlan, "obstacle" | "headBranch" | "planId">;

/** The id stands for all that a plan shows, and for the commit that is checked out. */
function toPlan(fates: Fates, head: Head | undefined, obstacle: WorktreeError | undefined): RemovalPlan {
  const planId = createHash("sha256")
    .update(JSON.stringify([fates, head]))
    .digest("hex");
  return { ...fates, headBranch: head?.branch, obstacle: obstacle?.message, planId };
}

/** Whatever broke the snapshot may break any read here, and the repository itself may be gone. */
async function planWithoutSnapshot(ctx: Context, row: Row): Promise<RemovalPlan> {
  const git = worktreeGit(ctx, row, row.path);
  const head = await readHead(worktreeGit(ctx, row)).catch(() => undefined);
  const discarded = hasCheckout(row) ? await listUncommitted(git, row.path) : [];
  const fates = { saved: [], kept: [], setAside: [], caches: [], discarded, unpushedCommits: 0 };
  return toPlan(fates, head, await findObstacle(ctx, row));
}

async function planSnapshot(ctx: Context, row: Row): Promise<RemovalPlan> {
  requireSource(row);
  const tree = hasCheckout(row) ? row.path : undefined;
  const git = worktreeGit(ctx, row, tree);
  const examination = await examineInPlace(ctx, row);
  const { head, index, inventory, privateState } = examination;
  const changed = tree
    ? [...(await listChanged(git)), ...(await listHiddenEdits(ctx, git, new TreeView(tree), index))]
    : index.staged.map(({ after }) => after.path);
  const outsideGit = [...inventory.items.values()].filter(({ fate }) => fate === "keep" || fate === "aside");
  const outside = new Set(outsideGit.map(({ path }) => path));
  const fates = {
    saved: [...new Set(changed)]
      .filter((path) => !isWithin(outside, path))
      .map(toText)
      .sort(),
    kept: namesOf(outsideGit.filter(({ fate }) => fate === "keep")),
    ...summarizeFates(inventory),
    unpushedCommits: head.commit ? await countCommits(git, [head.commit], [REMOTE_BRANCHES]) : 0,
    operation: privateState.operation,
  };
  const obstacle = (await findObstacle(ctx, row)) ?? (await findOutsideObstacle(ctx, row, examination));
  return toPlan(fates, head, obstacle);
}

export function planRemoval(
  ctx: Context,
  row: Row,
  { force }: Pick<RemoveInput, "force">,
): Promise<RemovalPlan> {
  if (row.state !== "live") {
    throw new WorktreeError(
      "not-live",
      `${row.name} is already removed.`,
      `Bring it back with: openclaw-worktrees restore ${row.id}`,
    );
  }
  return force ? planWithoutSnapshot(ctx, row) : planSnapshot(ctx, row);
}

/** Someone who confirmed a plan has agreed to that one, and not to whatever the worktree holds by now. */
export async function requireSamePlan(ctx: Context, row: Row, input: RemoveInput): Promise<void> {
  if (input.planId === undefined || row.state !== "live") return;
  if ((await planRemoval(ctx, row, input)).planId === input.planId) return;
  const message = `${row.name} has changed since its removal was previewed, so it stays.`;
  throw new WorktreeError("changed", message, "Look at what it holds now, then confirm again.");
}
