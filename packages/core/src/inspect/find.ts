import { realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";
import type { Context } from "../context.ts";
import { WorktreeError } from "../errors.ts";
import { readWorkingBranch } from "../git/working-branch.ts";
import { shortId } from "../protocol/words.ts";
import type { Row } from "../registry/records.ts";
import { exists } from "../system/files.ts";
import { keepNearest } from "./enclosing.ts";
import { hasCheckout } from "./record.ts";

/** A shorter prefix is more likely a mistyped name, and would pick a worktree by chance. */
const MIN_PREFIX = 4;

/** Resolves the links in as much of an absolute path as exists. */
export function realOrSame(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(realOrSame(dirname(path)), basename(path));
  }
}

/**
 * `resolve` alone would cancel `name/..` without a look, though the name may be missing or a link. Leading `..` need
 * no look, and so work from a folder that has been removed.
 */
function resolveOnDisk(cwd: string, text: string): string | undefined {
  const [, climb, rest = ""] = text.match(/^(.*[\\/]\.\.)(?:[\\/]+(.*))?$/s) ?? [];
  if (!climb || /^(\.\.?[\\/]+)*\.\.$/.test(climb)) return resolve(cwd, text);
  try {
    return resolve(realpathSync.native(isAbsolute(climb) ? climb : resolve(cwd) + sep + climb), rest);
  } catch {
    return undefined;
  }
}

/**
 * A path that does not exist is a typing error or a branch, unless it is a worktree's own. One in a nested
 * repository means that repository. Neither may be taken for the worktree around it.
 */
function byPath(ctx: Context, text: string, cwd: string): Row[] {
  const absolute = resolveOnDisk(cwd, text);
  if (!absolute || absolute.includes("\0")) return [];
  const named = realOrSame(absolute);
  for (let path = named; dirname(path) !== path; path = dirname(path)) {
    const rows = ctx.registry.records.atPath(path);
    // An adopted worktree may lie where a removed one did.
    if (rows.some(({ state }) => state === "live")) return rows.filter(({ state }) => state === "live");
    if (rows.length > 0 || !exists(named) || exists(join(path, ".git"))) return rows;
  }
  return [];
}

/** The branch on its record, or the one that it is on now. Removed worktrees may have been on a live one's branch. */
function byBranch(ctx: Context, text: string): Row[] {
  const { records } = ctx.registry;
  const branch = text.replace(/^refs\/heads\//, "");
  const checkedOut = records.live().filter((row) => readWorkingBranch(row.gitDir) === branch);
  const isSuperseded = (row: Row): boolean =>
    row.state !== "live" && checkedOut.some(({ commonDir }) => commonDir === row.commonDir);
  return [...records.onBranch(branch).filter((row) => !isSuperseded(row)), ...checkedOut];
}

/** A create that died in its setup counts as live, since the next call that locks it makes it so. */
function byNameOrId(ctx: Context, text: string): Row[] {
  const { records, journal, leases } = ctx.registry;
  return records.matching(text, { includeCreating: true }).flatMap((row) => {
    if (row.state !== "creating") return row;
    const isCutShort = journal.get(row.id)?.step === "setup" && leases.alive("lock", row.id).length === 0;
    return isCutShort && hasCheckout(row) ? { ...row, state: "live" as const } : [];
  });
}

/** Ids and paths mean the same everywhere, but each repository has names and branches of its own. */
interface Matches {
  exact: Row[];
  named: Row[];
}

function findMatches(ctx: Context, text: string, cwd: string, repoRoots?: string[]): Matches {
  const keep = (rows: Row[]): Row[] => rows.filter(({ repoRoot }) => repoRoots?.includes(repoRoot) ?? true);
  if (isAbsolute(text) || /^\.\.?([\\/]|$)/.test(text))
    return { exact: keep(byPath(ctx, text, cwd)), named: [] };
  if (/[\\/.]/.test(text)) return { exact: keep(byPath(ctx, text, cwd)), named: keep(byBranch(ctx, text)) };
  const rows = keep(byNameOrId(ctx, text));
  const [exact, named] = [rows.filter(({ id }) => id === text), rows.filter(({ name }) => name === text)];
  if (exact.length + named.length > 0) return { exact, named };
  return { exact: text.length < MIN_PREFIX ? [] : rows, named: keep(byBranch(ctx, text)) };
}

function inAnotherRepository(text: string, rows: Row[]): WorktreeError {
  const choices = [...new Set(rows.map(({ id, repoRoot }) => `${shortId(id)} in ${repoRoot}`))];
  const hint = `For that of another repository, use its id: ${choices.join(", ")}`;
  return new WorktreeError("not-found", `This repository has no worktree ${JSON.stringify(text)}.`, hint);
}

export function notFound(text: string): WorktreeError {
  const hint = "See them with: openclaw-worktrees list";
  const message =
    text === "."
      ? "This folder is not in a managed worktree."
      : `There is no worktree ${JSON.stringify(text)}.`;
  return new WorktreeError("not-found", message, hint);
}

/**
 * Finds a worktree by id, unique id prefix, name, branch, or a path in its checkout.
 * Only a `cwd` that is given narrows a name to one repository, since a host's own folder says nothing of its callers.
 * With `repoRoots`, it is as if no other repository had any worktree.
 */
export function findWorktree(ctx: Context, text: string, cwd?: string, repoRoots?: string[]): Row {
  const { exact, named } = findMatches(ctx, text, cwd ?? ".", repoRoots);
  const near = cwd === undefined || repoRoots ? named : keepNearest(ctx, named, realOrSame(resolve(cwd)));
  const [row, ...others] = new Map([...near, ...exact].map((match) => [match.id, match])).values();
  if (!row) throw named.length > 0 ? inAnotherRepository(text, named) : notFound(text);
  if (others.length === 0) return row;
  const choices = [row, ...others].map(({ id, name, repoRoot }) => `${id} (${name} in ${repoRoot})`);
  const message = `${JSON.stringify(text)} matches several worktrees: ${choices.join(", ")}.`;
  throw new WorktreeError("ambiguous", message, "Use the id.");
}
