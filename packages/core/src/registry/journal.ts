import type { Database } from "./database.ts";

// An intent is what a process has set out to do to one worktree. It stays on record until that is finished or
// undone. The step `committed` is the point of no return: from there the operation is finished whatever happens.

interface Common {
  /** The operation's own directory under the root. The checkout is in it whenever it is not at its path. */
  readonly scratchDir: string;
}

/** A branch that the operation makes, and that an undo therefore deletes. */
export interface NewBranch {
  name: string;
  tip: string;
}

export interface CreateIntent extends Common {
  readonly verb: "create";
  /** At `published` the checkout is moved to its path. */
  readonly step: "begun" | "registered" | "published" | "setup";
  readonly branches?: NewBranch[];
}

export interface RemoveIntent extends Common {
  readonly verb: "remove";
  /** At `held` the checkout is moved away from its path. */
  readonly step: "held" | "committed";
  readonly snapshotId: string;
  /** The registration was gone, and this removal makes one for its own use. */
  readonly registers?: boolean;
  /** The commit that the snapshot ref pointed at before this removal. */
  readonly previousSnapshot?: string;
}

export interface RestoreIntent extends Common {
  readonly verb: "restore";
  /**
   * A restore that makes caches again goes on to `set-up` once setup has ended, and then to `overruling`. One that
   * has late writes to bring back goes on to `filled`, so that the saved files are never written over those.
   */
  readonly step: "begun" | "registered" | "committed" | "set-up" | "overruling" | "filled";
  readonly snapshotId: string;
  readonly branches?: NewBranch[];
  /** It puts back the whole checkout that the snapshot has kept. */
  readonly reusesTree?: boolean;
  /** The included directories that the checkout has already, as they were saved. */
  readonly inPlace?: string[];
  readonly rebuilds?: Rebuild;
}

export interface Rebuild {
  /** The caches that are to be made again. */
  caches: string[];
  /** The volume's clock before setup began. */
  since: number;
  /** HEAD before setup began. */
  head: { branch?: string; commit?: string };
  /** Someone made commits after the restore was interrupted, so the saved files are not written again. */
  hasMovedOn?: boolean;
}

/** A removed worktree is deleted for good, by age or by a purge. */
export interface ExpireIntent extends Common {
  readonly verb: "expire";
  readonly step: "committed";
}

/** One step of a landing, which takes a branch from one commit to, or on top of, another. */
export interface LandIntent extends Common {
  readonly verb: "land";
  readonly step: "squashing" | "rebasing" | "forwarding";
  /** Absent for a detached HEAD. */
  readonly branch?: string;
  readonly from: string;
  readonly to: string;
  /** The checkout that has the branch which is being fast-forwarded. */
  readonly holder?: { gitDir: string; path: string };
  /** When the step began, by the system's clock. */
  readonly since: number;
}

export interface RewindIntent extends Common {
  readonly verb: "rewind";
  /** From `changing` on, the worktree may be a mixture of the two checkpoints. */
  readonly step: "begun" | "changing";
  /** The numbers of the checkpoint to go to, and of the one that was taken first. */
  readonly to: number;
  readonly undo?: number;
  /** The branches that it moves. */
  readonly branches?: string[];
  /** When it began, by the system's clock. */
  readonly since: number;
}

export type Intent = CreateIntent | RemoveIntent | RestoreIntent | ExpireIntent | LandIntent | RewindIntent;

/** In the stored JSON, `scratchDir` is called `area`. */
export class Journal {
  constructor(private readonly db: Database) {}

  get(worktreeId: string): Intent | undefined {
    const row = this.db.get<{ intent: string }>(
      "SELECT intent FROM mwt_intents WHERE worktreeId = ?",
      worktreeId,
    );
    if (!row) return undefined;
    const { area, ...rest } = JSON.parse(row.intent);
    return { ...rest, scratchDir: area };
  }

  /** The ids of the worktrees with an operation under way or interrupted. */
  listOpen(): string[] {
    return this.db.all<{ id: string }>("SELECT worktreeId AS id FROM mwt_intents").map(({ id }) => id);
  }

  set(worktreeId: string, { scratchDir, ...rest }: Intent): void {
    const stored = JSON.stringify({ ...rest, area: scratchDir });
    this.db.run("INSERT OR REPLACE INTO mwt_intents VALUES (?, ?)", worktreeId, stored);
  }

  clear(worktreeId: string): void {
    this.db.run("DELETE FROM mwt_intents WHERE worktreeId = ?", worktreeId);
  }
}
