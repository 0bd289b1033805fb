import type { Database } from "./database.ts";

/** What the latest fetch of each repository found, so that the processes which waited for it need not fetch. */
export class Fetches {
  constructor(private readonly db: Database) {}

  /** `serial` counts the fetches that have ended so far. */
  latest(commonDir: string): { serial: number; result: string } | undefined {
    return this.db.get("SELECT serial, result FROM mwt_fetches WHERE commonDir = ?", commonDir);
  }

  add(commonDir: string, result: string): void {
    const sql = `INSERT INTO mwt_fetches VALUES (@commonDir, 1, @result)
      ON CONFLICT DO UPDATE SET serial = serial + 1, result = @result`;
    this.db.run(sql, { commonDir, result });
  }

  delete(commonDir: string): void {
    this.db.run("DELETE FROM mwt_fetches WHERE commonDir = ?", commonDir);
  }
}
