import { type BytePath, bufferOf } from "../system/byte-path.ts";
import { yielder } from "../system/yield.ts";
import type { Database } from "./database.ts";

const BATCH_ROWS = 500;

/** What we copied into a worktree from the source. A directory stands for everything in it. */
export type ProvisionedPaths = ReadonlyMap<BytePath, "file" | "directory">;

export class Provisioned {
  constructor(private readonly db: Database) {}

  async add(worktreeId: string, paths: ProvisionedPaths): Promise<void> {
    const [all, yieldIfDue] = [[...paths], this.db.yielder()];
    for (let start = 0; start < all.length; start += BATCH_ROWS) {
      this.db.transaction(() => {
        for (const [path, type] of all.slice(start, start + BATCH_ROWS))
          this.db.run(
            "INSERT OR REPLACE INTO mwt_provisioned VALUES (?, ?, ?)",
            worktreeId,
            bufferOf(path),
            type,
          );
      });
      await yieldIfDue();
    }
  }

  async read(worktreeId: string): Promise<ProvisionedPaths> {
    const sql = `SELECT * FROM mwt_provisioned WHERE worktreeId = ? AND path > ? ORDER BY path LIMIT ${BATCH_ROWS}`;
    const paths = new Map<BytePath, "file" | "directory">();
    const yieldIfDue = yielder();
    for (let after: Buffer | undefined = Buffer.alloc(0); after; await yieldIfDue()) {
      const page: { path: Buffer; type: "file" | "directory" }[] = this.db.all(sql, worktreeId, after);
      for (const { path, type } of page) paths.set(path.toString("latin1"), type);
      after = page.at(-1)?.path;
    }
    return paths;
  }
}
