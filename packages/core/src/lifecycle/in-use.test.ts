import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { isRunning, useProcesses } from "../../test/processes.ts";
import { makeClone } from "../../test/remote.ts";
import { commit, git, script, write } from "../../test/repository.ts";
import { DAY } from "../../test/scene.ts";
import { onLinux, suiteIf } from "../../test/suites.ts";
import { makeWorld } from "../../test/world.ts";
import { HOUR } from "../config/limits.ts";
import { openSqlite } from "../registry/sqlite.ts";

const start = useProcesses();
const BUSY = { code: "busy" };

/** A clean and pushed worktree, which every kind of automatic removal would take. */
async function removable(files = {}) {
  const world = makeWorld();
  const { clone } = makeClone(world);
  write(clone, { ".git/info/exclude": "*.log\n*.db*\n", ...files });
  const input = {
    repoRoot: clone,
    name: "task",
    owner: { kind: "session", id: "s" },
    runSetup: true,
  } as const;
  return { ...world, world, clone, ...(await world.worktrees.create(input)) };
}

/** Starts a shell command in a process group of its own, and waits until it prints. */
async function launch(command: string, cwd: string, wrapper: string[] = []): Promise<ChildProcess> {
  const [program, ...args] = [...wrapper, "bash", "-c", command];
  const child = spawn(program, args, { cwd, detached: true, stdio: ["pipe", "pipe", "inherit"] });
  onTestFinished(() => void spawnSync("kill", ["-9", "--", `-${child.pid}`]));
  await once(child.stdout, "data");
  return child;
}

onLinux("a checkout in use", () => {
  test.each([
    ["its working directory", (path) => `cd ${path}; echo; exec sleep 60`, /sleep \(pid \d+\)/],
    ["a folder below", (path) => `mkdir ${path}/d; cd ${path}/d; echo; exec sleep 60`, /sleep/],
    ["a file open for writing", (path) => `exec 3>>${path}/a.log; echo; exec sleep 60`, /writing a\.log/],
    ["a file open in an idle shell", (path) => `exec 3>>${path}/a.log; echo; read x`, /bash.*writing a\.log/],
    [
      "a script that waits for a command elsewhere",
      (path) => `cd ${path}; (cd /; echo; sleep 60); :`,
      /bash/,
    ],
    ["a script that waits with a time limit", (path) => `cd ${path}; echo; read -t 60 x`, /bash/],
  ])("by a process with %s, is taken by no kind of removal", async (_, command, named) => {
    const { worktrees, clock, clone, id, path } = await removable();
    commit(path, { merged: "m\n" });
    git(path, "push", "-q", "origin", "HEAD:refs/heads/side");
    git(clone, "update-ref", "refs/remotes/origin/trunk", "openclaw/task");
    await launch(command(path), "/");
    await expect(worktrees.remove({ id, force: true })).rejects.toMatchObject({
      ...BUSY,
      message: expect.stringMatching(named),
    });
    expect((await worktrees.removeIfLossless({ id })).cleanup).toMatchObject({
      outcome: "retained-busy",
      reason: expect.stringMatching(named),
    });
    expect(await worktrees.details()).toMatchObject([{ merged: true }]);
    expect(await worktrees.removeMerged()).toEqual([]);
    clock.now += 8 * DAY;
    for (const dryRun of [true, false])
      expect(await worktrees.gc({ dryRun })).toMatchObject({ removed: [], protectedCount: 1, issues: [] });
    expect(existsSync(path)).toBe(true);
  });

  test.each([
    ["a shell that only sits there", (path) => `cd ${path}; echo; read x`],
    ["a reader", (path) => `exec 3<${path}/a.txt; echo; exec sleep 60`],
    [
      "a process in a folder whose name starts the same",
      (path) => `mkdir ${path}-2; cd ${path}-2; echo; exec sleep 60`,
    ],
  ])("%s is no obstacle", async (_, command) => {
    const { worktrees, id, path } = await removable();
    await launch(command(path), "/");
    expect(await worktrees.removeIfLossless({ id })).toMatchObject({ removed: true });
  });

  test("a database that the host itself has open counts, and stop does not end the host", async () => {
    const { worktrees, id, path } = await removable();
    const database = openSqlite(join(path, "dev.db")).exec("PRAGMA journal_mode = WAL; CREATE TABLE t (n)");
    await expect(worktrees.remove({ id, stop: true })).rejects.toMatchObject(BUSY);
    database.close();
    expect(await worktrees.remove({ id })).toMatchObject({ removed: true });
  });

  test("the caller's own output, sent to a file in the checkout, is no obstacle", async () => {
    const { world, id, path } = await removable();
    const caller = await start(world, {}, ["sh", "-c", 'exec "$@" >"$0" 2>&1', join(path, "remove.log")]);
    await expect(world.worktrees.remove({ id })).rejects.toMatchObject(BUSY);
    expect(await caller.call("remove", { id })).toMatchObject({ removed: true });
  });

  test("stop lets a process save its work, and ends one that will not go", async () => {
    const { worktrees, id, path } = await removable();
    const onTerm = 'process.on("SIGTERM", () => { fs.writeFileSync("last.log", "saved"); process.exit() })';
    const polite = await launch(
      `exec ${process.execPath} -e '${onTerm}; console.log(); setInterval(() => {}, 99)'`,
      path,
    );
    const stubborn = await launch("trap '' TERM; echo; exec sleep 60", path);
    const { stopped } = await worktrees.remove({ id, stop: true });
    expect(stopped).toEqual([polite, stubborn].map(({ pid }) => expect.stringContaining(`pid ${pid}`)));
    await worktrees.restore({ id });
    expect(readFileSync(join(path, "last.log"), "utf8")).toBe("saved");
  });

  test("teardown may stop what setup left running, but does not run while anyone else is at work", async () => {
    const { worktrees, clone, id, path } = await removable({
      ".openclaw/worktree-setup.sh": script('setsid sleep 60 & echo $! > "$OPENCLAW_SOURCE_TREE_PATH/pid"'),
      ".openclaw/worktree-teardown.sh": script('kill "$(cat "$OPENCLAW_SOURCE_TREE_PATH/pid")"'),
    });
    const agent = await launch("echo; exec sleep 60", path);
    await expect(worktrees.remove({ id })).rejects.toMatchObject(BUSY);
    expect(isRunning(join(clone, "pid"))).toBe(true);
    agent.kill();
    expect(await worktrees.remove({ id })).toMatchObject({ removed: true, warnings: [] });
  });
});

