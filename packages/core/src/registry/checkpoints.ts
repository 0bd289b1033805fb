import type { Checkpoint } from "../protocol/checkpoints.ts";
import type { Database } from "./database.ts";
import type { SnapshotKey } from "./saved.ts";

/** A checkpoint has entries in `Saved`, as a snapshot does. */
export interface CheckpointRecord extends Readonly<Checkpoint>, SnapshotKey {
  /** The part of `bytes` that is in the registry. */
  readonly registryBytes: number;
  /** It is the same for two checkpoints if nothing changed between them. */
  readonly signature: string;
}

type Stored = SnapshotKey & { number: number; facts: string };

/** A row has no number until its checkpoint is whole. */
export class Checkpoints {
  constructor(private readonly db: Database) {}

  /** The oldest comes first. */
  ofWorktree(worktreeId: string): CheckpointRecord[] {
    const sql = `SELECT id, worktreeId, number, facts FROM mwt_checkpoints
      WHERE worktreeId = ? AND number IS NOT NULL ORDER BY number`;
    return this.db
      .all<Stored>(sql, worktreeId)
      .map(({ facts, ...key }) => ({ ...JSON.parse(facts), ...key }));
  }

  /** Those that are being written or deleted, or were when their process died. */
  unfinished(worktreeId?: string): SnapshotKey[] {
    const sql = `SELECT id, worktreeId FROM mwt_checkpoints
      WHERE number IS NULL AND worktreeId = coalesce(?, worktreeId)`;
    return this.db.all(sql, worktreeId ?? null);
  }

  begin({ id, worktreeId }: SnapshotKey): void {
    this.db.run("INSERT INTO mwt_checkpoints (id, worktreeId) VALUES (?, ?)", id, worktreeId);
  }

  finish({ id, worktreeId, number, ...facts }: CheckpointRecord, manifest: string): void {
    const sql = "UPDATE mwt_checkpoints SET number = ?, facts = ?, manifest = ? WHERE id = ?";
    this.db.run(sql, number, JSON.stringify(facts), manifest, id);
  }

  manifest(id: string): string | undefined {
    const sql = "SELECT manifest FROM mwt_checkpoints WHERE id = ?";
    return this.db.get<{ manifest: string }>(sql, id)?.manifest;
  }

  /** Takes it off the list. Its entries are deleted next, and then its row. */
  withdraw(id: string): void {
    this.db.run("UPDATE mwt_checkpoints SET number = NULL WHERE id = ?", id);
  }

  delete(id: string): void {
    this.db.run("DELETE FROM mwt_checkpoints WHERE id = ?", id);
  }
}
