import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { changeRegistry, expectTidy, queryRegistry } from "../../test/audit.ts";
import { duringRefUpdates, SCENES, stage } from "../../test/crash-scenes.ts";
import { isRunning, useProcesses } from "../../test/processes.ts";
import { git, script, write } from "../../test/repository.ts";
import { makeWorld, onVolumes } from "../../test/world.ts";
import { IDLE_MS } from "../config/limits.ts";

const start = useProcesses();

onVolumes("cancellation", ["plain", "btrfs"], (volume) => {
  test.each([
    ["create", "create:registered", "aborted"],
    ["create", "create:setup", "aborted"],
    ["remove", "remove:held", "aborted"],
    ["remove", "remove:committed", "finished"],
    ["restore", "restore:registered", "aborted"],
    ["restore", "restore:committed", "finished"],
    ["cleanup", "remove:held", "aborted"],
  ])("%s, cancelled at %s, is %s with nothing left to recover", async (verb, at, outcome) => {
    const { world, method, input, again } = await SCENES[verb](stage(volume));
    const stop = new AbortController();
    const cancelled = world.open({ onJournalStep: (step) => step === at && stop.abort() });
    const ended = cancelled[method]({ ...input, signal: stop.signal }).then(
      () => "finished",
      ({ code }) => code,
    );
    expect(await ended).toBe(outcome);
    expect(queryRegistry(world, "SELECT intent FROM mwt_intents")).toEqual([]);
    await again();
    await expectTidy(world);
  });

  test.each(["create", "remove", "restore"])(
    "the git of a cancelled %s ends, and leaves no lock",
    async (verb) => {
      const { world, method, input, again } = await SCENES[verb](stage(volume));
      const [note, stop] = [join(world.directory, "pid"), new AbortController()];
      const env = duringRefUpdates(world, `[ -e ${note} ] && exit 0; echo $$ > ${note}; sleep 60`);
      const call = world.open({ env })[method]({ ...input, signal: stop.signal });
      await vi.waitUntil(() => existsSync(note), 30_000);
      stop.abort();
      await expect(call).rejects.toMatchObject({ code: "aborted" });
      await vi.waitFor(() => expect(isRunning(note)).toBe(false));
      await again();
      await expectTidy(world);
    },
  );

  test("a caller who waits for another operation can give up, and the other goes on", async () => {
    const world = makeWorld({ volume });
    const { worktrees, repoRoot } = world;
    const [go, stop] = [join(world.directory, "go"), new AbortController()];
    write(repoRoot, { ".openclaw/worktree-setup.sh": script(`until [ -e "${go}" ]; do sleep 0.05; done`) });
    const input = { repoRoot, name: "task", runSetup: true };
    const first = worktrees.create(input);
    await vi.waitUntil(() => queryRegistry(world, "SELECT 1 FROM mwt_intents").length, 30_000);
    const second = world.open().create({ ...input, signal: stop.signal, onProgress: () => stop.abort() });
    await expect(second).rejects.toMatchObject({ code: "aborted" });
    writeFileSync(go, "");
    expect(await first).toMatchObject({ status: "active" });
  });
});

