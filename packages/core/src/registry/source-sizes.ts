import { DAY } from "../config/limits.ts";
import type { Database } from "./database.ts";

/** A size that was measured longer ago than this is measured again. */
const MAX_AGE_MS = DAY;

/** How large each source's files were of late, since walking them takes longer than a create. */
export class SourceSizes {
  constructor(private readonly db: Database) {}

  recent(sourceRoot: string, now: number): number | undefined {
    const sql = "SELECT bytes FROM mwt_source_sizes WHERE sourceRoot = ? AND measuredAt > ?";
    return this.db.get<{ bytes: number }>(sql, sourceRoot, now - MAX_AGE_MS)?.bytes;
  }

  set(sourceRoot: string, bytes: number, now: number): void {
    this.db.transaction(() => {
      this.db.run("DELETE FROM mwt_source_sizes WHERE measuredAt <= ?", now - MAX_AGE_MS);
      this.db.run("INSERT OR REPLACE INTO mwt_source_sizes VALUES (?, ?, ?)", sourceRoot, bytes, now);
    });
  }
}
