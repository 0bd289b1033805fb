import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import type { Worktrees } from "../src/api.ts";
import { CACHE_RETENTION, IDLE_MS, RETENTION_MS } from "../src/config/limits.ts";
import { MiB } from "../src/protocol/bytes.ts";
import { findProgram } from "../src/system/programs.ts";
import { doWork, WORK_FILES, workIn } from "./audit.ts";
import { pictureOf } from "./picture.ts";
import { commit, git, manyFiles, script, setIdentity, TEST_ENV, write } from "./repository.ts";
import { needsPosix } from "./suites.ts";
import { makeWorld, type World } from "./world.ts";

/** A command that is about to be killed. */
export interface Scene {
  world: World;
  method: keyof Worktrees;
  input?: object;
  /** Runs the same command again, and checks that no work was lost. */
  again(): Promise<void>;
}

/** `large` has enough files for a spare, so that background work has something to do. */
export function stage(volume: string, large = false): World {
  const files = { ...WORK_FILES, ...(large ? manyFiles() : {}), ".worktreeinclude": ".env\n" };
  const world = makeWorld({ volume, files, background: "deferred" });
  write(world.repoRoot, { ".env": "secret\n" });
  return world;
}

async function worked({ worktrees, repoRoot }: World, name: string) {
  const { id, path } = await worktrees.create({ repoRoot, name, owner: { kind: "session", id: name } });
  doWork(path);
  const work = workIn(path);
  async function expectRestored(): Promise<void> {
    expect(await worktrees.restore({ id, index: true })).toMatchObject({ path, warnings: [] });
    expect(workIn(path)).toEqual(work);
  }
  return { id, expectRestored };
}

/**
 * Gives the repository a remote, which alone has a commit at `ref`. The objects are here already, since a fetch that
 * is killed leaves its unfinished pack to `git gc`.
 */
function onlyOnRemote({ repoRoot, directory }: World, ref: string): string {
  const origin = join(directory, "origin.git");
  const tip = commit(repoRoot, { "theirs.txt": "theirs\n" });
  git(directory, "clone", "-q", "--bare", repoRoot, origin);
  git(origin, "update-ref", ref, tip);
  for (const repository of [origin, repoRoot]) git(repository, "update-ref", "refs/heads/main", `${tip}~`);
  git(repoRoot, "reset", "-q", "--hard");
  git(repoRoot, "remote", "add", "origin", origin);
  return tip;
}

/** A create that is to end at `tip`, with this branch and upstream. */
function startingAt(world: World, start: object, tip: string, branch: string, upstream: string): Scene {
  const { worktrees, repoRoot } = world;
  const input = { repoRoot, ...start };
  async function again(): Promise<void> {
    const { path } = await worktrees.create(input);
    expect(git(path, "rev-parse", "HEAD", "--abbrev-ref", "HEAD")).toBe(`${tip}\n${branch}`);
    expect(git(path, "status", "--porcelain")).toBe("");
    expect(git(path, "config", "--default=", `branch.${branch}.merge`)).toBe(upstream);
    expect(await worktrees.list()).toHaveLength(1);
  }
  return { world, method: "create", input, again };
}

