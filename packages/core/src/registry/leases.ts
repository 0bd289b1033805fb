import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { throwIfAborted } from "../errors.ts";
import { clearFetchLocks, clearSharedLocks } from "../git/abandoned-locks.ts";
import { killGroup } from "../system/child.ts";
import { endOrphans } from "../system/orphans.ts";
import { findRunning } from "../system/process-start.ts";
import type { Database } from "./database.ts";
import type { Holder, Holders } from "./holders.ts";

const RETRY_RELEASE_MS = 250;
const MAX_POLL_MS = 50;
const REPOSITORY = "refs ";
const FETCH = "fetch ";

/** A lease is something that a process holds until it lets go or dies. It never expires by time. */
export interface Lease {
  token: string;
  /**
   * A `lock` on a subject is exclusive; `run`s of a worktree and `space` claims on a volume add up.
   * The subject of a `script` is its process group, which ends if the holder dies.
   */
  kind: "lock" | "run" | "space" | "script";
  subject: string;
  holder: Holder;
  bytes: number;
  /** When it was taken, by the system's clock. */
  since: number;
}

/** The subject of our own lock on a repository. We hold it while git takes its repository-wide lock files. */
export function repositoryLock(commonDir: string): string {
  return REPOSITORY + commonDir;
}

export function fetchLock(commonDir: string): string {
  return FETCH + commonDir;
}

export class Leases {
  /** The last in line for each lock, so that callers in this process take turns without polling. */
  readonly #queues = new Map<string, Promise<unknown>>();
  /** Tokens that were released, but whose rows a full disk has not let us delete. */
  readonly #lapsed = new Set<string>();

  constructor(
    private readonly db: Database,
    private readonly holders: Holders,
  ) {}

  /** All that are on record, whether their holders are alive or not. */
  on(kind: Lease["kind"], subject: string): Lease[] {
    const sql = "SELECT * FROM mwt_leases WHERE kind = ? AND subject = ?";
    return this.db.all<Lease>(sql, kind, subject).filter(({ token }) => !this.#lapsed.has(token));
  }

  /** The leases whose holders are alive. This only reads. */
  alive(kind: Lease["kind"], subject: string): Lease[] {
    return this.on(kind, subject).filter(({ holder }) => this.holders.isAlive(holder));
  }

  /** Whether a living process holds this lock. This only reads. */
  isLocked(subject: string): boolean {
    return this.alive("lock", subject).length > 0;
  }

  /** The subjects on which a living holder has a lease of this kind. This only reads. */
  heldSubjects(kind: Lease["kind"]): Set<string> {
    const sql = "SELECT DISTINCT subject FROM mwt_leases WHERE kind = ?";
    const subjects = this.db.all<Pick<Lease, "subject">>(sql, kind).map(({ subject }) => subject);
    return new Set(subjects.filter((subject) => this.alive(kind, subject).length > 0));
  }

  /** Returns the leases whose holders are alive. It takes the others off the record, and clears up after them. */
  dropDeadOn(kind: Lease["kind"], subject: string): Promise<Lease[]> {
    return this.#withoutDead(this.on(kind, subject));
  }

  async dropAllDead(): Promise<void> {
    for (const token of this.#lapsed) this.release(token);
    await this.#withoutDead(this.db.all<Lease>("SELECT * FROM mwt_leases"));
  }

  async #withoutDead(leases: Lease[]): Promise<Lease[]> {
    const live: Lease[] = [];
    for (const lease of leases) {
      if (this.holders.isAlive(lease.holder)) live.push(lease);
      else await this.#clearUpAfter(lease).finally(() => this.release(lease.token));
    }
    return live;
  }

  /** Leaves things as if the dead holder had let go: none of its children is still at work under its lock. */
  async #clearUpAfter({ kind, subject, holder, since }: Lease): Promise<void> {
    const sql = "SELECT * FROM mwt_leases WHERE kind = 'script' AND holder = ?";
    for (const script of this.db.all<Lease>(sql, holder)) {
      const pid = await findRunning(script.subject);
      if (pid) killGroup(pid, "SIGKILL");
    }
    if (kind !== "lock") return;
    await endOrphans(holder);
    if (subject.startsWith(REPOSITORY)) await clearSharedLocks(subject.slice(REPOSITORY.length), since);
    if (subject.startsWith(FETCH)) await clearFetchLocks(subject.slice(FETCH.length), since);
  }

  add(kind: Lease["kind"], subject: string, bytes = 0): string {
    const token = randomUUID();
    const sql = "INSERT INTO mwt_leases VALUES (?, ?, ?, ?, ?, ?)";
    this.db.run(sql, token, kind, subject, this.holders.lockSelf(), bytes, Date.now());
    return token;
  }

  /** Never fails: on a full disk it keeps trying, so that no lock outlives its use. */
  release(token: string): void {
    try {
      this.db.run("DELETE FROM mwt_leases WHERE token = ?", token);
      this.#lapsed.delete(token);
    } catch {
      this.#lapsed.add(token);
      if (this.db.isOpen) setTimeout(() => this.release(token), RETRY_RELEASE_MS).unref();
    }
  }

  async tryLock(subject: string): Promise<string | undefined> {
    if ((await this.dropDeadOn("lock", subject)).length > 0) return undefined;
    return this.db.transaction(() =>
      this.on("lock", subject).length > 0 ? undefined : this.add("lock", subject),
    );
  }

  async withLock<T>(subject: string, signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
    const turn = this.#takeTurn(subject, this.#queues.get(subject), signal, work);
    const done = turn.catch(() => {});
    this.#queues.set(subject, done);
    try {
      return await turn;
    } finally {
      if (this.#queues.get(subject) === done) this.#queues.delete(subject);
    }
  }

  async #takeTurn<T>(
    subject: string,
    ahead: Promise<unknown> | undefined,
    signal: AbortSignal | undefined,
    work: () => Promise<T>,
  ): Promise<T> {
    for (let waiting = ahead !== undefined; waiting; throwIfAborted(signal)) {
      waiting = await Promise.race([ahead?.then(() => false) ?? false, sleep(MAX_POLL_MS, true)]);
    }
    for (let attempt = 1; ; attempt++) {
      throwIfAborted(signal);
      const token = await this.tryLock(subject);
      if (token) {
        try {
          return await work();
        } finally {
          this.release(token);
        }
      }
      await sleep(Math.min(attempt, MAX_POLL_MS));
    }
  }
}
