import { existsSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test, vi } from "vitest";
import { changeRegistry, expectTidy, queryRegistry } from "../../test/audit.ts";
import { duringRefUpdates, SCENES, stage } from "../../test/crash-scenes.ts";
import { workDirsOf } from "../../test/leftovers.ts";
import { pictureOf } from "../../test/picture.ts";
import { isRunning, useProcesses } from "../../test/processes.ts";
import { commit, git, manyFiles, script, write } from "../../test/repository.ts";
import { needsPosix } from "../../test/suites.ts";
import { onVolumes } from "../../test/world.ts";

const start = useProcesses();
const DIED = { code: "died" };

onVolumes("what a killed process leaves", ["plain", "btrfs"], (volume, volumeName) => {
  test.each(["create", "remove"])("a git that outlives a %s is ended before the recovery", async (verb) => {
    const { world, method, input, again } = await SCENES[verb](stage(volume));
    const note = join(world.directory, "pid");
    const env = duringRefUpdates(world, `echo $GIT > ${note}; kill -9 $LIBRARY; sleep 60`);
    await expect((await start(world, { env })).call(method, input)).rejects.toMatchObject(DIED);
    expect(isRunning(note)).toBe(true);
    await again();
    expect(isRunning(note)).toBe(false);
    await expectTidy(world);
  });

  test.each(["setup", "teardown"])("a %s script that outlives it is ended", async (kind) => {
    needsPosix("signals");
    const world = stage(volume);
    const { worktrees, repoRoot } = world;
    const note = join(world.directory, "pid");
    const body = `[ -e ${note} ] && exit 0; echo $$ > ${note}; sleep 0.3; kill -9 $PPID; sleep 60`;
    write(repoRoot, { [`.openclaw/worktree-${kind}.sh`]: script(body) });
    const input = { repoRoot, name: "task", runSetup: true };
    const child = await start(world);
    const both = child.call("create", input).then(() => child.call("remove", { id: "task" }));
    await expect(both).rejects.toMatchObject(DIED);
    await worktrees.create(input);
    await vi.waitFor(() => expect(isRunning(note)).toBe(false));
    await expectTidy(world);
  });

  test("a checkout whose setup was cut short can be set up again, though it has nothing new", async () => {
    const { world, input } = await SCENES.create(stage(volume));
    await expect(
      (await start(world)).call("create", input, { atStep: "create:setup" }),
    ).rejects.toMatchObject(DIED);
    const [{ id, state }] = await world.worktrees.list({ includeCreating: true });
    expect(state).toBe("setup-unfinished");
    expect(await world.worktrees.get({ id: "task" })).toMatchObject({ id, setupUnfinished: true });
    await world.worktrees.setup({ id });
    expect(await world.worktrees.list()).toMatchObject([{ id, state: "idle" }]);
    await expectTidy(world);
  });

  test.each([
    ["an ignored file", (path) => write(path, { "notes.log": "mine\n" })],
    ["a commit that HEAD has left", (path) => commit(path, {}) && git(path, "checkout", "--detach", "main")],
    ["an index that git cannot read", (path) => write(git(path, "rev-parse", "--git-dir"), { index: "?" })],
  ])("a checkout that had only just reached its path is kept if it has %s", async (_, work) => {
    const { world, input } = await SCENES.create(stage(volume));
    await expect(
      (await start(world)).call("create", input, { atStep: "create:setup" }),
    ).rejects.toMatchObject(DIED);
    // No step lies between the move and the setup, so the journal is put back by one.
    changeRegistry(world, "UPDATE mwt_intents SET intent = json_set(intent, '$.step', 'published')");
    const [path] = queryRegistry(world, "SELECT path FROM mwt_worktrees");
    work(path);
    expect((await world.worktrees.gc()).issues).toEqual([]);
    expect(await world.worktrees.list()).toMatchObject([{ path, status: "active" }]);
  });

  test("a branch that has lost its reflog is still undone, and someone else's is not", async () => {
    const { world, input } = await SCENES.create(stage(volume));
    const { repoRoot } = world;
    const crash = async (atStep) =>
      expect((await start(world)).call("create", input, { atStep })).rejects.toMatchObject(DIED);
    await crash("create:published");
    git(repoRoot, "reflog", "expire", "--expire=now", "--all");
    await expectTidy(world);

    await crash("create:registered");
    git(repoRoot, "branch", "openclaw/task");
    await expect(world.worktrees.create(input)).rejects.toMatchObject({ code: "branch-exists" });
    expect(git(repoRoot, "branch", "--list", "openclaw/task")).not.toBe("");
  });

  test("a lock that git took before the dead process had its turn stays", async () => {
    const { world, input } = await SCENES.restore(stage(volume));
    const lock = join(world.repoRoot, ".git", "packed-refs.lock");
    write(dirname(lock), { "packed-refs.lock": "" });
    utimesSync(lock, new Date(Date.now() - 5000), new Date(Date.now() - 5000));
    const death = { atStep: "restore:registered" };
    await expect((await start(world)).call("restore", input, death)).rejects.toMatchObject(DIED);
    await world.worktrees.gc();
    expect(existsSync(lock)).toBe(true);
  });

  test("a forced removal without a snapshot is finished by the same command", async () => {
    const world = stage(volume);
    const { id, path } = await world.worktrees.create({ repoRoot: world.repoRoot });
    write(git(path, "rev-parse", "--git-dir"), { index: "?" });
    const [input, death] = [{ id, force: true }, { atStep: "remove:committed" }];
    await expect((await start(world)).call("remove", input, death)).rejects.toMatchObject(DIED);
    expect(await world.worktrees.remove(input)).toMatchObject({ removed: true });
    expect([existsSync(path), await world.worktrees.list()]).toEqual([false, []]);
  });

  test("a removal of a checkout that git had pruned leaves git as it found it", async () => {
    const world = stage(volume);
    const { worktrees, repoRoot } = world;
    const { id, path } = await worktrees.create({ repoRoot });
    commit(path, { "a.txt": "mine\n" });
    rmSync(path, { recursive: true });
    git(repoRoot, "worktree", "prune");
    const env = duringRefUpdates(world, "kill -9 $LIBRARY");
    await expect((await start(world, { env })).call("remove", { id })).rejects.toMatchObject(DIED);
    await worktrees.gc();
    expect(git(repoRoot, "worktree", "list")).not.toContain(path);
    await worktrees.restore({ id });
    expect(readFileSync(join(path, "a.txt"), "utf8")).toBe("mine\n");
    await expectTidy(world);
  });

  test("a kill during background preparation", async () => {
    const world = stage(volume, true);
    const { worktrees, repoRoot, stateDir } = world;
    await worktrees.create({ repoRoot });
    const death = { onChangeIn: join(stateDir, "worktrees", ".templates"), withChildren: true };
    await expect((await start(world)).call("settle", undefined, death)).rejects.toMatchObject(DIED);
    expect(await worktrees.warm({ repoRoot })).toMatchObject({ ready: true });
    const { path, method } = await worktrees.create({ repoRoot });
    expect([method, git(path, "status", "--porcelain")]).toEqual(["prepared", ""]);
    await expectTidy(world);
  });

  test("a kill during background deletion", async () => {
    const world = stage(volume);
    const { worktrees, repoRoot } = world;
    const { id, path } = await worktrees.create({ repoRoot });
    write(join(path, "untracked"), manyFiles(3000));
    const files = pictureOf(path);
    await worktrees.remove({ id });
    const directory = join(workDirsOf(world, "aside")[0], "removed");
    // Root deletes a Btrfs subvolume in one step, which shows in the directory above it.
    const onChangeIn = volumeName === "btrfs" ? directory : join(directory, "tree", "untracked", "d0");
    const child = await start(world);
    await child.call("settle", undefined, { onChangeIn }).catch((error) => expect(error).toMatchObject(DIED));
    await child.kill();
    await worktrees.restore({ id });
    expect(pictureOf(path)).toEqual(files);
    await expectTidy(world);
  });
});
