// Copying the included files that lie in submodules, which git's own listing of the source passes over:
// 1. Find what `.worktreeinclude` matches in the source's submodules, and their hooks folders.
// 2. Of that, select what each submodule holds to be both untracked and ignored.
// 3. Provision the submodule with it. Its own rules decide what may stay.

import { join } from "node:path";
import type { Budget } from "../capacity/budget.ts";
import type { Context } from "../context.ts";
import { indexIn, withTemporary } from "../directories.ts";
import { hasCode, messageOf } from "../errors.ts";
import { emptyObject, writeEntries } from "../git/entries.ts";
import type { Repository } from "../git/repository.ts";
import { listTopmostMatching } from "../git/status.ts";
import { openSubmodule } from "../git/untrusted.ts";
import type { Row } from "../registry/records.ts";
import { type BytePath, childOf, isWithin, parentOf, toText } from "../system/byte-path.ts";
import { readPatterns } from "../system/files.ts";
import { TreeView } from "../system/tree-view.ts";
import { provision } from "./copy.ts";
import { type HookOwner, hookPatterns, warnOfMissingHooks } from "./hooks-folder.ts";
import { manifestPath, searchRoots, toSelection } from "./select.ts";
import type { FilledSubmodule } from "./submodules.ts";

/** Step 1. git looks into another repository only if the index has a path there, so it gets such an index. */
function listMatching(
  ctx: Context,
  repo: Repository,
  submodules: FilledSubmodule[],
  rules: { file?: string; patterns: BytePath[] },
): Promise<BytePath[]> {
  return withTemporary(ctx, async (temporary) => {
    const git = repo.git.with({ workTree: repo.sourceRoot, indexFile: indexIn(temporary) });
    await writeEntries(
      git,
      submodules.map(({ path, commit }) => ({
        path: childOf(path, "openclaw-placeholder"),
        mode: "100644",
        oid: emptyObject(commit, "blob"),
      })),
    );
    const roots = submodules.map(({ path }) => path);
    return listTopmostMatching(git, roots, rules);
  });
}

/** Step 2. A match may lie in an ignored directory, and an ignored path in a matching one. */
async function listIncluded(
  ctx: Context,
  repo: Repository,
  submodule: BytePath,
  matching: ReadonlySet<BytePath>,
): Promise<BytePath[]> {
  const git = await openSubmodule(ctx.git, join(repo.sourceRoot, toText(submodule)));
  const listed = git ? await listTopmostMatching(git, [""]) : [];
  const ignored = new Set(listed.map((path) => childOf(submodule, path)));
  return [
    ...[...ignored].filter((path) => isWithin(matching, path)),
    ...[...matching].filter((path) => isWithin(ignored, parentOf(path))),
  ];
}

function hookOwnerOf({ sourceRoot }: Repository, { path, hooksPath }: FilledSubmodule): HookOwner {
  return { hooksPath, sourceRoot: join(sourceRoot, toText(path)) };
}

export function warnOfSubmoduleHooks(
  ctx: Context,
  row: Row,
  repo: Repository,
  submodules: FilledSubmodule[],
): void {
  for (const one of submodules)
    warnOfMissingHooks(ctx, hookOwnerOf(repo, one), join(row.path, toText(one.path)));
}

/** Starts no process unless a pattern can match in one of the submodules. */
export async function provisionSubmodules(
  ctx: Context,
  row: Row,
  repo: Repository,
  { tree, submodules, budget }: { tree: string; submodules: FilledSubmodule[]; budget: Budget },
): Promise<void> {
  if (submodules.length === 0) return;
  const manifest = manifestPath(repo.sourceRoot);
  const listed = searchRoots(readPatterns(manifest));
  const hooks = submodules.flatMap((one) => hookPatterns(hookOwnerOf(repo, one), one.path));
  const roots = [...listed, ...hooks.flatMap(searchRoots)];
  const source = new TreeView(repo.sourceRoot);
  const reached = submodules.filter(
    ({ path }) =>
      source.isDirectory(path) &&
      roots.some((root) => root === "" || root.startsWith(`${path}/`) || `${path}/`.startsWith(`${root}/`)),
  );
  if (reached.length === 0) return;
  const rules = { file: listed.length > 0 ? manifest : undefined, patterns: hooks };
  const matching = new Set(await listMatching(ctx, repo, reached, rules));
  for (const submodule of matching.size > 0 ? reached : []) {
    const found = await listIncluded(ctx, repo, submodule.path, matching).catch((error) => {
      // A submodule can be filled from its repository even if its checkout in the source is broken.
      if (!hasCode(error, "git-failed")) throw error;
      ctx.warnings.push(`No included file was copied into ${toText(submodule.path)}: ${messageOf(error)}`);
      return [];
    });
    await provision(ctx, row, tree, await toSelection(ctx, repo, found), { budget, submodule });
  }
}
