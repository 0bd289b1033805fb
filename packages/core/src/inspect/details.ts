import { IDLE_MS } from "../config/limits.ts";
import { type Context, repositoryGit, worktreeGit } from "../context.ts";
import { hasCode, messageOf } from "../errors.ts";
import { readAllHeads, readHead, type WorktreeHead } from "../git/refs.ts";
import type { Git } from "../git/run.ts";
import { listChanged } from "../git/status.ts";
import type { Usage, WorktreeDetails } from "../protocol/inspection.ts";
import type { Row } from "../registry/records.ts";
import { measureSnapshot, measureSnapshots } from "../snapshot/directory.ts";
import { readManifest, requireSnapshot } from "../snapshot/manifest.ts";
import { withSnapshotObjects } from "../snapshot/objects.ts";
import { onAllCores, together } from "../system/pace.ts";
import { measureTree } from "../system/trees.ts";
import { readUse } from "./activity.ts";
import { type Lock, lockOn } from "./lock.ts";
import { expiryOf, hasCheckout } from "./present.ts";
import { requireSource } from "./source.ts";
import { type Position, readStandings } from "./standing.ts";

/** Keeps a command line short, and the counting for a batch quick. */
const BATCH_WORKTREES = 100;

type Facts = Partial<WorktreeDetails>;

function toFailure(error: unknown): Facts {
  if (hasCode(error, "aborted")) throw error;
  return { error: messageOf(error) };
}

function whyKept(
  ctx: Context,
  row: Row,
  lock: Lock | undefined,
  lastActiveAt: number,
): WorktreeDetails["keptBecause"] {
  if (lock) return lock.kind === "run" ? "running" : "locked";
  if (row.ownerKind === "manual") return "manual";
  return ctx.now() - lastActiveAt > IDLE_MS ? undefined : "recent";
}

async function readOwn(ctx: Context, row: Row): Promise<WorktreeDetails> {
  const live = row.state === "live";
  const details: WorktreeDetails = { id: row.id, running: false };
  try {
    if (!live) {
      const { keptBytes, cacheBytes } = await measureSnapshot(ctx, row, requireSnapshot(ctx, row));
      Object.assign(details, { sizeBytes: keptBytes, cacheBytes, expiresAt: expiryOf(row) });
    }
    requireSource(ctx, row);
    if (!live) return details;
    const lock = await lockOn(ctx, row);
    Object.assign(details, {
      running: lock?.kind === "run",
      lock,
      keptBecause: whyKept(ctx, row, lock, row.lastActiveAt),
    });
    const [changed, use] = await together([
      hasCheckout(row) ? listChanged(worktreeGit(ctx, row, row.path)) : undefined,
      readUse(row),
    ]);
    return {
      ...details,
      changedFiles: changed?.length,
      sizeBytes: use.bytes,
      keptBecause: whyKept(ctx, row, lock, use.lastActiveAt),
    };
  } catch (error) {
    return { ...details, ...toFailure(error) };
  }
}

/** One listing serves a repository. It misses a worktree that git has at another path, or at none. */
async function findPositions(ctx: Context, rows: Row[]): Promise<Position[]> {
  const live = rows.find(({ state }) => state === "live");
  const heads: WorktreeHead[] = live ? await readAllHeads(repositoryGit(ctx, live)).catch(() => []) : [];
  const positions: Position[] = [];
  for (const row of rows) {
    const [listed, ...others] = heads.filter(({ path }) => path === row.path);
    const { commit } =
      row.state !== "live"
        ? readManifest(ctx, row, requireSnapshot(ctx, row)).head
        : listed && others.length === 0
          ? listed
          : await readHead(worktreeGit(ctx, row));
    if (commit) positions.push({ row, tip: commit });
  }
  return positions;
}

/** A worktree that stands alone may do so because only its snapshot's pack has its commits. */
function historyGit(ctx: Context, [row, ...others]: Row[]): Git {
  if (!row) return ctx.git;
  const snapshot = others.length === 0 ? ctx.registry.snapshots.restorable(row.id) : undefined;
  return snapshot ? withSnapshotObjects(repositoryGit(ctx, row), row, snapshot) : repositoryGit(ctx, row);
}

/** One worktree that git cannot read fails its batch, so the batch is halved until that one stands alone. */
async function readBatch(ctx: Context, rows: Row[]): Promise<[id: string, Facts][]> {
  try {
    for (const row of rows) requireSource(ctx, row);
    return [...(await readStandings(historyGit(ctx, rows), await findPositions(ctx, rows)))];
  } catch (error) {
    const failure = toFailure(error);
    if (rows.length === 1 || hasCode(error, "timeout")) return rows.map(({ id }) => [id, failure]);
    const half = rows.length >> 1;
    return [...(await readBatch(ctx, rows.slice(0, half))), ...(await readBatch(ctx, rows.slice(half)))];
  }
}

/** Worktrees that share a repository and a base ref, whose histories are read together. */
function inBatches(rows: Row[]): Row[][] {
  const filling = new Map<string, Row[]>();
  const batches: Row[][] = [];
  for (const row of rows) {
    const key = `${row.commonDir}\0${row.baseRef}`;
    const batch = filling.get(key) ?? [];
    if (batch.push(row) === 1) batches.push(batch);
    filling.set(key, batch.length < BATCH_WORKTREES ? batch : []);
  }
  return batches;
}

export async function readDetails(ctx: Context, rows: Row[]): Promise<WorktreeDetails[]> {
  const [batches, own] = await together([
    onAllCores(inBatches(rows), (batch) => readBatch(ctx, batch)),
    onAllCores(rows, (row) => readOwn(ctx, row)),
  ]);
  const standings = new Map(batches.flat());
  return own.map((details) => (details.error ? details : { ...details, ...standings.get(details.id) }));
}

export async function measureCheckouts(rows: Row[]): Promise<Map<string, number>> {
  return new Map(await onAllCores(rows, async (row) => [row.id, await measureTree(row.path)] as const));
}

/** Live checkouts, and what snapshots keep outside git. */
export async function totalBytes(ctx: Context, checkouts: Map<string, number>): Promise<number> {
  return [...checkouts.values()].reduce((sum, bytes) => sum + bytes, (await measureSnapshots(ctx)).keptBytes);
}

export async function readUsage(ctx: Context): Promise<Usage> {
  const live = ctx.registry.records.live();
  return { count: live.length, totalBytes: await totalBytes(ctx, await measureCheckouts(live)) };
}
