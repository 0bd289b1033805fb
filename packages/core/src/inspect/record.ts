import { RETENTION_MS } from "../config/limits.ts";
import { readWorkingBranch } from "../git/working-branch.ts";
import type { Worktree } from "../protocol/record.ts";
import type { Row } from "../registry/records.ts";
import { statOf } from "../system/files.ts";

/** A link in the checkout's place is not the checkout. */
export function hasCheckout(row: Row): boolean {
  return statOf(row.path)?.isDirectory() ?? false;
}

export function expiryOf({ removedAt }: Row): number | undefined {
  return removedAt === undefined ? undefined : removedAt + RETENTION_MS;
}

export function isSetupUnfinished({ setup }: Row): boolean {
  return setup === "pending" || setup === "unfinished";
}

/** What callers see of a row. */
export function toWorktree(row: Row): Worktree {
  const {
    sourceRoot,
    commonDir,
    gitDir,
    root,
    ownsBranch,
    baseCommit,
    state,
    setup,
    pristine,
    lastRun,
    ...record
  } = row;
  if (state !== "live") return { ...record, status: "removed", expiresAt: expiryOf(row) };
  // Its branch may have been renamed, or another one checked out.
  const branch = readWorkingBranch(gitDir) ?? row.branch;
  return {
    ...record,
    branch,
    status: hasCheckout(row) ? "active" : "missing",
    ...(isSetupUnfinished(row) && { setupUnfinished: true }),
  };
}
