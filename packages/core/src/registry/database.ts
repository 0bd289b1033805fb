import { closeSync, mkdirSync, openSync, realpathSync, statfsSync } from "node:fs";
import { open } from "node:fs/promises";
import { dirname } from "node:path";
import { errnoOf, toWorktreeError, WorktreeError } from "../errors.ts";
import { KiB, MiB } from "../protocol/bytes.ts";
import { BTRFS_MAGIC, exists, nearestExisting, statOf } from "../system/files.ts";
import { findNetworkVolume } from "../system/network-volume.ts";
import { type YieldIfDue, yielder } from "../system/yield.ts";
import { flushLogOffThread } from "./flush-log.ts";
import { MIGRATIONS } from "./migrations.ts";
import { type Connection, openSqlite, type Statement } from "./sqlite.ts";

const BUSY_TIMEOUT_MS = 30_000;
/** This is enough for our largest transaction. It cannot be 0, as a full Btrfs volume still reports a little room. */
const MIN_BTRFS_ROOM = 16 * MiB;
/** We flush SQLite's log into the database at `chosen` pages. At `forced`, SQLite does so on the host's thread. */
const FLUSH_PAGES = { chosen: 1500, forced: 4000 };
const MAX_LOG_BYTES = FLUSH_PAGES.forced * 4 * KiB;

/** Processes that use SQLite's log share memory, so two machines that opened the registry would corrupt it. */
function requireLocalVolume(path: string): void {
  const volume = findNetworkVolume(nearestExisting(path));
  if (volume === undefined) return;
  throw new WorktreeError(
    "registry-unusable",
    `The registry ${path} cannot be kept on a network filesystem (${volume}), where it could be corrupted.`,
    exists(path)
      ? "Move it to a local disk, together with its -wal file if it has one, and leave a symbolic link in its place."
      : "Set OPENCLAW_STATE_DIR to a folder on a local disk.",
  );
}

/** The connection: opening, migrating, cached statements and transactions. */
export class Database {
  readonly path: string;
  readonly #sqlite: Connection;
  readonly #statements = new Map<string, Statement>();
  readonly #isOnBtrfs: boolean;
  readonly #logPath: string;
  /**
   * The log's length in pages at our last flush. A reader can keep a flush from emptying the log, so we try again
   * only once it has grown by `FLUSH_PAGES.chosen`.
   */
  #triedAt = 0;

  constructor(path: string) {
    this.path = path;
    requireLocalVolume(path);
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    // SQLite would make it 0644, and gives its -wal and -shm files the mode of this one.
    if (!exists(path)) closeSync(openSync(path, "a", 0o600));
    this.#logPath = `${realpathSync(path)}-wal`;
    this.#isOnBtrfs = statfsSync(path).type === BTRFS_MAGIC;
    this.#sqlite = openSqlite(path, { timeout: BUSY_TIMEOUT_MS });
    try {
      this.#prepareSchema();
    } catch (error) {
      this.#sqlite.close();
      const { code, message, hint } = toWorktreeError(error);
      throw new WorktreeError(code, `${message} (${path})`, hint, { cause: error });
    }
  }

  /** Another process may migrate the registry at any time, so each call asks again. */
  requireKnownVersion(): number {
    const version = this.#version();
    if (version <= MIGRATIONS.length) return version;
    throw new WorktreeError(
      "registry-unusable",
      `The registry is from a newer release: its schema is version ${version}, and this release knows ${MIGRATIONS.length}.`,
      "Upgrade openclaw-worktrees. Nothing was changed.",
    );
  }