export const SCENES = {
  async create(world: World): Promise<Scene> {
    const { worktrees, repoRoot } = world;
    await worktrees.warm({ repoRoot });
    commit(repoRoot, { ".openclaw/worktree-setup.sh": script("echo ready > setup.log") });
    const input = { repoRoot, name: "task", baseRef: "main", runSetup: true };
    async function again(): Promise<void> {
      const { path } = await worktrees.create(input);
      expect(readFileSync(join(path, "setup.log"), "utf8")).toBe("ready\n");
      expect(pictureOf(path)).toEqual({ ...pictureOf(repoRoot), "/setup.log": expect.anything() });
      expect(git(path, "status", "--porcelain", "--branch")).toBe("## openclaw/task");
    }
    return { world, method: "create", input, again };
  },

  /** The user's branch alone has its commit, and has no reflog to tell it from one of ours. */
  async localBranch(world: World): Promise<Scene> {
    const tip = git(world.repoRoot, "commit-tree", "-p", "main", "-m", "mine", "main^{tree}");
    git(world.repoRoot, "-c", "core.logAllRefUpdates=false", "branch", "mine", tip);
    return startingAt(world, { branch: "mine" }, tip, "mine", "");
  },

  async remoteBranch(world: World): Promise<Scene> {
    const ref = "refs/heads/feat/theirs";
    return startingAt(world, { branch: "feat/theirs" }, onlyOnRemote(world, ref), "feat/theirs", ref);
  },

  async pullRequest(world: World): Promise<Scene> {
    const ref = "refs/pull/7/head";
    return startingAt(world, { pr: 7 }, onlyOnRemote(world, ref), "openclaw/pr-7", ref);
  },

  async fresh(world: World): Promise<Scene> {
    const { worktrees, repoRoot } = world;
    const old = await worktrees.create({ repoRoot, name: "task" });
    doWork(old.path);
    const { files } = workIn(old.path);
    const input = { repoRoot, name: "task", ifExists: "fresh" } as const;
    async function again(): Promise<void> {
      expect(pictureOf((await worktrees.create(input)).path)).toEqual(pictureOf(repoRoot));
      const restored = await worktrees.restore({ id: old.id, index: true });
      expect(restored).toMatchObject({ name: "task-old", branch: "openclaw/task-old", warnings: [] });
      expect(workIn(restored.path).files).toEqual(files);
    }
    return { world, method: "create", input, again };
  },

  async remove(world: World): Promise<Scene> {
    const { id, expectRestored } = await worked(world, "task");
    async function again(): Promise<void> {
      expect(await world.worktrees.remove({ id })).toMatchObject({ removed: true, warnings: [] });
      await expectRestored();
    }
    return { world, method: "remove", input: { id }, again };
  },

  async restore(world: World): Promise<Scene> {
    const { id, expectRestored } = await worked(world, "task");
    await world.worktrees.remove({ id });
    return { world, method: "restore", input: { id, index: true }, again: expectRestored };
  },

  /** Its cache has gone, so the restore runs a setup that also writes over saved files. */
  async rebuild(world: World): Promise<Scene> {
    const { worktrees, repoRoot, clock } = world;
    const setup = `mkdir -p node_modules/package data.log; echo cache > node_modules/package/index.js
      for file in a.txt b.txt .env data.log/model; do echo setup > $file; done`;
    write(repoRoot, { ".openclaw/worktree-setup.sh": script(setup) });
    const { id, path } = await worktrees.create({ repoRoot, name: "task", runSetup: true });
    git(path, "checkout", "b.txt");
    doWork(path);
    const work = workIn(path);
    await worktrees.remove({ id });
    clock.now += CACHE_RETENTION.ms + 1;
    expect((await worktrees.gc()).cachesDropped).toHaveLength(1);
    async function again(): Promise<void> {
      await worktrees.restore({ id, index: true });
      // A setup that was cut short leaves no cache at all, and never part of one.
      if (!existsSync(join(path, "node_modules")))
        write(path, { "node_modules/package/index.js": "cache\n" });
      expect(workIn(path)).toEqual(work);
    }
    return { world, method: "restore", input: { id, index: true }, again };
  },

  /** Two snapshots hold one included directory, which the background has yet to share between them. */
  async share(world: World): Promise<Scene> {
    write(world.repoRoot, {
      ".worktreeinclude": ".env\ndata.log/\n",
      "data.log/large": Buffer.alloc(5 * MiB, "x"),
    });
    const all = [await worked(world, "one"), await worked(world, "two"), await worked(world, "three")];
    for (const worktree of all) await world.worktrees.remove(worktree);
    async function again(): Promise<void> {
      for (const { expectRestored } of all) await expectRestored();
    }
    return { world, method: "settle", again };
  },

  /** Two commits are to be squashed, and put on a branch that has moved, whose checkout has an edit. */
  async land(world: World): Promise<Scene> {
    const { worktrees, repoRoot } = world;
    setIdentity(repoRoot);
    const { id, path } = await worktrees.create({ repoRoot, name: "task" });
    commit(path, { "a.txt": "landed\n", ...manyFiles(30) });
    commit(path, { "new/file": "new\n" });
    const before = commit(repoRoot, { "theirs/file": "theirs\n" });
    write(repoRoot, { "b.txt": "edited\n" });
    const wanted = { ...pictureOf(path), ...pictureOf(repoRoot), "/a.txt": pictureOf(path)["/a.txt"] };
    const input = { id, squash: true, message: "Do the task" };
    async function again(): Promise<void> {
      await worktrees.land(input).catch((error) => expect(error.code).toBe("not-live"));
      expect(git(repoRoot, "log", "--format=%s", `${before}..main`)).toBe("Do the task");
      expect(git(repoRoot, "status", "--porcelain")).toBe(" M b.txt");
      expect(pictureOf(repoRoot)).toEqual(wanted);
      expect(await worktrees.list()).toMatchObject([{ id, status: "removed" }]);
    }
    return { world, method: "land", input, again };
  },

  async checkpoint(world: World): Promise<Scene> {
    const { worktrees, repoRoot } = world;
    const { id, path } = await worktrees.create({ repoRoot, name: "task" });
    doWork(path);
    const work = workIn(path);
    async function again(): Promise<void> {
      expect(workIn(path)).toEqual(work);
      await worktrees.checkpoint({ id });
      // If the one that was killed is listed, it must be whole.
      git(path, "reset", "--hard", "HEAD~");
      await worktrees.rewind({ id, number: 1 });
      expect(workIn(path)).toEqual(work);
    }
    return { world, method: "checkpoint", input: { id }, again };
  },

  /** The branch, the index and many files differ, and both states must be within reach afterwards. */
  async rewind(world: World): Promise<Scene> {
    const { worktrees, repoRoot } = world;
    const { id, path } = await worktrees.create({ repoRoot, name: "task" });
    doWork(path);
    const earlier = workIn(path);
    await worktrees.checkpoint({ id });
    git(path, "reset", "--hard", "HEAD~");
    git(path, "commit", "--allow-empty", "-m", "Later");
    write(path, { ...manyFiles(30), "new/file": "later\n", "later/file": "later\n" });
    const later = workIn(path);
    async function again(): Promise<void> {
      await worktrees.rewind({ id, number: 1 });
      expect(workIn(path)).toEqual(earlier);
      await worktrees.rewind({ id, number: 2 });
      expect(workIn(path)).toEqual(later);
    }
    return { world, method: "rewind", input: { id, number: 1 }, again };
  },

  /** Plain git has made two worktrees, and both have work in them. They are adopted together or not at all. */
  async adopt(world: World): Promise<Scene> {
    const { worktrees, repoRoot, directory } = world;
    const paths = ["one", "two"].map((name) => join(directory, name));
    for (const path of paths) {
      git(repoRoot, "worktree", "add", "-q", path);
      doWork(path);
    }
    const work = paths.map((path) => workIn(path));
    async function again(): Promise<void> {
      expect([0, 2]).toContain((await worktrees.list()).length);
      await worktrees.adopt({ repoRoot });
      for (const id of paths) {
        expect(await worktrees.remove({ id })).toMatchObject({ removed: true, warnings: [] });
        await worktrees.restore({ id, index: true });
      }
      expect(paths.map((path) => workIn(path))).toEqual(work);
    }
    return { world, method: "adopt", input: { repoRoot }, again };
  },

  async fork(world: World): Promise<Scene> {
    const { worktrees, repoRoot } = world;
    const { id, path } = await worktrees.create({ repoRoot, name: "task" });
    doWork(path);
    const work = workIn(path);
    const input = { source: id, name: "copy" };
    async function again(): Promise<void> {
      // One that had reached its path is kept, since it holds work, and must then be whole.
      await worktrees.fork(input).catch((error) => expect(error.code).toBe("name-in-use"));
      const copy = await worktrees.get({ id: "copy" });
      const copied = Object.entries(pictureOf(path)).filter(([name]) => !/^\/(nested|data\.log)/.test(name));
      expect(copy.status).toBe("active");
      expect(pictureOf(copy.path)).toEqual(Object.fromEntries(copied));
      expect(git(copy.path, "diff", "--cached")).toBe(git(path, "diff", "--cached"));
      expect(workIn(path)).toEqual(work);
    }
    return { world, method: "fork", input, again };
  },

  async purge(world: World): Promise<Scene> {
    const { id } = await worked(world, "task");
    await world.worktrees.remove({ id });
    async function again(): Promise<void> {
      await world.worktrees.purge({ id }).catch((error) => expect(error.code).toBe("not-found"));
      expect(await world.worktrees.list()).toEqual([]);
    }
    return { world, method: "purge", input: { id }, again };
  },

  /** One snapshot is due to expire, and one worktree is idle. */
  async cleanup(world: World): Promise<Scene> {
    const { worktrees, clock } = world;
    await worktrees.remove(await worked(world, "old"));
    const { id, expectRestored } = await worked(world, "idle");
    clock.now += RETENTION_MS + IDLE_MS;
    async function again(): Promise<void> {
      expect((await worktrees.gc()).issues).toEqual([]);
      expect(await worktrees.list()).toMatchObject([{ id, status: "removed" }]);
      await expectRestored();
    }
    return { world, method: "gc", again };
  },
};