const CONTAINER = ["unshare", "--pid", "--fork", "--mount-proc", "--kill-child"];
const canUnshare = spawnSync(CONTAINER[0], [...CONTAINER.slice(1), "true"]).status === 0;

suiteIf(canUnshare, "it makes namespaces, so run as root on Linux", "containers", () => {
  test("a process that has the checkout mounted at another path is found", async () => {
    const { worktrees, directory, id, path } = await removable();
    const inside = join(directory, "workspace");
    mkdirSync(inside);
    await launch(`mount --bind ${path} ${inside} && cd ${inside} && echo && exec sleep 60`, "/", CONTAINER);
    await expect(worktrees.remove({ id })).rejects.toMatchObject(BUSY);
  });

  test("a run in another container holds its lock while it lives, and no longer", async () => {
    const { world, id } = await removable();
    // Each is process 1 of its own container.
    const [runner, remover] = [await start(world, {}, CONTAINER), await start(world, {}, CONTAINER)];
    await runner.call("beginRun", { id });
    await expect(remover.call("remove", { id })).rejects.toMatchObject(BUSY);
    await runner.kill();
    await expect.poll(() => remover.call("remove", { id })).toMatchObject({ removed: true });
  });
});

test.each([
  ["an edit", (path) => write(path, { "a.txt": "edited\n" })],
  ["a write to an ignored file", (path) => write(path, { "deep.log/er/file": "x" })],
  ["a commit", (path) => git(path, "commit", "--allow-empty", "-m", "work")],
])("%s counts as activity", async (_, work) => {
  // Files are dated by the real clock, so the worktree is made in the past.
  const world = makeWorld({ files: { "a.txt": "a\n", ".gitignore": "*.log\n" } });
  const { worktrees, repoRoot, clock } = world;
  clock.now -= 8 * DAY;
  const add = (name) => worktrees.create({ repoRoot, name, owner: { kind: "session", id: name } });
  const [worked, idle] = [await add("worked"), await add("idle")];
  await worktrees.create({ repoRoot, name: "manual" });
  await new Promise((resolve) => setTimeout(resolve, 20));
  work(worked.path);
  git(idle.path, "status");
  clock.now = Date.now() + HOUR / 2;
  await worktrees.updateSettings({ "worktrees.cleanup.maxCount": 1 });
  expect(await worktrees.gc()).toMatchObject({ removed: [idle.id], limitsSatisfied: false });
  clock.now += HOUR;
  expect((await worktrees.gc()).actions).toMatchObject([{ name: "worked", reason: "count" }]);
});

test("a file that is dated in the future does not keep a worktree for ever", async () => {
  const { worktrees, clock, id, path } = await removable();
  utimesSync(join(path, "a.txt"), 4e9, 4e9);
  clock.now += 8 * DAY;
  expect((await worktrees.gc()).removed).toEqual([id]);
});
