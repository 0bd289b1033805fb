import { randomUUID } from "node:crypto";
import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { openSqlite } from "../src/registry/sqlite.ts";
import { git } from "./repository.ts";

/** Leaves what stock OpenClaw 2026.9 leaves for a worktree: its record and, unless it is removed, a checkout. */
export function addStockWorktree({ stateDir, repoRoot }, path, name, { removed = false } = {}) {
  const [id, branch] = [randomUUID(), `openclaw/${name}`];
  if (!removed) git(repoRoot, "worktree", "add", "-b", branch, path);
  const file = join(stateDir, "state/openclaw.sqlite");
  mkdirSync(dirname(file), { recursive: true });
  const database = openSqlite(file);
  database.exec(`PRAGMA journal_mode = WAL; CREATE TABLE IF NOT EXISTS worktrees
    (id, repo_fingerprint, repo_root, path, branch, snapshot_ref, removed_at)`);
  const removal = removed ? [`refs/openclaw/snapshots/${id}`, Date.now()] : [null, null];
  database
    .prepare("INSERT INTO worktrees VALUES (?, '0123456789abcdef', ?, ?, ?, ?, ?)")
    .run(id, repoRoot, path, branch, ...removal);
  database.close();
  return id;
}
