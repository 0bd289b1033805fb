import type { Database } from "./database.ts";

/** What a process set out to do to one worktree. It stays on record until that is finished or undone. */
export interface Intent {
  verb: "create" | "remove" | "restore" | "expire";
  /** `committed` is the point of no return: recovery finishes from there, and undoes any earlier step. */
  step: "begun" | "registered" | "held" | "published" | "setup" | "committed";
  /** The operation's own directory under the root. The checkout is in it whenever it is not at its path. */
  area: string;
  /** Branches that this operation makes. */
  branches?: { name: string; tip: string }[];
  /** The registration was gone, and this removal makes one for its own use. */
  registers?: boolean;
  /** What the snapshot ref pointed at before this removal. */
  previousSnapshot?: string;
  /** The snapshot that a removal writes, or that a restore applies. */
  snapshotId?: string;
  /** This restore puts back the whole checkout that the snapshot has kept. */
  reusesTree?: boolean;
  /** This restore makes these caches again. `since` is the volume's clock before setup began. */
  rebuilds?: { caches: string[]; since: number };
}

export class Journal {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  get(worktreeId: string): Intent | undefined {
    const row = this.#db.get<{ intent: string }>(
      "SELECT intent FROM mwt_intents WHERE worktreeId = ?",
      worktreeId,
    );
    return row && JSON.parse(row.intent);
  }

  /** The ids of the worktrees with an operation under way or interrupted. */
  open(): string[] {
    return this.#db.all<{ id: string }>("SELECT worktreeId AS id FROM mwt_intents").map(({ id }) => id);
  }

  set(worktreeId: string, intent: Intent): void {
    this.#db.run("INSERT OR REPLACE INTO mwt_intents VALUES (?, ?)", worktreeId, JSON.stringify(intent));
  }

  clear(worktreeId: string): void {
    this.#db.run("DELETE FROM mwt_intents WHERE worktreeId = ?", worktreeId);
  }
}
