import type { OpenOptions } from "./api.ts";
import type { Settings } from "./config/settings.ts";
import type { Git } from "./git/run.ts";
import type { Progress } from "./protocol/results.ts";
import type { Row } from "./registry/records.ts";
import type { Registry } from "./registry/registry.ts";
import type { SpaceReader } from "./system/space.ts";
import type { Watches } from "./system/watches.ts";

/** Everything that one call works with. */
export interface Context extends Pick<OpenOptions, "ownerActivity" | "onJournalStep"> {
  stateDir: string;
  registry: Registry;
  watches: Watches;
  settings: Settings;
  /** The environment for scripts. */
  env: NodeJS.ProcessEnv;
  /** Runs git under our policy. It is not yet set to any repository. */
  git: Git;
  signal?: AbortSignal;
  /** Nobody waits for this work, so it leaves the machine to others. */
  isBackground: boolean;
  now(): number;
  readSpace: SpaceReader;
  report(progress: Progress): void;
  /** Collects what goes in the result's `warnings`. */
  warnings: string[];
  /** Says that the registry now holds work for the background, which should wait `pauseMs` before it starts. */
  requestBackground(pauseMs?: number): void;
}

/** Gives a context that cannot be cancelled, for finishing or undoing an operation. */
export function uninterruptible(ctx: Context): Context {
  return { ...ctx, signal: undefined, git: ctx.git.with({ signal: undefined }) };
}

/** Sets git to work in the repository that a worktree shares with others. */
export function repositoryGit(ctx: Context, row: Row): Git {
  return ctx.git.with({ gitDir: row.commonDir });
}

/** Sets git to work in a worktree, through the git directory on record. */
export function worktreeGit(ctx: Context, row: Row, workTree?: string): Git {
  return ctx.git.with({ gitDir: row.gitDir, workTree });
}
