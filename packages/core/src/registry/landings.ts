import type { Database } from "./database.ts";

/** A landing that has begun. Unlike an intent it outlasts its call, since a conflict waits for the user. */
export interface Landing {
  into: string;
  /** The worktree's HEAD before the rebase. */
  from: string;
  /** The commit that its work is put on top of. */
  onto: string;
  /** Set once the branch has the work, when only the removal is left. */
  landed?: { commit: string; commits: number };
}

export class Landings {
  constructor(private readonly db: Database) {}

  get(worktreeId: string): Landing | undefined {
    const sql = "SELECT landing FROM mwt_landings WHERE worktreeId = ?";
    const row = this.db.get<{ landing: string }>(sql, worktreeId);
    return row && JSON.parse(row.landing);
  }

  set(worktreeId: string, landing: Landing): void {
    this.db.run("INSERT OR REPLACE INTO mwt_landings VALUES (?, ?)", worktreeId, JSON.stringify(landing));
  }

  clear(worktreeId: string): void {
    this.db.run("DELETE FROM mwt_landings WHERE worktreeId = ?", worktreeId);
  }
}
