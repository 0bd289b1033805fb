// A fork's base, which decides what counts as its own work, and where that lands.

import type { Base } from "../checkout/base.ts";
import { type Context, repositoryGit } from "../context.ts";
import type { Head } from "../git/refs.ts";
import type { Repository } from "../git/repository.ts";
import { findOwnBase } from "../inspect/diff/own-commits.ts";
import { readTrail } from "../inspect/trail.ts";
import type { Row } from "../registry/records.ts";
import { findBaseOfTip } from "./start.ts";

export async function findForkBase(
  ctx: Context,
  { repo, row, head }: { repo: Repository; row?: Row; head: Head },
  tip: string,
): Promise<Base> {
  // A fork of the user's checkout carries on from the branch that they are on, and so goes back to that one.
  if (!row) return head.branch ? { baseRef: head.branch, baseCommit: tip } : findBaseOfTip(ctx, repo, tip);
  // A fork of a worktree is another attempt at the same task, so it owns the same commits. It will not have the reflog
  // that tells those from the ones that were pulled.
  const baseCommit =
    tip === row.baseCommit
      ? tip
      : await findOwnBase(repositoryGit(ctx, row), row, head, await readTrail(ctx, row));
  return { baseRef: row.baseRef, baseCommit };
}
