import { IDLE_MS } from "../config/limits.ts";
import { type Context, repositoryGit, worktreeGit } from "../context.ts";
import { hasCode, messageOf } from "../errors.ts";
import { readAllHeads, readHead, type WorktreeHead } from "../git/refs.ts";
import type { Usage, WorktreeDetails } from "../protocol/inspection.ts";
import type { Row } from "../registry/records.ts";
import { readManifest } from "../snapshot/manifest.ts";
import { onAllCores, together } from "../system/pace.ts";
import { measureTree } from "../system/trees.ts";
import { type Lock, lockOn } from "./lock.ts";
import { expiryOf, hasCheckout } from "./present.ts";
import { requireSource } from "./source.ts";
import { type Position, readStandings } from "./standing.ts";
import { listChanged } from "./work.ts";

/** Keeps a command line short, and the counting for a batch quick. */
const BATCH_WORKTREES = 100;

type Facts = Partial<WorktreeDetails>;

function toFailure(error: unknown): Facts {
  if (hasCode(error, "aborted")) throw error;
  return { error: messageOf(error) };
}

function whyKept(ctx: Context, row: Row, lock: Lock | undefined): WorktreeDetails["keptBecause"] {
  if (lock) return lock.kind === "run" ? "running" : "locked";
  if (row.ownerKind === "manual") return "manual";
  return ctx.now() - row.lastActiveAt > IDLE_MS ? undefined : "recent";
}

async function readOwn(ctx: Context, row: Row): Promise<WorktreeDetails> {
  const live = row.state === "live";
  const details: WorktreeDetails = { id: row.id, running: false };
  if (!live) Object.assign(details, { sizeBytes: row.keptBytes, expiresAt: expiryOf(row) });
  try {
    requireSource(ctx, row);
    if (!live) return details;
    const lock = await lockOn(ctx, row);
    Object.assign(details, { running: lock?.kind === "run", lock, keptBecause: whyKept(ctx, row, lock) });
    const [changed, sizeBytes] = await together([
      hasCheckout(row) ? listChanged(worktreeGit(ctx, row, row.path)) : undefined,
      measureTree(row.path),
    ]);
    return { ...details, changedFiles: changed?.length, sizeBytes };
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
        ? readManifest(ctx, row).head
        : listed && others.length === 0
          ? listed
          : await readHead(worktreeGit(ctx, row));
    if (commit) positions.push({ row, tip: commit });
  }
  return positions;
}

/** One worktree that git cannot read fails its batch, so the batch is halved until that one stands alone. */
async function readBatch(ctx: Context, rows: Row[]): Promise<[id: string, Facts][]> {
  try {
    for (const row of rows) requireSource(ctx, row);
    return [...(await readStandings(ctx, await findPositions(ctx, rows)))];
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
export function totalBytes(ctx: Context, checkouts: Map<string, number>): number {
  return [...checkouts.values()].reduce((sum, bytes) => sum + bytes, ctx.registry.records.keptBytes());
}

export async function readUsage(ctx: Context): Promise<Usage> {
  const live = ctx.registry.records.live();
  return { count: live.length, totalBytes: totalBytes(ctx, await measureCheckouts(live)) };
}
