import { MiB } from "../protocol/bytes.ts";
import { type BytePath, bufferOf } from "../system/byte-path.ts";
import { yielder } from "../system/yield.ts";
import type { Database } from "./database.ts";
import type { Snapshot } from "./snapshots.ts";

const BATCH_ROWS = 500;
const BATCH_BYTES = MiB / 2;
const DELETE_CHUNKS = 32;

/**
 * These kinds of entry were moved, and lie at the same path in the snapshot's directory. A `cache` may be
 * deleted early, and is then `dropped`. An `included` one was provisioned, so other snapshots may have it too.
 */
export const MOVED_KINDS = ["aside", "cache", "included"] as const;

/** One difference between a pristine checkout and the one that was saved. */
export interface SavedEntry {
  /** It is unique within a worktree. Entries are applied in this order, which puts a directory before its contents. */
  number: number;
  /** Whether the path is in the checkout or in its git directory. */
  location: "tree" | "git";
  path: BytePath;
  /** A `blob` is in git byte for byte. A `file`'s bytes and a `link`'s target are in chunks. */
  kind: "absent" | "directory" | "blob" | "file" | "link" | (typeof MOVED_KINDS)[number] | "dropped";
  mode: number;
  mtimeMs: number;
  oid: string | null;
}

export type SnapshotKey = Pick<Snapshot, "id" | "worktreeId">;

/** The column for `location` is called `area`. */
type Stored = Omit<SavedEntry, "path" | "location"> & { path: Buffer; area: SavedEntry["location"] };

function fromStored({ area, path, ...rest }: Stored): SavedEntry {
  return { ...rest, location: area, path: path.toString("latin1") };
}

/** Gathers rows into transactions that are small enough not to hold up the host or other processes. */
export class SavedWriter {
  readonly #db: Database;
  readonly #snapshot: SnapshotKey;
  #nextNumber: number;
  #rows: [sql: string, ...parameters: unknown[]][] = [];
  #bytes = 0;

  constructor(db: Database, snapshot: SnapshotKey) {
    this.#db = db;
    this.#snapshot = snapshot;
    const sql = "SELECT max(number) + 1 AS next FROM mwt_entries WHERE worktreeId = ?";
    this.#nextNumber = db.get<{ next: number | null }>(sql, snapshot.worktreeId)?.next ?? 0;
  }

  /** An entry comes before its chunks, so that no chunk is ever without one. */
  entry({ location, path, kind, mode, mtimeMs, oid }: Omit<SavedEntry, "number">): number {
    const number = this.#nextNumber++;
    const values = [number, location, bufferOf(path), kind, mode, mtimeMs, oid, this.#snapshot.id];
    this.#add("INSERT INTO mwt_entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", ...values);
    return number;
  }

  chunk(entry: number, position: number, data: Buffer): void {
    this.#bytes += data.length;
    this.#add("INSERT INTO mwt_chunks VALUES (?, ?, ?, ?)", entry, position, data);
  }

  #add(sql: string, ...parameters: unknown[]): void {
    this.#rows.push([sql, this.#snapshot.worktreeId, ...parameters]);
    if (this.#rows.length >= BATCH_ROWS || this.#bytes >= BATCH_BYTES) this.flush();
  }

  flush(): void {
    this.#db.transaction(() => {
      for (const row of this.#rows) this.#db.run(...row);
    });
    [this.#rows, this.#bytes] = [[], 0];
  }
}

const OF_SNAPSHOT = "worktreeId = @worktreeId AND snapshotId = @id";

/** The entries of snapshots, and the contents of their small files. */
export class Saved {
  constructor(private readonly db: Database) {}

  writer(snapshot: SnapshotKey): SavedWriter {
    return new SavedWriter(this.db, snapshot);
  }

  /** The entries of these kinds, or of all. They are read a page at a time, so the connection stays free. */
  *entries({ id, worktreeId }: SnapshotKey, ...kinds: SavedEntry["kind"][]): Generator<SavedEntry> {
    const ofKind = kinds.length > 0 ? `AND kind IN (${kinds.map((kind) => `'${kind}'`)})` : "";
    const sql = `SELECT * FROM mwt_entries WHERE ${OF_SNAPSHOT} AND number > @after ${ofKind}
      ORDER BY number LIMIT ${BATCH_ROWS}`;
    for (let after: number | undefined = -1; after !== undefined; ) {
      const page: Stored[] = this.db.all(sql, { id, worktreeId, after });
      yield* page.map(fromStored);
      after = page[BATCH_ROWS - 1]?.number;
    }
  }

  *chunks({ worktreeId }: SnapshotKey, entry: number): Generator<Buffer> {
    const sql = "SELECT data FROM mwt_chunks WHERE worktreeId = ? AND entry = ? AND position = ?";
    for (let position = 0; ; ) {
      const data = this.db.get<{ data: Buffer }>(sql, worktreeId, entry, position)?.data;
      if (!data) return;
      yield data;
      position += data.length;
    }
  }

  /** Adds up one entry at a time, since each chunk's page has to be read for its length. */
  async chunkBytes(snapshot: SnapshotKey): Promise<number> {
    const sql = "SELECT total(length(data)) AS bytes FROM mwt_chunks WHERE worktreeId = ? AND entry = ?";
    const yieldIfDue = yielder();
    let bytes = 0;
    for (const { number } of this.entries(snapshot, "file", "link")) {
      bytes += this.db.get<{ bytes: number }>(sql, snapshot.worktreeId, number)?.bytes ?? 0;
      await yieldIfDue();
    }
    return bytes;
  }

  changeKind({ worktreeId }: SnapshotKey, { number, kind }: SavedEntry): void {
    this.db.run(
      "UPDATE mwt_entries SET kind = ? WHERE worktreeId = ? AND number = ?",
      kind,
      worktreeId,
      number,
    );
  }

  async deleteEntries({ id, worktreeId }: SnapshotKey): Promise<void> {
    const yieldIfDue = this.db.yielder();
    const sql = `SELECT min(number) AS first, max(number) AS last FROM mwt_entries WHERE ${OF_SNAPSHOT}`;
    const range = { worktreeId, ...this.db.get<{ first: number; last: number }>(sql, { id, worktreeId }) };
    const batches = [
      `DELETE FROM mwt_chunks WHERE rowid IN (SELECT rowid FROM mwt_chunks
        WHERE worktreeId = @worktreeId AND entry BETWEEN @first AND @last LIMIT ${DELETE_CHUNKS})`,
      `DELETE FROM mwt_entries WHERE worktreeId = @worktreeId AND number IN (SELECT number FROM mwt_entries
        WHERE worktreeId = @worktreeId AND number BETWEEN @first AND @last LIMIT ${BATCH_ROWS})`,
    ];
    for (const batch of batches) while (this.db.run(batch, range) > 0) await yieldIfDue();
  }
}
