import { MiB } from "../protocol/bytes.ts";
import { type BytePath, bufferOf } from "../system/byte-path.ts";
import { pacer } from "../system/pace.ts";
import type { Database } from "./database.ts";

const BATCH_ROWS = 500;
const BATCH_BYTES = 2 * MiB;
const DELETE_CHUNKS = 32;

/** One difference between a pristine checkout and the one that was removed. */
export interface SavedEntry {
  /** Entries are applied in this order, which puts a directory before its contents. */
  number: number;
  /** The checkout, or its git directory. */
  area: "tree" | "git";
  path: BytePath;
  /** A `blob` is in git byte for byte. A `file`'s bytes and a `link`'s target are in chunks. */
  kind: "absent" | "directory" | "blob" | "file" | "link" | "aside";
  mode: number;
  mtimeMs: number;
  oid: string | null;
}

type Stored<T> = Omit<T, "path"> & { path: Buffer };

/** Gathers rows into transactions that are small enough not to hold up the host or other processes. */
export class SavedWriter {
  readonly #db: Database;
  readonly #id: string;
  #rows: [sql: string, ...parameters: unknown[]][] = [];
  #bytes = 0;

  constructor(db: Database, worktreeId: string) {
    this.#db = db;
    this.#id = worktreeId;
  }

  entry({ number, area, path, kind, mode, mtimeMs, oid }: SavedEntry): void {
    this.#add(
      "INSERT INTO mwt_entries VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
      number,
      area,
      bufferOf(path),
      kind,
      mode,
      mtimeMs,
      oid,
    );
  }

  chunk(entry: number, position: number, data: Buffer): void {
    this.#bytes += data.length;
    this.#add("INSERT INTO mwt_chunks VALUES (?, ?, ?, ?)", entry, position, data);
  }

  provisioned(path: BytePath): void {
    this.#add("INSERT INTO mwt_provisioned VALUES (?, ?)", bufferOf(path));
  }

  #add(sql: string, ...parameters: unknown[]): void {
    this.#rows.push([sql, this.#id, ...parameters]);
    if (this.#rows.length >= BATCH_ROWS || this.#bytes >= BATCH_BYTES) this.flush();
  }

  flush(): void {
    this.#db.transaction(() => {
      for (const row of this.#rows) this.#db.run(...row);
    });
    [this.#rows, this.#bytes] = [[], 0];
  }
}

/** What the registry keeps of a worktree's files: the provisioned paths, and a snapshot's manifest and rows. */
export class Saved {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  writer(id: string): SavedWriter {
    return new SavedWriter(this.#db, id);
  }

  manifest(id: string): string | undefined {
    return this.#db.get<{ manifest: string }>("SELECT manifest FROM mwt_snapshots WHERE worktreeId = ?", id)
      ?.manifest;
  }

  setManifest(id: string, manifest: string): void {
    this.#db.run("INSERT OR REPLACE INTO mwt_snapshots VALUES (?, ?)", id, manifest);
  }

  /** The ids of live worktrees that still have the rows that they were restored from. */
  restored(): string[] {
    const sql = "SELECT id FROM mwt_worktrees JOIN mwt_snapshots ON worktreeId = id WHERE state = 'live'";
    return this.#db.all<{ id: string }>(sql).map(({ id }) => id);
  }

  async provisioned(id: string): Promise<Set<BytePath>> {
    const sql = `SELECT path FROM mwt_provisioned WHERE worktreeId = ? AND path > ? ORDER BY path LIMIT ${BATCH_ROWS}`;
    const paths = new Set<BytePath>();
    const pace = pacer();
    for (let after: Buffer | undefined = Buffer.alloc(0); after; await pace()) {
      const page: { path: Buffer }[] = this.#db.all(sql, id, after);
      for (const { path } of page) paths.add(path.toString("latin1"));
      after = page.at(-1)?.path;
    }
    return paths;
  }

  /** Read a page at a time, so the connection is free between entries. */
  *entries(id: string, kind?: SavedEntry["kind"]): Generator<SavedEntry> {
    const sql = `SELECT * FROM mwt_entries WHERE worktreeId = ? AND number > ? AND kind = coalesce(?, kind)
      ORDER BY number LIMIT ${BATCH_ROWS}`;
    for (let after: number | undefined = -1; after !== undefined; ) {
      const page: Stored<SavedEntry>[] = this.#db.all(sql, id, after, kind ?? null);
      for (const entry of page) yield { ...entry, path: entry.path.toString("latin1") };
      after = page[BATCH_ROWS - 1]?.number;
    }
  }

  *chunks(id: string, entry: number): Generator<Buffer> {
    const sql = "SELECT data FROM mwt_chunks WHERE worktreeId = ? AND entry = ? AND position = ?";
    for (let position = 0; ; ) {
      const data = this.#db.get<{ data: Buffer }>(sql, id, entry, position)?.data;
      if (!data) return;
      yield data;
      position += data.length;
    }
  }

  async deleteSnapshot(id: string): Promise<void> {
    const pace = this.#db.pacer();
    const batches = [
      `DELETE FROM mwt_chunks WHERE rowid IN (SELECT rowid FROM mwt_chunks WHERE worktreeId = @id LIMIT ${DELETE_CHUNKS})`,
      `DELETE FROM mwt_entries WHERE worktreeId = @id
        AND number IN (SELECT number FROM mwt_entries WHERE worktreeId = @id LIMIT ${BATCH_ROWS})`,
    ];
    for (const sql of batches) while (this.#db.run(sql, { id }) > 0) await pace();
    this.#db.run("DELETE FROM mwt_snapshots WHERE worktreeId = ?", id);
  }
}
