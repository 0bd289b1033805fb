import type { Database } from "./database.ts";

/** A pool is what has been prepared for one repository under one root: at most a template and a spare. */
export interface PoolKey {
  commonDir: string;
  root: string;
}

/** What checking out one commit under one policy takes. */
export interface CheckoutEstimate {
  commit: string;
  policy: string;
  bytes: number;
  files: number;
  /** A filter program writes some of its files. */
  filtered: boolean;
}

export interface PoolRow extends PoolKey {
  gitDir: string;
  /** The commit that background work should prepare next. */
  wanted: string | null;
  /** Why the last preparation failed. */
  problem: string | null;
  lastUsedAt: number;
}

/** A `template` is cloned. A `spare` is handed over itself. */
export type Role = "template" | "spare";

/** A checkout that nobody has used, in a directory with its index and its signature. */
export interface Prepared extends CheckoutEstimate {
  directory: string;
  /** The volume's clock once it was complete, in ms. */
  since: number;
  /** The inode, size and ctime of its index. */
  index: string;
}

const KEY = "commonDir = @commonDir AND root = @root";

function keyOf({ commonDir, root }: PoolKey): PoolKey {
  return { commonDir, root };
}

export class Pools {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  all(): PoolRow[] {
    return this.#db.all("SELECT * FROM mwt_sources");
  }

  get(key: PoolKey): PoolRow | undefined {
    return this.#db.get(`SELECT * FROM mwt_sources WHERE ${KEY}`, keyOf(key));
  }

  /** Adds the pool if it is new, and keeps it from being retired as unused. */
  markUsed(key: PoolKey, gitDir: string, now: number): void {
    const sql = `INSERT INTO mwt_sources (commonDir, root, gitDir, lastUsedAt) VALUES (@commonDir, @root, @gitDir, @now)
      ON CONFLICT DO UPDATE SET gitDir = @gitDir, lastUsedAt = @now`;
    this.#db.run(sql, { ...keyOf(key), gitDir, now });
  }

  /** The column `survey` holds the latest estimate. */
  set(key: PoolKey, column: "wanted" | "problem" | "survey", value: string | null): void {
    this.#db.run(`UPDATE mwt_sources SET ${column} = @value WHERE ${KEY}`, { ...keyOf(key), value });
  }

  setLastEstimate(key: PoolKey, { commit, policy, bytes, files, filtered }: CheckoutEstimate): void {
    this.set(key, "survey", JSON.stringify({ commit, policy, bytes, files, filtered }));
  }

  lastEstimate(key: PoolKey): CheckoutEstimate | undefined {
    const row = this.#db.get<{ survey: string | null }>(
      `SELECT survey FROM mwt_sources WHERE ${KEY}`,
      keyOf(key),
    );
    return row?.survey ? JSON.parse(row.survey) : undefined;
  }

  delete(key: PoolKey): void {
    this.#db.run(`DELETE FROM mwt_sources WHERE ${KEY}`, keyOf(key));
    this.#db.run("DELETE FROM mwt_fetches WHERE commonDir = ?", key.commonDir);
  }

  prepared(key: PoolKey, role: Role): Prepared | undefined {
    const sql = `SELECT area AS directory, facts FROM mwt_prepared WHERE ${KEY} AND role = @role`;
    const row = this.#db.get<{ directory: string; facts: string }>(sql, { ...keyOf(key), role });
    return row && { ...JSON.parse(row.facts), directory: row.directory };
  }

  setPrepared(key: PoolKey, role: Role, { directory, ...facts }: Prepared): void {
    const sql = "INSERT INTO mwt_prepared VALUES (?, ?, ?, ?, ?)";
    this.#db.run(sql, key.commonDir, key.root, role, directory, JSON.stringify(facts));
  }

  deletePrepared(key: PoolKey, role: Role): void {
    this.#db.run(`DELETE FROM mwt_prepared WHERE ${KEY} AND role = @role`, { ...keyOf(key), role });
  }

  /** The latest fetch of a repository, and how many have ended so far. */
  lastFetch(commonDir: string): { serial: number; result: string } | undefined {
    return this.#db.get("SELECT serial, result FROM mwt_fetches WHERE commonDir = ?", commonDir);
  }

  recordFetch(commonDir: string, result: string): void {
    const sql = `INSERT INTO mwt_fetches VALUES (@commonDir, 1, @result)
      ON CONFLICT DO UPDATE SET serial = serial + 1, result = @result`;
    this.#db.run(sql, { commonDir, result });
  }
}
