import { execFileSync } from "node:child_process";
import { existsSync, linkSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import type { RemoveResult } from "../src/protocol/index.ts";
import { changeRegistry } from "./audit.ts";
import { pictureOf } from "./picture.ts";
import { commit, type Files, git, makeRepository, manyFiles, TEST_ENV } from "./repository.ts";
import { needsPosix, WINE } from "./suites.ts";
import { makeWorld, onVolumes, type World } from "./world.ts";

export const BASE_FILES: Files = {
  ".gitignore": ".env\n*.log\nbuild/\n",
  "a.txt": "a\n",
  "b.txt": "b\n",
  "left/f": "left\n",
  "left/deep/g": "1\n",
  "right/f": "rite\n",
  "right/deep/g": "2\n",
  "run.sh": { content: "#!/bin/sh\n", mode: 0o755 },
  ...(!WINE && { link: { link: "a.txt" } }),
};

/** A directory to work in, with short ways to say what a person does there. */
export function folder(path: string) {
  const at = (name: string): string => join(path, name);
  return {
    path,
    at,
    git: (...args: string[]) => git(path, ...args),
    /** For a command that is meant to stop, as on a conflict. */
    stop: (...args: string[]) => expect(() => git(path, ...args)).toThrow(),
    commit: (files: Files, message?: string) => commit(path, files, message),
    read: (name: string) => readFileSync(at(name), "utf8"),
    remove: (name: string) => rmSync(at(name), { recursive: true }),
    move: (from: string, to: string) => renameSync(at(from), at(to)),
    /** Writes into the file as it is, which leaves its directory unchanged. */
    overwrite: (name: string, content: string) => writeFileSync(at(name), content, { flag: "r+" }),
  };
}
export type Folder = ReturnType<typeof folder>;
export type Checkout = Folder & { id: string; gitDir: string; world: World; source: Folder };

export async function checkOut(world: World, name = "task", repoRoot = world.repoRoot): Promise<Checkout> {
  const { id, path } = await world.worktrees.create({ repoRoot, name });
  const gitDir = realpathSync(readFileSync(join(path, ".git"), "utf8").slice("gitdir: ".length, -1));
  return { ...folder(path), id, gitDir, world, source: folder(repoRoot) };
}

/** Adds a submodule, with a repository of its own outside as its remote. */
export function addSubmodule(world: World, parent: Folder, name: string): Folder {
  const remote = folder(makeRepository(join(world.directory, `remote-${name.replaceAll("/", "-")}`)));
  parent.git("submodule", "add", "-q", remote.path, name);
  parent.commit({});
  return remote;
}

export function prune(repoRoot: string): void {
  git(repoRoot, "reflog", "expire", "--expire=now", "--all");
  git(repoRoot, "gc", "-q", "--prune=now");
}

/** Files, index, HEAD with its upstream, and any operation in progress. */
export function stateOf({ path, gitDir }: Checkout) {
  const ask = (...args: string[]): string[] =>
    git(path, "--no-optional-locks", `--git-dir=${gitDir}`, ...args).split("\n");
  const remade = /^\/((shared|openclaw-pristine-)?index|FETCH_HEAD|reftable)|^$/;
  return {
    files: pictureOf(path),
    index: ask("ls-files", "--stage", "-v"),
    status: ask("status", "--porcelain=v2", "--branch", "--untracked-files=all", "--no-renames"),
    gitDir: Object.entries(pictureOf(gitDir))
      .filter(([name]) => !remade.test(name))
      .map(([name, entry]) => `${name} ${entry.replace(/^directory.*/, "directory")}`)
      .sort(),
  };
}

/**
 * git judges a file by its size and times when it can, and after a change of attributes it is sometimes
 * wrong. So a restore may change whether a file is called modified, but only to the truth.
 */
export function expectState(
  checkout: Checkout,
  before: ReturnType<typeof stateOf>,
  exceptInGitDir?: RegExp,
): void {
  const after = stateOf(checkout);
  const modified = /^1 (.)M( \S+ \d+ (\d+) \3 \S+ (\S+) (.*))/;
  for (const line of [...before.status, ...after.status]) {
    const [oid, name] = line.match(modified)?.slice(4) ?? [];
    if (!oid || before.status.includes(line) === after.status.includes(line)) continue;
    const options = { cwd: checkout.path, env: TEST_ENV, input: name, stdio: "pipe" } as const;
    const differs = !execFileSync("git", ["hash-object", "--stdin-paths"], options).includes(oid);
    expect(after.status.includes(line), line).toBe(differs);
  }
  const rest = (state: typeof before) => ({
    ...state,
    gitDir: state.gitDir.filter((line) => !exceptInGitDir?.test(line)),
    status: state.status
      .map((line) => line.replace(modified, "1 $1.$2"))
      .filter((line) => !line.startsWith("1 ..")),
  });
  expect(rest(after)).toEqual(rest(before));
}

export async function removeAndPrune({ id, path, world, source }: Checkout): Promise<RemoveResult> {
  const result = await world.worktrees.remove({ id });
  expect(result.snapshotError).toBeUndefined();
  expect(existsSync(path)).toBe(false);
  prune(source.path);
  return result;
}

/** Has the background delete all that the snapshots need not keep, even where a checkout would stay whole. */
export async function trimSnapshots(world: World): Promise<void> {
  await world.worktrees.settle();
  const withoutCaches = "id NOT IN (SELECT snapshotId FROM mwt_entries WHERE kind = 'cache')";
  changeRegistry(world, `UPDATE mwt_snapshots SET createdAt = 0 WHERE layout = 'whole' AND ${withoutCaches}`);
  await world.worktrees.gc({ keepWorktrees: true });
  changeRegistry(world, `UPDATE mwt_snapshots SET createdAt = ${world.clock.now} WHERE createdAt = 0`);
}

/** Removes and restores twice, with the index and then without. */
export async function expectRoundTrips(checkout: Checkout, state: Partial<State> = {}): Promise<void> {
  const { id, world } = checkout;
  const { discarded = [], setAside = [], caches = [] } = state;
  const before = stateOf(checkout);
  for (const name of Object.keys(before.files)) {
    if (discarded.includes(name.slice(1))) delete before.files[name];
  }
  const tree = state.likeAddAll ? treeOfAddAll(checkout) : undefined;
  const result = await removeAndPrune(checkout);
  expect(result).toMatchObject({ discarded, setAside, caches, warnings: [] });
  if (tree) expect(checkout.source.git("rev-parse", `${result.snapshotRef}^{tree}`)).toBe(tree);
  await state.whileRemoved?.(checkout);
  expect((await world.worktrees.restore({ id, index: true })).warnings).toEqual([]);
  expectState(checkout, before);

  await removeAndPrune(checkout);
  // The first restore found the checkout as it was removed, and this one finds it trimmed.
  await trimSnapshots(world);
  await world.worktrees.restore({ id });
  expect(pictureOf(checkout.path)).toEqual(before.files);
  if (state.stillStaged) {
    const staged = checkout.git("diff", "--cached", "--name-only", "--no-renames", "--ita-visible-in-index");
    expect(staged.split("\n").filter(Boolean)).toEqual(state.stillStaged);
  }
  checkout.source.git("fsck", "--connectivity-only");
}

export interface State {
  /** What Windows would need to have, for the state to be made there. */
  lacksOnWindows?: string;
  /** Added to `BASE_FILES`. */
  files?: Files;
  /** Runs in the source, before the create. */
  prepare?(source: Folder, world: World): unknown;
  /** The checkout's files are older than the second of its create, as with most templates. */
  aged?: boolean;
  work(checkout: Checkout): unknown;
  /** The snapshot commit must have the tree that `git add -A` gives. */
  likeAddAll?: boolean;
  discarded?: string[];
  setAside?: string[];
  caches?: string[];
  whileRemoved?(checkout: Checkout): unknown;
  /** The staged paths after a restore without the index. */
  stillStaged?: string[];
  afterwards?(checkout: Checkout): unknown;
}

/** One test for each state and volume: it must survive a removal, a prune and a restore. */
export function testStates(title: string, states: Record<string, State>): void {
  onVolumes(title, ["plain", "btrfs"], (volume) => {
    test.for(Object.entries(states))("%s", async ([, state]) => {
      if (state.lacksOnWindows) needsPosix(state.lacksOnWindows);
      const files = { ...BASE_FILES, ...(state.aged && manyFiles()), ...state.files };
      const world = makeWorld({ volume, files });
      await state.prepare?.(folder(world.repoRoot), world);
      if (state.aged) {
        expect((await world.worktrees.warm({ repoRoot: world.repoRoot })).ready).toBe(true);
        await sleep(1300);
      }
      const checkout = await checkOut(world);
      await state.work(checkout);
      await expectRoundTrips(checkout, state);
      await state.afterwards?.(checkout);
    });
  });
}

/** The tree of `git add -A`, with the index put back afterwards. */
export function treeOfAddAll({ path, gitDir }: Checkout): string {
  const index = join(gitDir, "index");
  linkSync(index, `${index}.real`);
  try {
    git(path, "add", "-A");
    return git(path, "write-tree");
  } finally {
    rmSync(index);
    renameSync(`${index}.real`, index);
  }
}
