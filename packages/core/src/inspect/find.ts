import { realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";
import type { Context } from "../context.ts";
import { WorktreeError } from "../errors.ts";
import { readHeadFile } from "../git/registration.ts";
import type { Row } from "../registry/records.ts";
import { exists } from "../system/files.ts";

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
  if (!absolute) return [];
  const named = realOrSame(absolute);
  for (let path = named; dirname(path) !== path; path = dirname(path)) {
    const rows = ctx.registry.records.atPath(path);
    if (rows.length > 0 || !exists(named) || exists(join(path, ".git"))) return rows;
  }
  return [];
}

/** The branch that we made for it, or else the one that it has checked out now. */
function byBranch(ctx: Context, text: string): Row[] {
  const { records } = ctx.registry;
  const branch = text.replace(/^refs\/heads\//, "");
  const checkedOut = records.live().filter((row) => readHeadFile(row.gitDir) === branch);
  return [...records.onBranch(branch), ...checkedOut];
}

function findMatches(ctx: Context, text: string, cwd: string): Row[] {
  if (isAbsolute(text) || /^\.\.?([\\/]|$)/.test(text)) return byPath(ctx, text, cwd);
  if (/[\\/.]/.test(text)) {
    const branches = byBranch(ctx, text);
    return [...branches, ...byPath(ctx, text, cwd)];
  }
  const rows = ctx.registry.records.matching(text);
  const exact = rows.filter(({ id, name }) => id === text || name === text);
  return exact.length > 0 ? exact : [...byBranch(ctx, text), ...(text.length < MIN_PREFIX ? [] : rows)];
}

export function notFound(text: string): WorktreeError {
  const hint = "See them with: openclaw-worktrees list";
  return new WorktreeError("not-found", `There is no worktree ${JSON.stringify(text)}.`, hint);
}

/** Finds a worktree by id, unique id prefix, name, branch, or a path in its checkout. */
export function findWorktree(ctx: Context, text: string, cwd = "."): Row {
  const [row, ...others] = new Map(findMatches(ctx, text, cwd).map((match) => [match.id, match])).values();
  if (!row) throw notFound(text);
  if (others.length === 0) return row;
  const choices = [row, ...others].map(({ id, name, repoRoot }) => `${id} (${name} in ${repoRoot})`);
  const message = `${JSON.stringify(text)} matches several worktrees: ${choices.join(", ")}.`;
  throw new WorktreeError("ambiguous", message, "Use the id.");
}