/**
 * An environment whose `git` is the real one, but runs `body` while it holds the locks of a ref update.
 * There, `$LIBRARY` is the process that started git, and `$GIT` is git.
 */
export function duringRefUpdates({ directory }: World, body: string): NodeJS.ProcessEnv {
  needsPosix("signals");
  const bin = join(directory, "bin");
  const real = findProgram("git", TEST_ENV);
  write(bin, {
    "reference-transaction": script(`[ "$1" = prepared ] || exit 0\n${body}`),
    git: script(`export LIBRARY=$PPID GIT=$$
      for word; do
        shift
        [ "$word" = core.hooksPath=/dev/null ] && word="core.hooksPath=${bin}"
        set -- "$@" "$word"
      done
      exec "${real}" "$@"`),
  });
  return { ...TEST_ENV, PATH: `${bin}:${TEST_ENV.PATH}` };
}

/** An environment in which the library is killed as soon as a git with these words in its command has ended. */
export function killedAfter({ directory }: World, words: string): NodeJS.ProcessEnv {
  needsPosix("signals");
  const bin = join(directory, "bin");
  const body = `PATH=\${PATH#*:} git "$@"; status=$?
    case "$*" in *"${words}"*) kill -9 $PPID;; esac
    exit $status`;
  write(bin, { git: script(body) });
  return { ...TEST_ENV, PATH: `${bin}:${TEST_ENV.PATH}` };
}
