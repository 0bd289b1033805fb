import { sep } from "node:path";
import { errnoOf } from "../errors.ts";
import type { WorktreeRecord } from "../protocol/record.ts";
import type { Database } from "./database.ts";

export interface Sparse {
  /** The bytes of `info/sparse-checkout`. */
  patterns: string;
  cone: boolean;
}

/** What a checkout held when it was handed over: git can make that again, so only later changes need saving. */
export interface Pristine {
  commit: string;
  /** The volume's own clock at that moment, in ms. Anything changed later has a ctime from then on. */
  since: number;
  sparse?: Sparse;
  /** The settings that shaped its files, as a profile's digest. Absent if the files are fit for no other checkout. */
  policy?: string;
}

/** A worktree as the registry had it when it was read. It never changes: an update gives a new one. */
export type Row = Readonly<Fields>;

interface Fields extends WorktreeRecord {
  /** The checkout that it was created from, which has the scripts and the files to provision. */
  sourceRoot: string;
  commonDir: string;
  /** The worktree's git directory as we made it. We never take it from the checkout's `.git` file. */
  gitDir: string;
  /** The worktree root that it was created under. A later change of that setting does not move it. */
  root: string;
  /** We made `branch`, and so may delete it. */
  ownsBranch: boolean;
  baseCommit: string;
  /**
   * Only `live` and `removed` are shown. A `dropped` one has no snapshot to come back from, after a forced removal,
   * a purge or an expiry, and its record is about to be deleted.
   */
  state: "creating" | "live" | "removed" | "dropped";
  /**
   * `denied`: its creator may not run the repository's scripts. `pending`: the create's setup has not ended, and the
   * same create runs it again. `unfinished`: it failed or could not run, and only the verb `setup` runs it again.
   */
  setup: "denied" | "pending" | "unfinished" | "done";
  pristine?: Pristine;
  /** The run that began or ended last. One that has not ended, and that nobody holds, was cut short. */
  lastRun?: { hasEnded: boolean; exitCode?: number };
}

const JSON_COLUMNS = new Set(["pristine", "runEndCleanup", "lastRun"]);

function toStored(fields: Partial<Row>): unknown[] {
  return Object.entries(fields).map(([column, value]) => {
    if (value === undefined) return null;
    if (typeof value === "boolean") return Number(value);
    return JSON_COLUMNS.has(column) ? JSON.stringify(value) : value;
  });
}

function fromStored(stored: Record<string, unknown>): Row {
  const row: Record<string, unknown> = {};
  for (const column in stored) {
    const value = stored[column];
    if (value !== null) row[column] = JSON_COLUMNS.has(column) ? JSON.parse(value as string) : value;
  }
  row.ownsBranch = stored.ownsBranch === 1;
  return row as unknown as Row;
}

/** Whether `Records.insert` failed because the repository already has a worktree of that name. */
export function isNameTaken(error: unknown): boolean {
  return errnoOf(error) === "SQLITE_CONSTRAINT_UNIQUE";
}

export class Records {
  #listed: { revision?: number; rows: Row[] } = { rows: [] };

  constructor(private readonly db: Database) {}

  #select(condition: string, ...parameters: unknown[]): Row[] {
    const sql = `SELECT * FROM mwt_worktrees WHERE ${condition} ORDER BY lastActiveAt DESC, rowid DESC`;
    return this.db.all<Record<string, unknown>>(sql, ...parameters).map(fromStored);
  }

  get(id: string): Row | undefined {
    return this.#select("id = ?", id)[0];
  }

  named(commonDir: string, name: string): Row | undefined {
    return this.#select("commonDir = ? AND name = ?", commonDir, name)[0];
  }

  inRepository(commonDir: string): Row[] {
    return this.#select("commonDir = ?", commonDir);
  }

  /**
   * Live and removed worktrees, the most recently active first. A host's clients ask for these again and again, so
   * they are read anew only once the registry has changed.
   */
  visible({ includeCreating = false } = {}): Row[] {
    // A transaction that is rolled back gives its revision to another change.
    const revision = this.db.isInTransaction ? undefined : this.db.meta("revision");
    if (revision === undefined || revision !== this.#listed.revision)
      this.#listed = { revision, rows: this.#select("state != 'dropped'") };
    return this.#listed.rows.filter(({ state }) => includeCreating || state !== "creating");
  }

  live(): Row[] {
    return this.#select("state = 'live'");
  }

  removedBefore(time: number): Row[] {
    return this.#select("state = 'removed' AND removedAt < ?", time);
  }

  /** The worktrees whose id starts with the text, or whose name it is. */
  matching(text: string, { includeCreating = false } = {}): Row[] {
    const rows = this.#select("name = ? OR instr(id, ?) = 1", text, text);
    return rows.filter(({ state }) => includeCreating || state !== "creating");
  }

  atPath(path: string): Row[] {
    return this.#select("path = ?", path);
  }

  onBranch(branch: string): Row[] {
    return this.#select("state != 'creating' AND branch = ?", branch);
  }

  /** The worktrees whose repository or checkout lies in this one's checkout or in its git directory. */
  inside({ path, gitDir }: Row): Row[] {
    const [inTree, inGit] = [path + sep, gitDir + sep];
    return this.#select(
      "1 IN (instr(commonDir, ?), instr(commonDir, ?), instr(path, ?))",
      inTree,
      inGit,
      inTree,
    );
  }

  /** The removed worktree that has taken this one's repository with it. */
  removedAround({ commonDir }: Row): Row | undefined {
    const condition =
      "state = 'removed' AND 1 IN (instr(@commonDir, path || @sep), instr(@commonDir, gitDir || @sep))";
    return this.#select(condition, { commonDir, sep })[0];
  }

  insert(row: Row): void {
    const columns = Object.keys(row);
    this.db.run(
      `INSERT INTO mwt_worktrees (${columns}) VALUES (${columns.map(() => "?")})`,
      ...toStored(row),
    );
  }

  /** Returns the row with the changes. The one that was given stays as it is. */
  update(row: Row, changes: Partial<Row>): Row {
    const assignments = Object.keys(changes).map((column) => `${column} = ?`);
    this.db.run(`UPDATE mwt_worktrees SET ${assignments} WHERE id = ?`, ...toStored(changes), row.id);
    return { ...row, ...changes };
  }

  delete(id: string): void {
    this.db.run("DELETE FROM mwt_worktrees WHERE id = ?", id);
  }
}
