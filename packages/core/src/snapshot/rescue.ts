// A forced removal whose snapshot failed puts every commit that would otherwise be lost under a ref. Whatever broke
// the snapshot may break any read here, so each place that can hold commits is read by itself.

import { mkdirSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import { type Context, repositoryGit, worktreeGit } from "../context.ts";
import { withTemporary } from "../directories.ts";
import { hasCode, messageOf, WorktreeError } from "../errors.ts";
import { findLooseTips, LASTING_REFS, listAllTips, REMOTE_BRANCHES } from "../git/commits.ts";
import { installPacks, writePack } from "../git/packs.ts";
import { HEADS, KEPT_REFS, readBranches, readHead, setRef } from "../git/refs.ts";
import type { Git } from "../git/run.ts";
import { withoutCommands } from "../git/untrusted.ts";
import type { Row } from "../registry/records.ts";
import { type BytePath, toText } from "../system/byte-path.ts";
import { TreeView } from "../system/tree-view.ts";
import { copyWhole, deleteTree, flushTree } from "../system/trees.ts";
import { readPrivateState } from "./private-state.ts";
import { findRepositories } from "./repositories.ts";

function unlessFailed(error: unknown): undefined {
  if (hasCode(error, "aborted")) throw error;
  return undefined;
}

export async function pinTips(git: Git, row: Row, tips: string[]): Promise<string[]> {
  const refs = tips.map((tip) => [`${KEPT_REFS}${row.name}/${tip.slice(0, 12)}`, tip] as const);
  for (const [ref, tip] of refs) await setRef(git, ref, tip);
  return refs.map(([ref]) => ref);
}

/** The commits of HEAD, of its reflog and of an unfinished operation. Failing to pin one fails the removal. */
async function keepOwnCommits(ctx: Context, row: Row): Promise<string[]> {
  const [git, own] = [repositoryGit(ctx, row), worktreeGit(ctx, row)];
  const head = await readHead(own).catch(unlessFailed);
  const named = await readPrivateState(head ? own : git, row.gitDir).catch(unlessFailed);
  const commits = (named?.objects ?? []).filter(({ type }) => type === "commit").map(({ oid }) => oid);
  if (head?.commit) commits.push(head.commit);
  const names = [...new Set([head?.branch ?? row.branch, row.branch])];
  const branches = await readBranches(git, names);
  const tips = await findLooseTips(git, commits, LASTING_REFS);
  // Once the work has moved to another branch, ours may hold none of it.
  const holdsWork = (name: string): boolean =>
    branches.has(name) && (name === head?.branch || branches.get(name) !== row.baseCommit);
  return [...names.filter(holdsWork).map((name) => HEADS + name), ...(await pinTips(git, row, tips))];
}

/** Copies the unpushed commits of a submodule or a nested repository, with their history, into ours. */
function keepNestedCommits(ctx: Context, row: Row, gitDir: string): Promise<string[]> {
  return withTemporary(ctx, async (temporary) => {
    const nested = await withoutCommands(ctx.git.with({ gitDir, workTree: temporary }));
    if (!nested) throw new Error("its configuration is not safe to use");
    const tips = await findLooseTips(nested, await listAllTips(nested), [REMOTE_BRANCHES]);
    const git = repositoryGit(ctx, row);
    let refs: string[] = [];
    if (tips.length === 0) return refs;
    await writePack(
      git.with({ objectDir: temporary, alternateDirs: [join(gitDir, "objects")] }),
      temporary,
      tips,
      [],
    );
    await installPacks([temporary], row.commonDir, async () => {
      refs = await pinTips(git, row, tips);
    });
    return refs;
  });
}

/**
 * Keeps a copy of a whole git directory, for commits that ours cannot take: those of a shallow or a partial clone,
 * or of another hash. Returns a folder that git can be run in.
 */
async function copyRepository(row: Row, gitDir: Buffer): Promise<string> {
  const kept = join(row.commonDir, "openclaw-kept");
  mkdirSync(kept, { recursive: true });
  const folder = mkdtempSync(join(kept, `${row.name}-`));
  try {
    await copyWhole(gitDir, join(folder, ".git"), join(folder, "unfinished"));
    await flushTree(folder);
    return folder;
  } catch (error) {
    await deleteTree(folder);
    throw error;
  }
}

/** Returns the refs that hold a nested repository's commits, or none if a warning names a copy of it instead. */
async function keepNested(ctx: Context, row: Row, view: TreeView, path: BytePath): Promise<string[]> {
  const name = toText(path);
  const refs = await keepNestedCommits(ctx, row, join(view.root, name)).catch(unlessFailed);
  if (refs) return refs;
  const folder = await copyRepository(row, view.at(path)).catch((cause) => {
    const message = `${row.name} stays, because the commits in ${name} could not be kept: ${messageOf(cause)}`;
    const hint = `Fix that, or move ${name} out of the worktree. Then try again.`;
    throw new WorktreeError("snapshot-failed", message, hint, { cause });
  });
  ctx.warnings.push(
    `The commits in ${name} could not be put under a ref, so a copy of that repository is kept in ${folder}.`,
  );
  return [];
}

/** Returns the refs that hold the worktree's commits. `tree` is where its checkout is now. */
export async function keepCommits(ctx: Context, row: Row, tree: string | undefined): Promise<string[]> {
  const refs = await keepOwnCommits(ctx, row);
  for (const [root, start] of [
    [tree, ""],
    [row.gitDir, "modules"],
  ] as const) {
    if (!root) continue;
    const view = new TreeView(root);
    for await (const path of view.stat(start) ? findRepositories(view, start) : []) {
      // A `.git` file leads to a repository that is elsewhere, or that this search finds by itself.
      if (view.isDirectory(path)) refs.push(...(await keepNested(ctx, row, view, path)));
    }
  }
  return [...new Set(refs)];
}
