import { existsSync } from "node:fs";
import { resolve, sep } from "node:path";
import {
  type CallOptions,
  type OpenOptions,
  openWorktrees,
  type Worktree,
  type Worktrees,
} from "@openclaw/worktrees-core";
import type { Command } from "commander";
import { startHelper } from "./background.ts";
import type { Output } from "./terminal/output.ts";

/** Turns a handler, which gets the context and then commander's arguments, into a commander action. */
export type Act = <Args extends unknown[]>(
  handler: (context: Context, ...args: Args) => Promise<void>,
) => (this: Command, ...args: Args) => Promise<void>;

/** Every start-up runs these, so whatever is slow to load belongs behind an `import()` in the action. */
export type DefineCommand = (parent: Command, act: Act) => void;

/** The user's shell may stand in a worktree that has been removed; only `PWD` still names it. */
function currentFolder(): string {
  try {
    return process.cwd();
  } catch (error) {
    if (process.env.PWD) return process.env.PWD;
    throw error;
  }
}

/** What a command works with. A thrown error is printed for it, and exits 1. */
export class Context {
  readonly openOptions: OpenOptions;
  readonly output: Output;
  /** Aborted by SIGINT, SIGTERM and SIGHUP. The process stays until the command returns. */
  readonly signal: AbortSignal;
  /** Each long call to the library takes these options. */
  readonly call: CallOptions;
  readonly #origin = currentFolder();
  #worktrees: Worktrees | undefined;

  constructor(openOptions: OpenOptions, output: Output, signal: AbortSignal) {
    const { databasePath } = openOptions;
    // The path is made absolute, since the background helper starts in another folder.
    this.openOptions = { ...openOptions, databasePath: databasePath && this.path(databasePath) };
    this.output = output;
    this.signal = signal;
    this.call = { signal, onProgress: (progress) => output.progress(progress) };
  }

  /** Makes a path that the user typed absolute. */
  path(typed: string): string {
    return resolve(this.#origin, typed);
  }

  /** Whether the command was typed in this folder, or below it. */
  startedIn(folder: string): boolean {
    return (this.path(".") + sep).startsWith(folder + sep);
  }

  /** The worktree that an `<id>` argument names. */
  find(typed: string): Promise<Worktree> {
    return this.worktrees().get({ id: typed, cwd: this.#origin });
  }

  /** Each worktree once. All are looked up before any is acted on, so that a mistyped name changes nothing. */
  async findAll(typed: string[]): Promise<Worktree[]> {
    const found = await Promise.all(typed.map((text) => this.find(text)));
    return [...new Map(found.map((worktree) => [worktree.id, worktree])).values()];
  }

  worktrees(): Worktrees {
    this.#worktrees ??= this.#open("deferred");
    return this.#worktrees;
  }

  /** For a server, which does its own background work, and does not leave it to a helper. */
  async withServerWorktrees(work: (worktrees: Worktrees) => Promise<void>): Promise<void> {
    const worktrees = this.#open("inline");
    await work(worktrees).finally(() => worktrees.close());
  }

  #open(background: OpenOptions["background"]): Worktrees {
    const worktrees = openWorktrees({ ...this.openOptions, background });
    // If we stayed in a worktree we would count as at work there, and Windows could not rename it.
    process.chdir(worktrees.stateDir);
    return worktrees;
  }

  /** A dry run changes nothing, so it leaves what has expired for the next command. */
  async close({ dryRun }: { dryRun?: boolean }): Promise<void> {
    const worktrees = this.#worktrees;
    if (!worktrees) return;
    // A registry or a setting that cannot be read has already failed the command itself.
    const expire = !dryRun && (await worktrees.isExpiryDue().catch(() => false));
    await worktrees.close();
    startHelper(worktrees, this.openOptions, { expire });
    if (existsSync(this.#origin)) process.chdir(this.#origin);
  }
}
