import type { Database } from "./database.ts";

/** The repositories that we made for empty worktrees. Each is on record before it exists. */
export class EmptySources {
  constructor(private readonly db: Database) {}

  add(repoRoot: string): void {
    this.db.run("INSERT INTO mwt_empty_sources VALUES (?)", repoRoot);
  }

  /** Those that no worktree needs, live or removed. */
  unused(): string[] {
    const sql = "SELECT repoRoot FROM mwt_empty_sources EXCEPT SELECT repoRoot FROM mwt_worktrees";
    return this.db.all<{ repoRoot: string }>(sql).map(({ repoRoot }) => repoRoot);
  }

  forget(repoRoot: string): void {
    this.db.run("DELETE FROM mwt_empty_sources WHERE repoRoot = ?", repoRoot);
  }
}
