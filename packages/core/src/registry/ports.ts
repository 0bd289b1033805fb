import type { Database } from "./database.ts";

export const PORTS_PER_WORKTREE = 10;
/** The usual range lies above the ports of well-known development servers, and below those that systems hand out. */
const PORTS = { first: 20_000, endOfUsual: 24_000, end: 65_530 };

/**
 * Each worktree's block of ports, named by the first of them. A removed worktree keeps its block for as long as
 * possible, since its setup may have written the numbers into files that a restore brings back.
 */
export class Ports {
  constructor(private readonly db: Database) {}

  /** Null if the worktree's block went to another while it was removed, and undefined if it never had one. */
  of(worktreeId: string): number | null | undefined {
    const sql = "SELECT port FROM mwt_ports WHERE worktreeId = ?";
    return this.db.get<{ port: number | null }>(sql, worktreeId)?.port;
  }

  /** Gives a block to a worktree that has none. Undefined if live worktrees have them all. */
  assign(worktreeId: string): number | undefined {
    return this.db.transaction(() => {
      const lowest = this.#lowestFree();
      const port = lowest < PORTS.endOfUsual ? lowest : (this.#takeFromRemoved() ?? lowest);
      if (port >= PORTS.end) return undefined;
      this.db.run("INSERT OR REPLACE INTO mwt_ports VALUES (?, ?)", worktreeId, port);
      return port;
    });
  }

  #lowestFree(): number {
    const taken = new Set(
      this.db.all<{ port: number }>("SELECT port FROM mwt_ports").map(({ port }) => port),
    );
    let port = PORTS.first;
    while (taken.has(port)) port += PORTS_PER_WORKTREE;
    return port;
  }

  /** Takes the block of the worktree that was removed longest ago. One with an intent may be on its way back. */
  #takeFromRemoved(): number | undefined {
    const port = this.db.get<{ port: number }>(
      `SELECT port FROM mwt_ports JOIN mwt_worktrees ON id = worktreeId
       WHERE port IS NOT NULL AND state = 'removed' AND id NOT IN (SELECT worktreeId FROM mwt_intents)
       ORDER BY removedAt LIMIT 1`,
    )?.port;
    if (port !== undefined) this.db.run("UPDATE mwt_ports SET port = NULL WHERE port = ?", port);
    return port;
  }
}
