import type { CallOptions, OpenOptions, Run, Worktrees } from "../api.ts";
import { settingsFiles, writeSettings } from "../config/files.ts";
import { type Context, uninterruptible } from "../context.ts";
import { toWorktreeError, WorktreeError } from "../errors.ts";
import { openRepository } from "../git/repository.ts";
import { isExpiryDue } from "../inspect/expired.ts";
import { findWorktree, notFound } from "../inspect/find.ts";
import { toWorktree } from "../inspect/record.ts";
import { listWorktrees } from "../inspect/state.ts";
import { listAdoptable } from "../inspect/unmanaged.ts";
import type { StartedRun } from "../lifecycle/runs.ts";
import { Background } from "./background.ts";
import { Instance } from "./instance.ts";
import { loadEveryday, loadOccasional } from "./load-calls.ts";
import { readRepositorySettings, updateRepositorySettings } from "./repository-settings.ts";
import { schedule } from "./scheduler.ts";
import { watchChanges } from "./watch.ts";

function openInstance(options: OpenOptions, requestBackground: Context["requestBackground"]): Instance {
  try {
    return new Instance(options, requestBackground);
  } catch (error) {
    throw toWorktreeError(error);
  }
}

export function openWorktrees(options: OpenOptions = {}): Worktrees {
  const isHost = options.background !== "deferred";
  const background = new Background(
    async (signal) =>
      (await loadOccasional()).backgroundPass(instance.context({ signal }, { isBackground: true })),
    isHost,
  );
  const instance = openInstance(options, (pauseMs) => background.request(pauseMs));
  const { registry, stateDir } = instance;
  /** What `close` must end: timers, and the runs that still hold a lock. */
  const open = new Set<() => unknown>();

  const [everyday, occasional] = [callWith(loadEveryday), callWith(loadOccasional)];
  // A host may outlive its own files, which an upgrade replaces. A failure here comes again with the first call.
  if (isHost) void Promise.allSettled([loadEveryday(), loadOccasional()]);

  function callWith<Calls>(
    load: () => Promise<Calls>,
  ): <T>(options: CallOptions, work: (ctx: Context, calls: Calls) => T | Promise<T>) => Promise<T> {
    return (options, work) => instance.call(options, async (ctx) => work(ctx, await load()));
  }

  function untilClosed<T>(stop: () => T): () => T {
    open.add(stop);
    return () => {
      open.delete(stop);
      return stop();
    };
  }

  function runOf(ctx: Context, started: StartedRun): Run {
    let released: Promise<void> | undefined;
    const release = untilClosed(() => {
      released ??= instance.track(async () => (await loadEveryday()).stopRun(uninterruptible(ctx), started));
      return released;
    });
    const end: Run["end"] = (input) =>
      release().then(() => worktrees.removeIfLossless({ ...input, id: started.worktree.id }));
    const setExitCode = (code: number): void => {
      started.exitCode = code;
    };
    return { worktree: started.worktree, env: started.env, setExitCode, release, end };
  }

  const worktrees: Worktrees = {
    stateDir,
    create: (input) => everyday(input, (ctx, calls) => calls.create(ctx, input)),
    createEmpty: (input = {}) => occasional(input, (ctx, calls) => calls.createEmpty(ctx, input)),
    remove: (input) => everyday(input, (ctx, calls) => calls.remove(ctx, input)),
    removeIfLossless: (input) => everyday(input, (ctx, calls) => calls.removeIfLossless(ctx, input)),
    removeMerged: (input = {}) => everyday(input, (ctx, calls) => calls.removeMerged(ctx, input)),
    land: (input) => occasional(input, (ctx, calls) => calls.land(ctx, input)),
    adopt: (input) => occasional(input, (ctx, calls) => calls.adopt(ctx, input)),
    adoptable: ({ path }) => instance.call({}, (ctx) => listAdoptable(ctx, path)),
    planRemoval: (input) =>
      everyday(input, (ctx, { planRemoval, withLockForQuestion }) =>
        withLockForQuestion(ctx, findWorktree(ctx, input.id).id, (row) =>
          row ? planRemoval(ctx, row, input) : Promise.reject(notFound(input.id)),
        ),
      ),
    restore: (input) => everyday(input, (ctx, calls) => calls.restore(ctx, input)),
    setup: (input) => occasional(input, (ctx, calls) => calls.setUp(ctx, input)),
    init: (input) => occasional(input, (ctx, calls) => calls.init(ctx, input)),
    gc: (input = {}) => occasional(input, (ctx, calls) => calls.cleanup(ctx, input)),
    isExpiryDue: () => instance.call({}, isExpiryDue),
    purge: (input) => occasional(input, (ctx, calls) => calls.purge(ctx, input)),
    warm: (input) => occasional(input, (ctx, calls) => calls.warm(ctx, input)),
    checkpoint: (input) => everyday(input, (ctx, calls) => calls.checkpoint(ctx, input)),
    checkpoints: ({ id }) => everyday({}, (ctx, calls) => calls.listCheckpoints(ctx, findWorktree(ctx, id))),
    rewind: (input) => occasional(input, (ctx, calls) => calls.rewind(ctx, input)),
    fork: (input) => occasional(input, (ctx, calls) => calls.fork(ctx, input)),
    beginRun: (input) => everyday(input, async (ctx, { startRun }) => runOf(ctx, await startRun(ctx, input))),
    touch: ({ id }) =>
      instance.call(
        {},
        (ctx) => void registry.records.update(findWorktree(ctx, id), { lastActiveAt: ctx.now() }),
      ),

    list: (input) => instance.call({}, (ctx) => listWorktrees(ctx, input?.includeCreating ?? false)),
    get: ({ id, cwd, repoRoots }) =>
      instance.call({}, (ctx) => toWorktree(findWorktree(ctx, id, cwd, repoRoots))),
    details: (input = {}) =>
      occasional(input, (ctx, { readDetails }) => {
        const rows = input.ids?.flatMap((id) => registry.records.get(id) ?? []) ?? registry.records.visible();
        return readDetails(
          ctx,
          rows.filter(({ state }) => state === "live" || state === "removed"),
          { areAll: !input.ids },
        );
      }),
    diff: (input) => occasional(input, (ctx, calls) => calls.diffWorktree(ctx, input)),
    branches: (input) =>
      occasional({}, (ctx, calls) =>
        calls.readBranchChoices(ctx, input.repoRoot, input.includeRepositoryStatus),
      ),
    locate: ({ path }) =>
      instance.call({}, async (ctx) => {
        const { sourceRoot, repoRoot, commonDir, subdirectory } = await openRepository(ctx.git, path);
        return { checkoutRoot: sourceRoot, repoRoot, commonDir, subdirectory };
      }),
    usage: () => occasional({}, (ctx, calls) => calls.readUsage(ctx)),
    diagnose: () => occasional({}, (ctx, calls) => calls.diagnose(ctx)),

    settings: ({ repoRoot } = {}) =>
      instance.track(() =>
        repoRoot === undefined ? instance.settings() : readRepositorySettings(instance.context({}), repoRoot),
      ),
    updateSettings: (changes, { repoRoot } = {}) =>
      instance.track(() => {
        if (repoRoot !== undefined) return updateRepositorySettings(instance.context({}), repoRoot, changes);
        if (options.settings)
          throw new WorktreeError(
            "invalid-config",
            "The host sets these settings.",
            "Change them in the host.",
          );
        writeSettings(settingsFiles(stateDir)[0], changes);
        return instance.settings();
      }),

    watch: (listener) => untilClosed(watchChanges(instance, listener)),
    startScheduler: (handlers) => untilClosed(schedule(worktrees.gc, handlers)),
    hasBackgroundWork: () => background.pending,
    settle: () => instance.track(() => background.settle()),
    async close() {
      const stopping = [...open].map((stop) => stop());
      open.clear();
      await Promise.allSettled([...stopping, instance.drain()]);
      await background.close();
      instance.watches.keepOnly([]);
      registry.close();
    },
  };
  return worktrees;
}
