import { join } from "node:path";
import type { Context } from "../context.ts";
import { splitIgnored } from "../git/ignore.ts";
import type { Repository } from "../git/repository.ts";
import { listMatching } from "../git/status.ts";
import type { BytePath } from "../system/byte-path.ts";
import { readPatterns } from "../system/files.ts";
import { TreeView } from "../system/tree-view.ts";
import { yielder } from "../system/yield.ts";

export interface Selection {
  paths: BytePath[];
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

/** The source's files that `.worktreeinclude` matches and that git holds to be both untracked and ignored. */
export async function selectProvisioned(ctx: Context, repo: Repository): Promise<Selection> {
  const selection: Selection = { paths: [], bytes: 0 };
  const manifest = join(repo.sourceRoot, ".worktreeinclude");
  const roots = searchRoots(readPatterns(manifest));
  if (roots.length === 0) return selection;

  const git = repo.git.with({ workTree: repo.sourceRoot });
  const matches = await listMatching(git, manifest, roots);
  const view = new TreeView(repo.sourceRoot);
  const yieldIfDue = yielder(ctx.signal);
  // git lists a nested repository as a directory, and nothing in it.
  const [ignored] = await splitIgnored(
    git,
    matches.filter((match) => !match.endsWith("/")),
  );
  for (const path of ignored) {
    const stats = view.stat(path);
    if (!stats?.isFile() && !stats?.isSymbolicLink()) continue;
    selection.paths.push(path);
    selection.bytes += stats.size;
    await yieldIfDue();
  }
  return selection;
}
