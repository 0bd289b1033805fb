import type { Database } from "./database.ts";

/** What was saved of a worktree at one moment. Its entries are in `Saved`, and its directory is under the root. */
export interface Snapshot {
  readonly id: string;
  readonly worktreeId: string;
  /** Why it was taken. */
  readonly kind: "removal";
  /** Of a `restored` snapshot only the ref is left, until that expires. */
  readonly state: "writing" | "saved" | "restored";
  readonly createdAt: number;
  /** What it holds outside the repository. Until it is tidy, this leaves out its directory. */
  readonly keptBytes: number;
  /** The part of `keptBytes` that is caches, which are deleted before the snapshot expires. */
  readonly cacheBytes: number;
  /**
   * `split`: what was set aside has been taken out of the checkout, and the rest is deleted.
   * `whole`: the checkout is kept as it is while its caches are, and a restore puts it back by one rename.
   * `unsplittable`: the same for as long as the snapshot lasts, because it cannot be split without loss.
   */
  readonly layout: "split" | "whole" | "unsplittable";
  /** Its directory holds no more than it should, and has been measured. */
  readonly isTidy: boolean;
  /** Its included files are worth sharing with other snapshots, as snapshot/share.ts describes. */
  readonly isShareable: boolean;
  /** The volume's clock when the sharing of its included files began. It is null until that has finished. */
  readonly sharedAt: number | null;
  /** The size of its shared files that no older snapshot holds. */
  readonly sharedBytes: number;
}

type Stored = Omit<Snapshot, "isTidy" | "isShareable"> & { isTidy: number; isShareable: number };

const COLUMNS = `id, worktreeId, kind, state, createdAt, keptBytes, cacheBytes, layout, isTidy, isShareable,
  sharedAt, sharedBytes`;
const OF_SAME_REPOSITORY = `worktreeId IN (SELECT id FROM mwt_worktrees
  WHERE (commonDir, root) = (SELECT commonDir, root FROM mwt_worktrees WHERE id = ?))`;

export class Snapshots {
  constructor(private readonly db: Database) {}

  /** The oldest come first. */
  #select(condition: string, ...parameters: unknown[]): Snapshot[] {
    return this.db
      .all<Stored>(`SELECT ${COLUMNS} FROM mwt_snapshots WHERE ${condition} ORDER BY +rowid`, ...parameters)
      .map((stored) => ({ ...stored, isTidy: stored.isTidy === 1, isShareable: stored.isShareable === 1 }));
  }

  get(id: string): Snapshot | undefined {
    return this.#select("id = ?", id)[0];
  }

  ofWorktree(worktreeId: string): Snapshot[] {
    return this.#select("worktreeId = ?", worktreeId);
  }

  /** The one that a removed worktree is restored from. */
  restorable(worktreeId: string): Snapshot | undefined {
    return this.#select("worktreeId = ? AND state = 'saved'", worktreeId)[0];
  }

  untidy(): Snapshot[] {
    return this.#select("state = 'saved' AND isTidy = 0");
  }

  /** The snapshots that hold something to delete before they expire: a cache, or the rest of a whole checkout. */
  withCaches(): Snapshot[] {
    const withEntries = "SELECT snapshotId FROM mwt_entries WHERE kind = 'cache'";
    return this.#select(`state = 'saved' AND (layout = 'whole' OR id IN (${withEntries}))`);
  }

  unshared(): Snapshot[] {
    return this.#select("state = 'saved' AND isShareable = 1 AND sharedAt IS NULL");
  }

  /** The shareable snapshots that have the same repository and root as a worktree. */
  shareableWith(worktreeId: string): Snapshot[] {
    return this.#select(`state = 'saved' AND isShareable = 1 AND ${OF_SAME_REPOSITORY}`, worktreeId);
  }

  restoredAndTakenBefore(time: number): Snapshot[] {
    return this.#select("state = 'restored' AND createdAt < ?", time);
  }

  restoredWithEntries(): Snapshot[] {
    return this.#select("state = 'restored' AND manifest IS NOT NULL");
  }

  /** How many worktrees of the same repository were removed after this snapshot's, and are still removed. */
  countLater({ id, worktreeId }: Snapshot): number {
    const sql = `SELECT count(*) AS count FROM mwt_snapshots s JOIN mwt_worktrees w ON w.id = s.worktreeId
      WHERE s.state = 'saved' AND s.rowid > (SELECT rowid FROM mwt_snapshots WHERE id = ?)
        AND w.commonDir = (SELECT commonDir FROM mwt_worktrees WHERE id = ?)`;
    return this.db.get<{ count: number }>(sql, id, worktreeId)?.count ?? 0;
  }

  /** The totals of all restorable snapshots that have been measured. */
  tidyTotals(): { count: number; keptBytes: number; cacheBytes: number } {
    const sql = `SELECT count(*) AS count, total(keptBytes) AS keptBytes, total(cacheBytes) AS cacheBytes
      FROM mwt_snapshots WHERE state = 'saved' AND isTidy = 1`;
    return (
      this.db.all<ReturnType<Snapshots["tidyTotals"]>>(sql)[0] ?? { count: 0, keptBytes: 0, cacheBytes: 0 }
    );
  }

  insert({
    id,
    worktreeId,
    kind,
    createdAt,
  }: Pick<Snapshot, "id" | "worktreeId" | "kind" | "createdAt">): void {
    const sql =
      "INSERT INTO mwt_snapshots (id, worktreeId, kind, state, createdAt) VALUES (?, ?, ?, 'writing', ?)";
    this.db.run(sql, id, worktreeId, kind, createdAt);
  }

  update(id: string, changes: Partial<Omit<Snapshot, "id">>): void {
    const assignments = Object.keys(changes).map((column) => `${column} = ?`);
    const values = Object.values(changes).map((value) =>
      typeof value === "boolean" ? Number(value) : value,
    );
    this.db.run(`UPDATE mwt_snapshots SET ${assignments} WHERE id = ?`, ...values, id);
  }

  manifest(id: string): string | undefined {
    const sql = "SELECT manifest FROM mwt_snapshots WHERE id = ?";
    return this.db.get<{ manifest: string | null }>(sql, id)?.manifest ?? undefined;
  }

  setManifest(id: string, manifest: string | null): void {
    this.db.run("UPDATE mwt_snapshots SET manifest = ? WHERE id = ?", manifest, id);
  }

  delete(id: string): void {
    this.db.run("DELETE FROM mwt_snapshots WHERE id = ?", id);
  }
}
