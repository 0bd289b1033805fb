import { mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, onTestFinished } from "vitest";
import { type OpenOptions, openWorktrees, type Worktrees } from "../src/index.ts";
import { deleteTree } from "../src/system/trees.ts";
import { type Files, makeRepository, TEST_ENV } from "./repository.ts";

export const VOLUMES = {
  plain: tmpdir(),
  btrfs: process.env.WORKTREES_TEST_BTRFS,
  xfs: process.env.WORKTREES_TEST_XFS,
};
export type VolumeName = keyof typeof VOLUMES;

/** Repeats a suite on real volumes. One that is not there is skipped by name, with the reason. */
export function onVolumes(
  title: string,
  names: VolumeName[],
  suite: (volume: string, name: VolumeName) => void,
): void {
  for (const name of names) {
    const volume = VOLUMES[name];
    const why = volume
      ? ""
      : ` (NOT RUN: set WORKTREES_TEST_${name.toUpperCase()} to a directory on such a volume)`;
    describe.skipIf(!volume)(`${title} on ${name}${why}`, () => suite(volume ?? "", name));
  }
}

export interface World {
  directory: string;
  stateDir: string;
  /** A repository with one commit on `main`, and no remote. */
  repoRoot: string;
  worktrees: Worktrees;
  /** The library's time. Tests move it. */
  clock: { now: number };
  /** Another instance on the same state directory. */
  open(options?: OpenOptions): Worktrees;
}

export interface WorldOptions extends OpenOptions {
  volume?: string;
  files?: Files;
}

/** A real repository and state directory, which last until the end of the running test. */
export function makeWorld({ volume = VOLUMES.plain, files, ...options }: WorldOptions = {}): World {
  const directory = realpathSync.native(mkdtempSync(join(volume, "worktrees-test-")));
  const stateDir = join(directory, "state");
  const clock = { now: Date.now() };
  const opened: Worktrees[] = [];
  onTestFinished(async () => {
    for (const instance of opened) await instance.close();
    await deleteTree(directory);
  });
  function open(overrides: OpenOptions = {}): Worktrees {
    const instance = openWorktrees({
      stateDir,
      env: TEST_ENV,
      now: () => clock.now,
      ...options,
      ...overrides,
    });
    opened.push(instance);
    // The state may be that of a later world, which is deleted first, while our background could still write there.
    if (overrides.stateDir) onTestFinished(() => instance.close());
    return instance;
  }
  return {
    directory,
    stateDir,
    repoRoot: makeRepository(join(directory, "repo"), files),
    worktrees: open(),
    clock,
    open,
  };
}