  #prepareSchema(): void {
    const version = this.requireKnownVersion();
    // On macOS a plain sync leaves the data in the drive's cache, so a flush of the log could lose what was durable.
    this.#sqlite.exec(`PRAGMA synchronous = NORMAL; PRAGMA checkpoint_fullfsync = ON; PRAGMA cache_size = -4000;
      PRAGMA journal_size_limit = ${8 * MiB}; PRAGMA wal_autocheckpoint = ${FLUSH_PAGES.forced}`);
    if (version === MIGRATIONS.length) return;
    this.#enterWalMode();
    this.#sqlite.function("root_of", (path) => dirname(dirname(String(path))));
    this.transaction(() => {
      this.#sqlite.exec("CREATE TABLE IF NOT EXISTS mwt_meta (key TEXT PRIMARY KEY, value INTEGER NOT NULL)");
      for (const step of MIGRATIONS.slice(this.#version())) this.#sqlite.exec(step);
      this.run("INSERT OR REPLACE INTO mwt_meta VALUES ('version', ?)", MIGRATIONS.length);
    });
  }

  /** This retries, because SQLite answers BUSY here without waiting when processes open a new file at once. */
  #enterWalMode(): void {
    for (const deadline = Date.now() + BUSY_TIMEOUT_MS; ; ) {
      try {
        // A host's own database keeps its way of vacuuming.
        if (!this.get("SELECT 1 FROM sqlite_schema")) this.#sqlite.exec("PRAGMA auto_vacuum = INCREMENTAL");
        this.#sqlite.exec("PRAGMA journal_mode = WAL");
        return;
      } catch (error) {
        if (errnoOf(error) !== "SQLITE_BUSY" || Date.now() > deadline) throw error;
      }
    }
  }

  #version(): number {
    return this.get("SELECT 1 FROM sqlite_schema WHERE name = 'mwt_meta'") ? this.meta("version") : 0;
  }

  meta(key: "version" | "revision"): number {
    return this.get<{ value: number }>("SELECT value FROM mwt_meta WHERE key = ?", key)?.value ?? 0;
  }

  /**
   * Even a read writes to SQLite's memory-mapped `-shm` file. Btrfs needs room for any write, and with
   * none the whole host would die of SIGBUS.
   */
  #requireRoom(): void {
    if (!this.#isOnBtrfs || this.#sqlite.inTransaction) return;
    const { bavail, bsize } = statfsSync(this.path);
    // A flush writes the log's pages a second time, and Btrfs may not have counted the first yet.
    const forLog = 2 * Math.min(statOf(this.#logPath)?.size ?? 0, MAX_LOG_BYTES);
    if (bavail * bsize < MIN_BTRFS_ROOM + forLog)
      throw toWorktreeError(
        Object.assign(new Error("there is no room for the registry"), { code: "ENOSPC" }),
      );
  }

  #statement(sql: string): Statement {
    this.#requireRoom();
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.#sqlite.prepare(sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }

  /** Returns the number of rows changed. */
  run(sql: string, ...parameters: unknown[]): number {
    return this.#statement(sql).run(...parameters).changes;
  }

  get<Row>(sql: string, ...parameters: unknown[]): Row | undefined {
    return this.#statement(sql).get(...parameters) as Row | undefined;
  }

  all<Row>(sql: string, ...parameters: unknown[]): Row[] {
    return this.#statement(sql).all(...parameters) as Row[];
  }

  /** Other processes block while this runs, so keep it short. */
  transaction<T>(work: () => T): T {
    this.#requireRoom();
    return this.#sqlite.transaction(work).immediate();
  }

  /**
   * Returns once every write so far would survive a power cut. SQLite's own sync would block the host's
   * thread. It keeps no lock on the log file, so opening and closing that is safe.
   */
  async syncToDisk(): Promise<void> {
    const log = await open(this.#logPath, "r+");
    await log.datasync().finally(() => log.close());
  }

  /** Empties the log once it is long. It is best called while we are not keeping the disk busy. */
  async flushLog(): Promise<void> {
    try {
      const pages = this.get<{ log: number }>("PRAGMA wal_checkpoint(NOOP)")?.log ?? 0;
      this.#triedAt = Math.min(this.#triedAt, pages);
      if (pages - this.#triedAt < FLUSH_PAGES.chosen) return;
      this.#triedAt = pages;
      await flushLogOffThread(this.path);
      // The next write starts the log again, and syncs its header. That is quickest just after another sync.
      this.run("INSERT OR REPLACE INTO mwt_meta SELECT * FROM mwt_meta WHERE key = 'version'");
    } catch {
      // Nothing is lost while the log stays as it is, and a fault that lasts fails the next real write.
    }
  }

  /** Gives a loop that writes many rows a `yieldIfDue` which also flushes the log. */
  yielder(signal?: AbortSignal): YieldIfDue {
    const yieldIfDue = yielder(signal);
    return () => yieldIfDue()?.then(() => this.flushLog());
  }

  /** Gives some free pages back to the volume. False when there is nothing left to give. */
  shrink(): boolean {
    const freePages = (): unknown => this.#sqlite.pragma("freelist_count", { simple: true });
    const before = freePages();
    if (before !== 0) this.#sqlite.exec("PRAGMA incremental_vacuum(500)");
    return freePages() !== before;
  }

  get isInTransaction(): boolean {
    return this.#sqlite.inTransaction;
  }

  get isOpen(): boolean {
    return this.#sqlite.open;
  }

  close(): void {
    this.#sqlite.close();
  }
}
