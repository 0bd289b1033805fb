import type { OpenOptions, Run, Worktrees } from "../api.ts";
import { settingsFiles, writeSettings } from "../config/files.ts";
import { type Context, uninterruptible } from "../context.ts";
import { toWorktreeError, WorktreeError } from "../errors.ts";
import { openRepository } from "../git/repository.ts";
import { readBranchChoices } from "../inspect/branches.ts";
import { readDetails, readUsage } from "../inspect/details.ts";
import { diagnose } from "../inspect/diagnose.ts";
import { diffWorktree } from "../inspect/diff/diff.ts";
import { findWorktree, notFound } from "../inspect/find.ts";
import { toWorktree } from "../inspect/record.ts";
import { planRemoval } from "../inspect/removal-plan.ts";
import { listWorktrees } from "../inspect/state.ts";
import { listAdoptable } from "../inspect/unmanaged.ts";
import { adopt } from "../lifecycle/adopt.ts";
import { checkpoint } from "../lifecycle/checkpoint.ts";
import { cleanup, isExpiryDue } from "../lifecycle/cleanup.ts";
import { create } from "../lifecycle/create.ts";
import { createEmpty } from "../lifecycle/empty-source.ts";
import { purge } from "../lifecycle/expiry.ts";
import { fork } from "../lifecycle/fork.ts";
import { init } from "../lifecycle/init.ts";
import { land } from "../lifecycle/land.ts";
import { removeIfLossless, removeMerged } from "../lifecycle/lossless.ts";
import { withLockForQuestion } from "../lifecycle/questions.ts";
import { remove } from "../lifecycle/remove.ts";
import { restore } from "../lifecycle/restore.ts";
import { rewind } from "../lifecycle/rewind.ts";
import { type StartedRun, startRun, stopRun } from "../lifecycle/runs.ts";
import { setUp } from "../lifecycle/setup.ts";
import { warm } from "../lifecycle/warm.ts";
import { listCheckpoints } from "../snapshot/checkpoints.ts";
import { Background } from "./background.ts";
import { backgroundPass } from "./background-pass.ts";
import { Instance } from "./instance.ts";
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
  const background = new Background(
    (signal) => backgroundPass(instance.context({ signal }, { isBackground: true })),
    options.background !== "deferred",
  );
  const instance = openInstance(options, (pauseMs) => background.request(pauseMs));
  const { registry, stateDir } = instance;
  /** What `close` must end: timers, and the runs that still hold a lock. */
  const open = new Set<() => unknown>();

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
      released ??= instance.track(() => stopRun(uninterruptible(ctx), started));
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
    create: (input) => instance.call(input, (ctx) => create(ctx, input)),
    createEmpty: (input = {}) => instance.call(input, (ctx) => createEmpty(ctx, input)),
    remove: (input) => instance.call(input, (ctx) => remove(ctx, input)),
    removeIfLossless: (input) => instance.call(input, (ctx) => removeIfLossless(ctx, input)),
    removeMerged: (input = {}) => instance.call(input, (ctx) => removeMerged(ctx, input)),
    land: (input) => instance.call(input, (ctx) => land(ctx, input)),
    adopt: (input) => instance.call(input, (ctx) => adopt(ctx, input)),
    adoptable: ({ path }) => instance.call({}, (ctx) => listAdoptable(ctx, path)),
    planRemoval: (input) =>
      instance.call(input, (ctx) =>
        withLockForQuestion(ctx, findWorktree(ctx, input.id).id, (row) =>
          row ? planRemoval(ctx, row, input) : Promise.reject(notFound(input.id)),
        ),
      ),
    restore: (input) => instance.call(input, (ctx) => restore(ctx, input)),
    setup: (input) => instance.call(input, (ctx) => setUp(ctx, input)),
    init: (input) => instance.call(input, (ctx) => init(ctx, input)),
    gc: (input = {}) => instance.call(input, (ctx) => cleanup(ctx, input)),
    isExpiryDue: () => instance.call({}, isExpiryDue),
    purge: (input) => instance.call(input, (ctx) => purge(ctx, input)),
    warm: (input) => instance.call(input, (ctx) => warm(ctx, input)),
    checkpoint: (input) => instance.call(input, (ctx) => checkpoint(ctx, input)),
    checkpoints: ({ id }) => instance.call({}, (ctx) => listCheckpoints(ctx, findWorktree(ctx, id))),
    rewind: (input) => instance.call(input, (ctx) => rewind(ctx, input)),
    fork: (input) => instance.call(input, (ctx) => fork(ctx, input)),
    beginRun: (input) => instance.call(input, async (ctx) => runOf(ctx, await startRun(ctx, input))),
    touch: ({ id }) =>
      instance.call(
        {},
        (ctx) => void registry.records.update(findWorktree(ctx, id), { lastActiveAt: ctx.now() }),
      ),

    list: (input) => instance.call({}, (ctx) => listWorktrees(ctx, input?.includeCreating ?? false)),
    get: ({ id, cwd, repoRoots }) =>
      instance.call({}, (ctx) => toWorktree(findWorktree(ctx, id, cwd, repoRoots))),
    details: (input = {}) =>
      instance.call(input, (ctx) => {
        const rows = input.ids?.flatMap((id) => registry.records.get(id) ?? []) ?? registry.records.visible();
        return readDetails(
          ctx,
          rows.filter(({ state }) => state === "live" || state === "removed"),
          { areAll: !input.ids },
        );
      }),
    diff: (input) => instance.call(input, (ctx) => diffWorktree(ctx, input)),
    branches: (input) =>
      instance.call({}, (ctx) => readBranchChoices(ctx, input.repoRoot, input.includeRepositoryStatus)),
    locate: ({ path }) =>
      instance.call({}, async (ctx) => {
        const { sourceRoot, repoRoot, commonDir, subdirectory } = await openRepository(ctx.git, path);
        return { checkoutRoot: sourceRoot, repoRoot, commonDir, subdirectory };
      }),
    usage: () => instance.call({}, readUsage),
    diagnose: () => instance.call({}, diagnose),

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
