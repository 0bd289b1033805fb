import type { BytePath } from "../system/byte-path.ts";
import type { Database } from "./database.ts";
import type { Sparse } from "./records.ts";

/** A pool is what has been prepared for one repository under one root: at most one template, and spares. */
export interface PoolKey {
  commonDir: string;
  root: string;
  /** The `Sparse` of its checkouts as JSON, or "" if they are whole. */
  variant: string;
}

export function poolKeyOf({ commonDir, root }: Omit<PoolKey, "variant">, sparse?: Sparse): PoolKey {
  return { commonDir, root, variant: sparse ? JSON.stringify(sparse) : "" };
}

export function sparseOfPool({ variant }: PoolKey): Sparse | undefined {
  return variant ? JSON.parse(variant) : undefined;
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
  /** The git directory of the checkout that it was last filled for, and that checkout. */
  gitDir: string;
  sourceRoot: string | null;
  /** How many entries the large included directories of that checkout have. */
  includedEntries: number;
  /** The commit to prepare for. */
  wanted: string | null;
  /** The background has yet to fill it. */
  isDue: 0 | 1;
  /** The latest `CheckoutEstimate`, as JSON. */
  estimate: string | null;
  /** Why the last preparation failed. */
  problem: string | null;
  /** The size of the largest recent burst of creates, and when that was. */
  demand: number;
  demandAt: number;
  lastUsedAt: number;
}

/** A `template` is cloned. A `spare` is handed over itself. */
export type Role = "template" | "spare";

/** The included directories that a spare holds besides its commit's files. */
export interface Ahead {
  /** The checkout that they were copied from. */
  sourceRoot: string;
  bytes: number;
  paths: BytePath[];
  /** The directories that were made to hold them. */
  parents: BytePath[];
}

/** What the tree of a checkout that nobody has used holds. */
export interface Contents extends CheckoutEstimate {
  /** Its files share their data with a template's. */
  isClone?: boolean;
  ahead?: Ahead;
}

/** A checkout that nobody has used, in a directory with its index and its signature. */
export interface Prepared extends Contents {
  directory: string;
  /** The volume's clock once it was complete, in ms. */
  since: number;
  /** The inode, size and ctime of its index. */
  index: string;
}

const KEY = "commonDir = @commonDir AND root = @root AND variant = @variant";

function keyOf({ commonDir, root, variant }: PoolKey): PoolKey {
  return { commonDir, root, variant };
}

export class Pools {
  constructor(private readonly db: Database) {}

  /** The most recently used first. */
  all(): PoolRow[] {
    return this.db.all("SELECT * FROM mwt_pools ORDER BY lastUsedAt DESC");
  }

  get(key: PoolKey): PoolRow | undefined {
    return this.db.get(`SELECT * FROM mwt_pools WHERE ${KEY}`, keyOf(key));
  }

  /** Adds the pool if it is new, and keeps it from being retired as unused. */
  markUsed(
    key: PoolKey,
    { gitDir, sourceRoot }: { gitDir: string; sourceRoot: string },
    now: number,
  ): PoolRow {
    const sql = `INSERT INTO mwt_pools (commonDir, root, variant, gitDir, sourceRoot, lastUsedAt)
      VALUES (@commonDir, @root, @variant, @gitDir, @sourceRoot, @now)
      ON CONFLICT DO UPDATE SET lastUsedAt = @now RETURNING *`;
    return this.db.get(sql, { ...keyOf(key), gitDir, sourceRoot, now }) as PoolRow;
  }

  update(key: PoolKey, changes: Partial<Omit<PoolRow, keyof PoolKey>>): void {
    const assignments = Object.keys(changes).map((column) => `${column} = @${column}`);
    this.db.run(`UPDATE mwt_pools SET ${assignments.join(", ")} WHERE ${KEY}`, {
      ...keyOf(key),
      ...changes,
    });
  }

  setLastEstimate(key: PoolKey, { commit, policy, bytes, files, filtered }: CheckoutEstimate): void {
    this.update(key, { estimate: JSON.stringify({ commit, policy, bytes, files, filtered }) });
  }

  lastEstimate(key: PoolKey): CheckoutEstimate | undefined {
    const estimate = this.get(key)?.estimate;
    return estimate ? JSON.parse(estimate) : undefined;
  }

  /** Counts the pool's worktrees that were made since a time, and that have a checkout or are being worked on. */
  countWorktrees(key: PoolKey, since: number): number {
    const sql = `SELECT count(*) AS count FROM mwt_worktrees
      WHERE commonDir = @commonDir AND root = @root AND createdAt >= @since
        AND (state = 'live' OR id IN (SELECT worktreeId FROM mwt_intents))
        AND (state = 'creating' OR coalesce(pristine -> 'sparse', '') = @variant)`;
    return this.db.get<{ count: number }>(sql, { ...keyOf(key), since })?.count ?? 0;
  }

  delete(key: PoolKey): void {
    this.db.run(`DELETE FROM mwt_pools WHERE ${KEY}`, keyOf(key));
  }

  /** The best first: those that have included directories, and then the newest. */
  prepared(key: PoolKey, role: Role): Prepared[] {
    const sql = `SELECT directory, facts FROM mwt_prepared WHERE ${KEY} AND role = @role
      ORDER BY facts -> 'ahead' IS NULL, rowid DESC`;
    const rows = this.db.all<{ directory: string; facts: string }>(sql, { ...keyOf(key), role });
    return rows.map(({ directory, facts }) => ({ ...JSON.parse(facts), directory }));
  }

  addPrepared(key: PoolKey, role: Role, { directory, ...facts }: Prepared): void {
    const sql = "INSERT INTO mwt_prepared VALUES (@directory, @commonDir, @root, @variant, @role, @facts)";
    this.db.run(sql, { ...keyOf(key), directory, role, facts: JSON.stringify(facts) });
  }

  /** False if it is gone, or has been changed and put back since it was read. */
  deletePrepared({ directory, ...facts }: Prepared): boolean {
    const sql = "DELETE FROM mwt_prepared WHERE directory = ? AND facts = ?";
    return this.db.run(sql, directory, JSON.stringify(facts)) > 0;
  }
}