onVolumes("writes during a removal", ["plain", "btrfs"], (volume) => {
  test("each is in the snapshot, or fails", async () => {
    const { worktrees, repoRoot } = makeWorld({ volume });
    const { id, path } = await worktrees.create({ repoRoot });
    const loop = 'n=0; while echo $n > "$0/file-$n"; do echo $n; n=$((n + 1)); sleep 0.002; done';
    const writer = spawn("sh", ["-c", loop, path], { stdio: ["ignore", "pipe", "ignore"] });
    let written = "";
    writer.stdout.on("data", (data) => {
      written += data;
    });
    await once(writer.stdout, "data");
    const [result] = await Promise.all([worktrees.remove({ id }), once(writer, "close")]);
    expect(result.removed).toBe(true);
    await worktrees.restore({ id });
    for (const n of written.trim().split("\n"))
      expect(readFileSync(join(path, `file-${n}`), "utf8")).toBe(`${n}\n`);
  });

  test("a tool that makes the path again keeps its file, and the checkout that goes back keeps its own", async () => {
    const { worktrees, repoRoot } = makeWorld({ volume });
    const { id, path } = await worktrees.create({ repoRoot });
    write(path, { work: "work\n" });
    const stop = new AbortController();
    function onProgress() {
      write(path, { "cache/file": "late\n" });
      stop.abort();
    }
    await expect(worktrees.remove({ id, signal: stop.signal, onProgress })).rejects.toMatchObject({
      code: "aborted",
    });
    expect(await worktrees.get({ id })).toMatchObject({ status: "active", path: `${path}-2` });
    expect(git(`${path}-2`, "status", "--porcelain")).toBe("?? work");
    expect(readFileSync(join(path, "cache/file"), "utf8")).toBe("late\n");
  });
});

onVolumes("locks", ["plain", "btrfs"], (volume) => {
  test("a run's lock holds while its process lives, and not a moment longer", async () => {
    const world = makeWorld({ volume });
    const { id } = await world.worktrees.create({ repoRoot: world.repoRoot });
    const child = await start(world);
    await child.call("beginRun", { id });
    await expect(world.worktrees.remove({ id, force: true })).rejects.toMatchObject({ code: "busy" });
    await child.kill();
    expect(await world.worktrees.remove({ id })).toMatchObject({ removed: true });
    await expectTidy(world);
  });

  test("locks that name a pid which another process now has are reclaimed", async () => {
    const world = makeWorld({ volume });
    const { worktrees, repoRoot } = world;
    const { id, path } = await worktrees.create({ repoRoot });
    const child = await start(world);
    await child.call("beginRun", { id });
    await child.kill();
    const stranger = spawn("sleep", ["60"]);
    onTestFinished(() => void stranger.kill());
    // The kernel cannot be asked to reuse a pid, so the dead holder's records get the stranger's.
    changeRegistry(
      world,
      `UPDATE mwt_leases SET holder = replace(holder, '${child.pid} ', '${stranger.pid} ')`,
    );
    const lock = join(git(path, "rev-parse", "--git-dir"), "locked");
    writeFileSync(lock, `openclaw pid=${stranger.pid}`);
    await expect(worktrees.remove({ id })).rejects.toMatchObject({ code: "busy" });
    utimesSync(lock, new Date(Date.now() - 60_000), new Date(Date.now() - 60_000));
    expect(await worktrees.remove({ id })).toMatchObject({ removed: true });
    expect(stranger.exitCode ?? stranger.signalCode).toBe(null);
  });

  test.each(["", "on a USB disk", "openclaw pid=999999999 and more"])(
    "the lock %j is respected",
    async (reason) => {
      const { worktrees, repoRoot, clock } = makeWorld({ volume });
      const { id, path } = await worktrees.create({ repoRoot, owner: { kind: "session", id: "s" } });
      git(repoRoot, "worktree", "lock", ...(reason ? ["--reason", reason] : []), path);
      await (await worktrees.beginRun({ id })).release();
      await expect(worktrees.remove({ id, force: true })).rejects.toMatchObject({ code: "foreign-lock" });
      clock.now += 2 * IDLE_MS;
      expect(await worktrees.gc()).toMatchObject({ removed: [], protectedCount: 1 });
      expect(git(repoRoot, "worktree", "list", "--porcelain")).toContain(`locked ${reason}`.trim());
    },
  );

  test("the locks of an agent's killed git do not stop a removal, and do not come back", async () => {
    const { world, input, again } = await SCENES.remove(stage(volume));
    const { path } = await world.worktrees.get(input);
    write(git(path, "rev-parse", "--git-dir"), { "index.lock": "", "HEAD.lock": "" });
    write(world.repoRoot, { ".git/refs/heads/openclaw/task.lock": "" });
    await again();
    await expectTidy(world);
  });
});
