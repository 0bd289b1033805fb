import { join } from "node:path";
import type { Row } from "../registry/records.ts";
import { statOf } from "../system/files.ts";
import { type Measurement, measure } from "../system/trees.ts";

/** A commit, a checkout or a reset writes one of these. The index does not count, since `git status` writes it. */
const HEAD_FILES = ["HEAD", "logs/HEAD", "reftable/tables.list"];

export interface CheckoutUse {
  bytes: number;
  /** The record's own time, or that of the latest edit or commit if that is later. */
  lastActiveAt: number;
}

/** Walks the checkout once, ignored files included, unless the caller has done so. */
export async function readUse(row: Row, measured?: Measurement): Promise<CheckoutUse> {
  const { bytes, lastChangeMs } = measured ?? (await measure(row.path));
  const headTimes = HEAD_FILES.map((name) => statOf(join(row.gitDir, name))?.mtimeMs ?? 0);
  const changedAt = Math.floor(Math.max(lastChangeMs, ...headTimes));
  // The files that we wrote when we made the checkout do not count as activity.
  const wasEdited = changedAt > (row.pristine?.since ?? 0);
  return { bytes, lastActiveAt: Math.max(row.lastActiveAt, wasEdited ? changedAt : 0) };
}
