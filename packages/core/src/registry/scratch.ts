import type { Database } from "./database.ts";
import type { Holder, Holders } from "./holders.ts";

export interface ScratchRow {
  path: string;
  /** Null once it is trash. */
  holder: Holder | null;
}

/** Temporary directories, each on record before it exists: cleanup deletes these and no others. */
export class Scratch {
  constructor(
    private readonly db: Database,
    private readonly holders: Holders,
  ) {}

  /** The directory is ours until we let go of it or die. */
  hold(path: string): void {
    this.db.run("INSERT OR REPLACE INTO mwt_scratch VALUES (?, ?)", path, this.holders.lockSelf());
  }

  markAsTrash(path: string): void {
    this.db.run("INSERT OR REPLACE INTO mwt_scratch VALUES (?, NULL)", path);
  }

  all(): ScratchRow[] {
    return this.db.all("SELECT * FROM mwt_scratch");
  }

  get(path: string): ScratchRow | undefined {
    return this.db.get("SELECT * FROM mwt_scratch WHERE path = ?", path);
  }

  forget(path: string): void {
    this.db.run("DELETE FROM mwt_scratch WHERE path = ?", path);
  }
}
