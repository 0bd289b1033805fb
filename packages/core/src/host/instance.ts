import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import type { CallOptions, OpenOptions } from "../api.ts";
import { readLayer, settingsFiles } from "../config/files.ts";
import { TIME_LIMITS } from "../config/limits.ts";
import { defaultStateDir, expandHome, resolveSettings, type Settings } from "../config/settings.ts";
import type { Context } from "../context.ts";
import { throwIfAborted, toWorktreeError, WorktreeError } from "../errors.ts";
import { gitEnvironment, withoutRepository } from "../git/policy.ts";
import { Git } from "../git/run.ts";
import { Registry } from "../registry/registry.ts";
import { readSpace } from "../system/space.ts";
import { Watches } from "../system/watches.ts";

/** What the calls on one `openWorktrees` share, and the frame around each of them. */
export class Instance {
  readonly stateDir: string;
  readonly registry: Registry;
  readonly watches = new Watches();
  readonly #options: OpenOptions;
  readonly #env: NodeJS.ProcessEnv;
  readonly #git: Git;
  readonly #requestBackground: Context["requestBackground"];
  readonly #calls = new Set<Promise<unknown>>();
  #closed = false;

  constructor(options: OpenOptions, requestBackground: Context["requestBackground"]) {
    this.#options = options;
    this.#requestBackground = requestBackground;
    this.#env = withoutRepository(options.env ?? process.env);
    this.stateDir = options.stateDir ? expandHome(options.stateDir, this.#env) : defaultStateDir(this.#env);
    mkdirSync(join(this.stateDir, "state"), { recursive: true, mode: 0o700 });
    this.registry = new Registry(
      resolve(options.databasePath ?? join(this.stateDir, "state", "worktrees.sqlite")),
    );
    this.#git = new Git({
      env: gitEnvironment(this.#env),
      limits: { ...TIME_LIMITS, ...options.timeLimits },
      parent: this.registry.holders.self,
    });
  }

  settings(): Settings {
    const { settings } = this.#options;
    const layers = settings
      ? [{ origin: "the host's settings", document: settings }]
      : settingsFiles(this.stateDir).map(readLayer);
    return resolveSettings(layers, this.stateDir, this.#env);
  }

  context({ signal, onProgress }: CallOptions, { isBackground = false } = {}): Context {
    this.registry.requireKnownVersion();
    const { now = Date.now, ownerActivity, onJournalStep } = this.#options;
    return {
      stateDir: this.stateDir,
      registry: this.registry,
      watches: this.watches,
      settings: this.settings(),
      env: this.#env,
      git: this.#git.with({ signal, lowPriority: isBackground }),
      isBackground,
      signal,
      now,
      readSpace: this.#options.readSpace ?? readSpace,
      report: (progress) => onProgress?.(progress),
      warnings: [],
      requestBackground: this.#requestBackground,
      ownerActivity,
      onJournalStep,
    };
  }

  /** Runs one call, so that `drain` waits for it and any failure is a `WorktreeError`. */
  async track<T>(work: () => T | Promise<T>): Promise<T> {
    if (this.#closed)
      throw new WorktreeError("invalid-argument", "This instance is closed.", "Call openWorktrees again.");
    const call = (async () => work())();
    this.#calls.add(call);
    try {
      return await call;
    } catch (error) {
      throw toWorktreeError(error);
    } finally {
      this.#calls.delete(call);
    }
  }

  call<T>(options: CallOptions, work: (ctx: Context) => T | Promise<T>): Promise<T> {
    return this.track(async () => {
      throwIfAborted(options.signal);
      const ctx = this.context(options);
      try {
        return await work(ctx);
      } catch (cause) {
        throw Object.assign(toWorktreeError(cause), { warnings: ctx.warnings });
      }
    });
  }

  /** Takes no more calls, and waits for those under way. */
  async drain(): Promise<void> {
    this.#closed = true;
    await Promise.allSettled(this.#calls);
  }
}
