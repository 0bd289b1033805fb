// A worktree that starts with no files. git needs a repository for it, so it gets a private one, which lasts as long
// as the worktree or its snapshot does.

import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { EmptyInput } from "../api.ts";
import { type Context, uninterruptible } from "../context.ts";
import { deleteIfUnused, makePrivateDirectory } from "../directories.ts";
import { initEmptyRepository } from "../git/empty-repository.ts";
import { hasRefsUnder, KEPT_REFS, readAllHeads } from "../git/refs.ts";
import { realOrSame } from "../inspect/find.ts";
import type { CheckoutResult } from "../protocol/results.ts";
import { exists } from "../system/files.ts";
import { create } from "./create.ts";

export async function createEmpty(ctx: Context, input: EmptyInput): Promise<CheckoutResult> {
  const { emptySources, leases } = ctx.registry;
  const repoRoot = join(realOrSame(ctx.stateDir), "empty-sources", randomUUID());
  try {
    // Until the worktree is on record, only this lock keeps cleanup from deleting the repository.
    return await leases.withLock(repoRoot, ctx.signal, async () => {
      emptySources.add(repoRoot);
      makePrivateDirectory(repoRoot);
      await initEmptyRepository(ctx.git.with({ cwd: repoRoot }), ctx.now());
      // There are no files to prepare ahead.
      const settings = { ...ctx.settings, worktreeAcceleration: false };
      return create({ ...ctx, settings }, { ...input, repoRoot, baseRef: "main" });
    });
  } catch (error) {
    await deleteUnusedEmptySources(uninterruptible(ctx), () => {});
    throw error;
  }
}

/** Someone may have added a git worktree of their own, or a forced removal may have kept commits under a ref. */
async function isStillNeeded(ctx: Context, repoRoot: string): Promise<boolean> {
  const gitDir = join(repoRoot, ".git");
  // `git init` makes this folder last, so without it the create died before there was a repository.
  if (!exists(join(gitDir, "objects"))) return false;
  const git = ctx.git.with({ gitDir });
  return (await readAllHeads(git)).length > 1 || (await hasRefsUnder(git, KEPT_REFS));
}

export async function deleteUnusedEmptySources(
  ctx: Context,
  onFailure: (error: unknown) => void,
): Promise<void> {
  const { emptySources, leases } = ctx.registry;
  for (const repoRoot of emptySources.unused()) {
    const token = await leases.tryLock(repoRoot);
    if (!token) continue;
    try {
      // Its create may have ended since we read the list.
      if (!emptySources.unused().includes(repoRoot) || (await isStillNeeded(ctx, repoRoot))) continue;
      // As trash it is deleted to the end, even if this process dies half way.
      ctx.registry.transaction(() => {
        emptySources.forget(repoRoot);
        ctx.registry.scratch.markAsTrash(repoRoot);
      });
      await deleteIfUnused(ctx, { path: repoRoot, holder: null });
    } catch (error) {
      onFailure(error);
    } finally {
      leases.release(token);
    }
  }
}
