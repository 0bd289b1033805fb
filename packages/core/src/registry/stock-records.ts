// Stock OpenClaw's own record of its worktrees. We only ever read it.

import { join } from "node:path";
import { exists } from "../system/files.ts";
import { openSqlite } from "./sqlite.ts";

/** A worktree that stock OpenClaw made. A removed one still needs its path and branch, for its restore. */
export interface StockWorktree {
  id: string;
  repoFingerprint: string;
  repoRoot: string;
  path: string;
  branch: string;
  removedAt: number | null;
}

interface Connection {
  prepare(sql: string): { all(): unknown[] };
  close(): unknown;
}

const QUERY = `SELECT id, repo_fingerprint AS repoFingerprint, repo_root AS repoRoot, path, branch,
  removed_at AS removedAt FROM worktrees WHERE removed_at IS NULL OR snapshot_ref IS NOT NULL`;

/**
 * In OpenClaw's own process, Node's SQLite has this file open. A second copy of SQLite would not know that, and
 * closing the file would drop the process's locks on it, which can corrupt it. So there we use Node's.
 */
function openForReading(path: string): Connection {
  const { moduleLoadList = [] } = process as { moduleLoadList?: string[] };
  if (!moduleLoadList.includes("NativeModule sqlite")) return openSqlite(path, { readonly: true });
  const { DatabaseSync } = process.getBuiltinModule("node:sqlite") as {
    DatabaseSync: new (path: string, options: { readOnly: boolean }) => Connection;
  };
  return new DatabaseSync(path, { readOnly: true });
}

/** The live and the restorable ones. A database that we cannot read gives none, so that it never stops our work. */
export function readStockWorktrees(stateDir: string): StockWorktree[] {
  const path = join(stateDir, "state", "openclaw.sqlite");
  if (!exists(path)) return [];
  let connection: Connection | undefined;
  try {
    connection = openForReading(path);
    return connection.prepare(QUERY).all() as StockWorktree[];
  } catch {
    return [];
  } finally {
    connection?.close();
  }
}
