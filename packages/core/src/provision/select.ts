import { realpathSync } from "node:fs";
import { join, relative } from "node:path";
import type { Context } from "../context.ts";
import { listRegistrations } from "../git/checkouts.ts";
import { splitIgnored } from "../git/ignore.ts";
import type { Repository } from "../git/repository.ts";
import { listTopmostMatching } from "../git/status.ts";
import { ancestorsOf, type BytePath, isWithin, toBytes } from "../system/byte-path.ts";
import { exists, isSpecial, readPatterns } from "../system/files.ts";
import { isBelow } from "../system/paths.ts";
import { withForwardSlashes } from "../system/platform.ts";
import { TreeView } from "../system/tree-view.ts";
import { yielder } from "../system/yield.ts";
import { hookPatterns } from "./hooks-folder.ts";

export interface Selection {
  /** Files, links and whole directories. None lies inside another. */
  paths: BytePath[];
  /** The size of the files among them. Directories are not walked until they are copied. */
  bytes: number;
}

/** For each pattern, the path that all its matches lie at or below: "" when they can be anywhere. */
export function searchRoots(manifest: string): BytePath[] {
  return manifest
    .replace(/^\xef\xbb\xbf/, "")
    .split(/\r?\n/)
    .map((line) => line.replace(/\/? *$/, ""))
    .filter((pattern) => !/^(#|!|$)/.test(pattern))
    .map((pattern) => {
      const parts = pattern.includes("/") ? pattern.replace(/^\//, "").split("/") : [];
      const wild = parts.findIndex((part) => /[*?[\\\r]|^\.{0,2}$/.test(part));
      return parts.slice(0, wild < 0 ? undefined : wild).join("/");
    });
}

/** The repository's other worktrees, and our own directories, may lie in an ignored folder such as `.claude`. */
async function withoutWorktrees(
  ctx: Context,
  repo: Repository,
  view: TreeView,
  paths: BytePath[],
): Promise<BytePath[]> {
  if (!paths.some((path) => view.isDirectory(path))) return paths;
  const own = [ctx.stateDir, ctx.settings.worktreeRoot]
    .filter(exists)
    .map((path) => realpathSync.native(path));
  const places = [...own, repo.commonDir, ...listRegistrations(repo.commonDir).map(({ path }) => path)];
  const inSource = places.filter((place) => isBelow(repo.sourceRoot, place));
  const left = new Set(
    inSource.map((place) => toBytes(withForwardSlashes(relative(repo.sourceRoot, place)))),
  );
  const above = ancestorsOf(left);
  const kept: BytePath[] = [];
  async function visit(path: BytePath): Promise<void> {
    if (isWithin(left, path)) return;
    if (above.has(path) && view.isDirectory(path))
      for (const child of await view.children(path)) await visit(child);
    else kept.push(path);
  }
  for (const path of paths) await visit(path);
  return kept;
}

export function manifestPath(sourceRoot: string): string {
  return join(sourceRoot, ".worktreeinclude");
}

/**
 * The source's paths that git holds to be both untracked and ignored, and that `.worktreeinclude` matches or the
 * hooks folder holds.
 */
export async function selectProvisioned(ctx: Context, repo: Repository): Promise<Selection> {
  const [manifest, hooks] = [manifestPath(repo.sourceRoot), hookPatterns(repo)];
  const listed = searchRoots(readPatterns(manifest));
  const roots = [...listed, ...hooks.flatMap(searchRoots)];
  if (roots.length === 0) return { paths: [], bytes: 0 };

  const git = repo.git.with({ workTree: repo.sourceRoot });
  const view = new TreeView(repo.sourceRoot);
  const rules = { file: listed.length > 0 ? manifest : undefined, patterns: hooks };
  const [ignored, rest] = await splitIgnored(git, await listTopmostMatching(git, roots, rules));
  // A directory that is not ignored may hold what is. A virtual environment has a .gitignore of its own, for one.
  const open = new Set(view.subdirectoriesAmong(rest));
  const inside = open.size > 0 ? await listTopmostMatching(git, [...open]) : [];
  return toSelection(ctx, repo, [...ignored, ...inside.filter((path) => isWithin(open, path))]);
}

/** Those of the source's paths that can be copied. */
export async function toSelection(ctx: Context, repo: Repository, found: BytePath[]): Promise<Selection> {
  const selection: Selection = { paths: [], bytes: 0 };
  const view = new TreeView(repo.sourceRoot);
  const yieldIfDue = yielder(ctx.signal);
  for (const path of await withoutWorktrees(ctx, repo, view, found)) {
    const stats = view.stat(path);
    if (!stats || isSpecial(stats)) continue;
    selection.paths.push(path);
    if (!stats.isDirectory()) selection.bytes += stats.size;
    await yieldIfDue();
  }
  return selection;
}
