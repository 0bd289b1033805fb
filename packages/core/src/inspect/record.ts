import { RETENTION_MS } from "../config/limits.ts";
import { readWorkingBranch } from "../git/working-branch.ts";
import type { Worktree, WorktreeRecord } from "../protocol/record.ts";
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

/** To copy a row without some of its fields is slow, and a list does so for the same rows each time. */
const records = new WeakMap<Row, WorktreeRecord>();

function toRecord(row: Row): WorktreeRecord {
  const known = records.get(row);
  if (known) return known;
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
  records.set(row, record);
  return record;
}

/** What callers see of a row. */
export function toWorktree(row: Row): Worktree {
  const [{ state, gitDir }, record] = [row, toRecord(row)];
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
