// What a new worktree can be based on. Each name works as a base ref.

import { nameDefaultBase, noCommits } from "../checkout/base.ts";
import { branchPrefixIn } from "../config/repository-settings.ts";
import type { Context } from "../context.ts";
import { hasCode } from "../errors.ts";
import { listRefs } from "../git/branches.ts";
import { HEADS, resolveCommit, TAGS } from "../git/refs.ts";
import { parseRemoteBranch, REMOTES } from "../git/remote-names.ts";
import { openRepository, type Repository } from "../git/repository.ts";
import { branchOf } from "../protocol/names.ts";
import type { BranchesResult } from "../protocol/results.ts";
import { waitForAll } from "../system/tasks.ts";

type Choice = BranchesResult["branches"][number];

function shorten(ref: string): string {
  return ref.replace(/^refs\/(heads|remotes|tags)\//, "");
}

/** Tells the branches of managed worktrees, here or pushed. A prefix that the user has set may be on theirs too. */
function makeOwnBranchTest(ctx: Context, repo: Repository): (ref: string) => boolean {
  const rows = ctx.registry.records.inRepository(repo.commonDir);
  const own = new Set(rows.flatMap(({ branch, ownsBranch }) => (ownsBranch ? branch : [])));
  return (ref) => {
    if (ref.startsWith(TAGS)) return false;
    const branch = (ref.startsWith(REMOTES) && parseRemoteBranch(repo, ref)?.branch) || shorten(ref);
    return own.has(branch) || branch.startsWith(branchOf(""));
  };
}

/** Local branches, then remote ones, then tags from the highest version down. */
function toChoices(refs: string[]): Choice[] {
  const all = new Set(refs);
  const under = (folder: string, kind: Choice["kind"], preferred: string[]): Choice[] =>
    refs
      .filter((ref) => ref.startsWith(folder))
      // git takes a short name for a tag first and then for a local branch, so one that is hidden needs its full name.
      .map((ref) => ({
        name: preferred.some((other) => all.has(other + shorten(ref))) ? ref : shorten(ref),
        kind,
      }));
  const { compare } = new Intl.Collator("en", { numeric: true });
  return [
    ...under(HEADS, "local", [TAGS]),
    ...under(REMOTES, "remote", [TAGS, HEADS]),
    ...under(TAGS, "tag", []).sort((a, b) => compare(b.name, a.name)),
  ];
}

async function listChoices(ctx: Context, repo: Repository): Promise<BranchesResult> {
  const [refs, defaultBranch] = await waitForAll([listRefs(repo), nameDefaultBase(ctx, repo)]);
  if (refs.length === 0 && !(await resolveCommit(repo.git, "HEAD"))) throw noCommits(repo);
  const isOwn = makeOwnBranchTest(ctx, repo);
  const choices = toChoices(refs.filter(({ ref, isHead }) => isHead || !isOwn(ref)).map(({ ref }) => ref));
  const head = refs.find(({ isHead }) => isHead);
  return {
    branches: choices.toSorted((a, b) => Number(b.name === defaultBranch) - Number(a.name === defaultBranch)),
    defaultBranch,
    headBranch: head && shorten(head.ref),
    branchPrefix: branchPrefixIn(ctx.settings, repo),
  };
}

/** With `withStatus`, a folder that cannot be used gives a status instead of an error. */
export async function readBranchChoices(
  ctx: Context,
  path: string,
  withStatus = false,
): Promise<BranchesResult> {
  try {
    const result = await listChoices(ctx, await openRepository(ctx.git, path));
    return withStatus ? { ...result, repositoryStatus: "git" } : result;
  } catch (error) {
    if (!withStatus || hasCode(error, "aborted")) throw error;
    return { branches: [], repositoryStatus: hasCode(error, "not-a-repository") ? "not_git" : "unavailable" };
  }
}
