import { randomUUID } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { errnoOf } from "../errors.ts";
import { exists, listIfPresent, statOf, succeeds } from "../system/files.ts";
import { type Connection, openSqlite } from "./sqlite.ts";

// Each open registry keeps a lock on an empty file of its own, and the OS drops that lock when the process
// dies. So any process can tell whether a holder is alive, whatever container it runs in. SQLite takes the
// lock for us, because it has one for every OS and is there even when the addon is not.

/** A file is made before it is locked, so a new one may be unlocked although its holder is alive. */
const NEW_FILE_MS = 60_000;

/** An open registry, as `<pid> <file name>`. The pid is only for people and for git's lock. */
export type Holder = string;

export function pidOf(holder: Holder): number {
  return Number.parseInt(holder, 10);
}

function isLocked(file: string): boolean {
  let probe: Connection | undefined;
  try {
    probe = openSqlite(file, { readonly: true, fileMustExist: true, timeout: 0 });
    probe.pragma("schema_version");
    return false;
  } catch (error) {
    if (errnoOf(error) === "SQLITE_BUSY") return true;
    if (exists(file)) throw error;
    return false;
  } finally {
    probe?.close();
  }
}

export class Holders {
  readonly self: Holder = `${process.pid} ${randomUUID()}`;
  #lock: Connection | undefined;

  constructor(private readonly directory: string) {}

  #fileOf(holder: Holder): string {
    return join(this.directory, holder.slice(holder.indexOf(" ") + 1));
  }

  /** Gives our name for the registry's rows. The lock is taken on first use, so that a reader makes no file. */
  lockSelf(): Holder {
    if (!this.#lock) {
      mkdirSync(this.directory, { recursive: true, mode: 0o700 });
      writeFileSync(this.#fileOf(this.self), "", { mode: 0o600 });
      this.#lock = openSqlite(this.#fileOf(this.self)).exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    }
    return this.self;
  }

  isAlive(holder: Holder): boolean {
    return holder === this.self || isLocked(this.#fileOf(holder));
  }

  /** Makes a directory that is named after our lock file, which is how it is found if we die. */
  makeTemporary(): string {
    return mkdtempSync(`${this.#fileOf(this.lockSelf())}.`);
  }

  /** Deletes the lock files and the temporary directories of dead processes. Returns the number of the latter. */
  async deleteDead(): Promise<number> {
    let directories = 0;
    for (const name of listIfPresent(this.directory)) {
      const [file = "", suffix] = name.split(".");
      const path = join(this.directory, name);
      const isNew = !suffix && Date.now() - (statOf(path)?.mtimeMs ?? Infinity) <= NEW_FILE_MS;
      if (isNew || isLocked(join(this.directory, file))) continue;
      // Another process may be deleting this path too. On Windows its probe also holds up the deletion for a moment.
      await rm(path, { recursive: true, force: true, maxRetries: 3 });
      if (suffix) directories++;
    }
    return directories;
  }

  close(): void {
    if (!this.#lock?.open) return;
    this.#lock.close();
    // Windows refuses while another process is probing the file, and `deleteDead` then takes it.
    succeeds(() => rmSync(this.#fileOf(this.self)));
  }
}
