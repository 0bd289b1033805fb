import { existsSync, readdirSync } from "node:fs";
import { basename, join, normalize } from "node:path";
import { expect } from "vitest";
import { openSqlite } from "../src/registry/sqlite.ts";
import { pictureOf } from "./picture.ts";
import { commit, git, write } from "./repository.ts";
import type { World } from "./world.ts";

/** The source's files that `doWork` counts on. */
export const WORK_FILES = { "a.txt": "a\n", "b.txt": "b\n", ".gitignore": ".env\n*.log\nnode_modules/\n" };

/** Leaves work for each place that a snapshot uses: git, the registry, its directory and the configuration. */
export function doWork(path: string): void {
  commit(path, { "committed.txt": "committed\n" });
  git(path, "branch", "--set-upstream-to=main");
  write(path, { "a.txt": "staged\n" });
  git(path, "add", "a.txt");
  write(path, {
    "a.txt": "edited\n",
    "new/file": "new\n",
    "notes.log": "ignored\n",
    "nested/file": "aside\n",
    "data.log/model": "ignored directory\n",
    "node_modules/package/index.js": "cache\n",
  });
  git(path, "init", "-q", "--template=", "nested");
}

/** All that must be the same after a removal and a restore. */
export function workIn(path: string): object {
  return {
    files: pictureOf(path),
    status: git(path, "status", "--porcelain=v2", "--branch"),
  };
}

export function registryOf({ stateDir }: World): string {
  return join(stateDir, "state", "worktrees.sqlite");
}

export function changeRegistry(world: World, sql: string): void {
  openSqlite(registryOf(world)).exec(sql).close();
}

export function queryRegistry(world: World, sql: string): string[] {
  const database = openSqlite(registryOf(world), { readonly: true });
  try {
    return database.prepare(sql).pluck().all() as string[];
  } finally {
    database.close();
  }
}

function childrenOf(directory: string): string[] {
  return existsSync(directory) ? readdirSync(directory).map((name) => join(directory, name)) : [];
}

function refsIn(repoRoot: string, prefix: string): string[] {
  return git(repoRoot, "for-each-ref", "--format=%(refname)", prefix).split("\n").filter(Boolean);
}

function expectSame(what: string, found: unknown[], wanted: unknown[]): void {
  expect(found.toSorted(), what).toEqual(wanted.toSorted());
}

/** After one `gc`, the repositories and the root hold what the registry lists, and nothing else. */
export async function expectTidy(world: World, repositories = [world.repoRoot]): Promise<void> {
  expect((await world.worktrees.gc()).issues).toEqual([]);
  await world.worktrees.settle();
  const all = await world.worktrees.list();
  const live = all.filter(({ status }) => status !== "removed");

  for (const repoRoot of repositories) {
    const isHere = (worktree: { repoRoot: string }): boolean => worktree.repoRoot === repoRoot;
    const branches = live.filter(isHere).map(({ branch }) => branch);
    // A worktree may be on another branch than the one that was made for it.
    const ownBranches = live
      .filter(isHere)
      .flatMap(({ id }) =>
        queryRegistry(world, `SELECT branch FROM mwt_worktrees WHERE id = '${id}' AND ownsBranch`),
      );
    const snapshots = all.filter(isHere).flatMap(({ snapshotRef }) => snapshotRef ?? []);
    const listing = git(repoRoot, "worktree", "list", "--porcelain");
    const registered = [...listing.matchAll(/^worktree (.*)/gm)].map(([, path = ""]) => normalize(path));
    const configured = [...git(repoRoot, "config", "--list").matchAll(/^branch\.(openclaw\/.*)\.merge/gm)];
    const inGit = readdirSync(join(repoRoot, ".git"), { recursive: true }) as string[];
    git(repoRoot, "fsck", "--no-dangling");
    expectSame(
      "branches",
      refsIn(repoRoot, "refs/heads/openclaw"),
      ownBranches.map((name) => `refs/heads/${name}`),
    );
    expectSame("snapshot refs", refsIn(repoRoot, "refs/openclaw"), snapshots);
    expectSame("registrations", registered, [repoRoot, ...live.filter(isHere).map(({ path }) => path)]);
    expect(childrenOf(join(repoRoot, ".git", "worktrees"))).toHaveLength(branches.length);
    expect(branches, "branch settings").toEqual(expect.arrayContaining(configured.map(([, name]) => name)));
    expectSame(
      "lock files",
      inGit.filter((path) => /(\.lock|\.new|\.keep|locked)$|\/tmp_pack-/.test(path)),
      [],
    );
  }

  const inRoot = childrenOf(join(world.stateDir, "worktrees")).flatMap((directory) => {
    const children = childrenOf(directory);
    return children.length > 0 || basename(directory) === ".templates" ? children : [directory];
  });
  const snapshotDirs = queryRegistry(world, "SELECT 'aside-' || id FROM mwt_snapshots WHERE state = 'saved'");
  expectSame("directories", inRoot, [
    // An adopted worktree lies elsewhere.
    ...live.map(({ path }) => path).filter((path) => path.startsWith(world.stateDir)),
    ...queryRegistry(world, "SELECT 'checkpoints-' || id FROM mwt_worktrees")
      .map((name) => join(world.stateDir, "worktrees", ".templates", name))
      .filter(existsSync),
    ...queryRegistry(world, "SELECT directory FROM mwt_prepared"),
    ...snapshotDirs.map((name) => join(world.stateDir, "worktrees", ".templates", name)),
  ]);
  for (const name of snapshotDirs) {
    const parts = childrenOf(join(world.stateDir, "worktrees", ".templates", name)).map((path) =>
      basename(path),
    );
    expect(["clock", "git", "included", "likeness", "objects", "removed", "shared", "tree"]).toEqual(
      expect.arrayContaining(parts),
    );
  }
  const temporary = childrenOf(join(world.stateDir, "state")).filter(
    (path) => !/\.sqlite/.test(basename(path)),
  );
  expectSame("temporary directories", temporary, []);
  const pending =
    "SELECT intent FROM mwt_intents UNION SELECT subject FROM mwt_leases UNION SELECT path FROM mwt_scratch" +
    " UNION SELECT id FROM mwt_checkpoints WHERE number IS NULL" +
    " UNION SELECT id FROM mwt_snapshots WHERE state = 'writing' OR (state = 'saved' AND NOT isTidy)";
  expectSame("unfinished business", queryRegistry(world, pending), []);
  expectSame(
    "records",
    queryRegistry(world, "SELECT id FROM mwt_worktrees"),
    all.map(({ id }) => id),
  );
}
