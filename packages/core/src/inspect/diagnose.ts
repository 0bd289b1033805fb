import { addonStatus, probe } from "@openclaw/worktrees-native-clone";
import type { Context } from "../context.ts";
import { isAtLeast, readVersion } from "../git/installation.ts";
import { isGitDirectory } from "../git/repository.ts";
import { templateOf } from "../pool/prepared.ts";
import { budgetBytes, diskBytesOf, listPrepared } from "../pool/shrink.ts";
import { formatBytes } from "../protocol/bytes.ts";
import type { Diagnosis } from "../protocol/inspection.ts";
import { shortId } from "../protocol/words.ts";
import type { PoolRow } from "../registry/pools.ts";
import type { Row } from "../registry/records.ts";
import { measureSnapshots } from "../snapshot/directory.ts";
import { nearestExisting } from "../system/files.ts";
import { reserveOf } from "../system/space.ts";
import { realOrSame } from "./find.ts";
import { hasCheckout, isSetupUnfinished } from "./record.ts";
import { hasSource, sourceUnavailable, withCurrentSource } from "./source.ts";
import { countStockWorktrees } from "./stock.ts";

type Root = Diagnosis["roots"][number];
type Problem = Diagnosis["problems"][number];

const OLDEST_GIT = "2.39";

async function examineRoot(ctx: Context, path: string): Promise<Root> {
  const existing = nearestExisting(path);
  const [space, found] = await Promise.all([ctx.readSpace(existing), probe(existing)]);
  const sizes = { path, freeBytes: space.freeBytes, reserveBytes: reserveOf(space) };
  if (!ctx.settings.worktreeAcceleration)
    return { ...sizes, acceleration: "off", reason: "worktreeAcceleration is false" };
  return found.backend
    ? { ...sizes, acceleration: found.backend }
    : { ...sizes, acceleration: "prepared", reason: found.reason };
}

function describePool(ctx: Context, pool: PoolRow): Diagnosis["pools"][number] | undefined {
  const all = listPrepared(ctx, pool);
  if (all.length === 0) return undefined;
  return {
    repository: pool.sourceRoot ?? pool.commonDir,
    isSparse: pool.variant !== "",
    hasTemplate: templateOf(ctx, pool) !== undefined,
    spares: ctx.registry.pools.prepared(pool, "spare").length,
    bytes: diskBytesOf(...all),
  };
}

function problemOf(ctx: Context, row: Row): Problem | undefined {
  const { journal, leases } = ctx.registry;
  const intent = journal.get(row.id);
  if (intent) {
    if (leases.isLocked(row.id)) return undefined;
    return {
      message: `The ${intent.verb} of ${row.name} was interrupted.`,
      hint: "Run: openclaw-worktrees gc",
    };
  }
  if (!hasSource(row)) {
    const { message, hint } = sourceUnavailable(row);
    return { message, hint };
  }
  if (row.state !== "live") return undefined;
  if (!hasCheckout(row)) {
    const hint = `Mount its volume, or save its commits with: openclaw-worktrees remove ${row.id}`;
    return { message: `The checkout of ${row.name} is missing from ${row.path}.`, hint };
  }
  const runAgain = (verb: string): string => `Run: openclaw-worktrees ${verb} ${shortId(row.id)}`;
  if (!isGitDirectory(row.gitDir))
    return { message: `git has lost its record of ${row.name}.`, hint: runAgain("restore") };
  if (!isSetupUnfinished(row) || leases.isLocked(row.id)) return undefined;
  const how = row.setup === "pending" ? "was interrupted" : "did not finish";
  return { message: `The setup of ${row.name} ${how}.`, hint: runAgain("setup") };
}

export async function diagnose(ctx: Context): Promise<Diagnosis> {
  const { records, journal, pools } = ctx.registry;
  const rows = [...records.visible(), ...journal.listOpen().flatMap((id) => records.get(id) ?? [])];
  const paths = new Set([realOrSame(ctx.settings.worktreeRoot), ...records.live().map(({ root }) => root)]);
  const roots = await Promise.all([...paths].map((path) => examineRoot(ctx, path)));
  const gitVersion = await readVersion(ctx.git);

  const problems: Problem[] = [];
  if (!isAtLeast(gitVersion, OLDEST_GIT)) {
    problems.push({ message: `git ${gitVersion} is too old.`, hint: `Install git ${OLDEST_GIT} or later.` });
  }
  for (const { path, freeBytes, reserveBytes } of roots.filter(
    (root) => root.freeBytes < root.reserveBytes,
  )) {
    const message = `${path} has ${formatBytes(freeBytes)} free, under its reserve of ${formatBytes(reserveBytes)}, so creates are refused.`;
    problems.push({ message, hint: "Free some space, or set worktreeRoot to a larger volume." });
  }
  for (const row of new Map(rows.map((each) => [each.id, each])).values()) {
    const problem = problemOf(ctx, withCurrentSource(ctx, row));
    if (problem) problems.push(problem);
  }
  for (const { commonDir, problem } of pools.all().filter((pool) => pool.problem)) {
    const hint = "Creates still work, through git. Try again with: openclaw-worktrees warm <repo-root>";
    problems.push({ message: `No checkout could be prepared for ${commonDir}: ${problem}`, hint });
  }
  return {
    stateDir: ctx.stateDir,
    gitVersion,
    addon: addonStatus(),
    roots,
    pools: pools.all().flatMap((pool) => describePool(ctx, pool) ?? []),
    poolBudgetBytes: budgetBytes(ctx),
    snapshots: await measureSnapshots(ctx),
    stockWorktrees: countStockWorktrees(ctx),
    problems,
  };
}
