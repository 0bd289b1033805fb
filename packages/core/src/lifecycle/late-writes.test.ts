import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { expectTidy } from "../../test/audit.ts";
import { workDirsOf } from "../../test/leftovers.ts";
import { pictureOf } from "../../test/picture.ts";
import { useProcesses } from "../../test/processes.ts";
import { write } from "../../test/repository.ts";
import { DAY } from "../../test/scene.ts";
import { onLinux } from "../../test/suites.ts";
import { makeWorld, onVolumes } from "../../test/world.ts";
import { openSqlite } from "../registry/sqlite.ts";

// A longer run: WORKTREES_TEST_RACES=200 vitest run late-writes
const RACES = Number(process.env.WORKTREES_TEST_RACES ?? 20);
const SEED = Number(process.env.WORKTREES_TEST_SEED ?? 1);
const FILES = { ".gitignore": "*.log\n*.db*\n", tracked: "", "src/file": "" };

const start = useProcesses();

/** Each appends the next number to one of four kinds of file, and prints both if that succeeded. */
const APPEND = 'echo $n >> "$0/$f" && echo "$f $n"';
const WRITERS = {
  "by path": (path) => ({ cwd: "/", root: path, step: APPEND }),
  // It waits for its input between writes, and so cannot be told from a shell that only sits there.
  "from a shell inside": (path) => ({ cwd: path, root: ".", step: APPEND }),
  "through a descriptor": (path) => ({
    cwd: "/",
    root: path,
    step: '{ read; echo $n >&3 && echo "$f $n"; } 3>> "$0/$f"',
  }),
};

/** Returns the way to stop it, which gives the writes that succeeded. */
async function startWriter({ cwd, root, step }) {
  const loop = `while :; do for f in tracked src/new small.log data.log/rows; do
    ((n++)); ${step}; read || exit; done; done`;
  const child = spawn("bash", ["-c", loop, root], { cwd, stdio: ["pipe", "pipe", "ignore"] });
  onTestFinished(() => void child.kill());
  const ticks = setInterval(() => child.stdin.write("\n"), 5);
  const lines = [];
  await once(
    createInterface(child.stdout).on("line", (line) => lines.push(line.split(" "))),
    "line",
  );
  const closed = once(child, "close");
  return async () => {
    clearInterval(ticks);
    child.stdin.end();
    await closed;
    return lines;
  };
}

onLinux("writes that race with a removal", () => {
  onVolumes("a write that succeeded is never lost", ["plain", "btrfs"], (volume) => {
    test(`in ${RACES} removals`, { timeout: RACES * 5000 }, async () => {
      const world = makeWorld({ volume, files: FILES });
      const { worktrees, repoRoot } = world;
      const race = fc.record({
        writer: fc.constantFrom(...Object.values(WRITERS)),
        hasData: fc.boolean(),
        settles: fc.boolean(),
        pauseMs: fc.nat(30),
      });
      const races = fc.sample(race, { seed: SEED, numRuns: 10 * RACES, unbiased: true }).values();
      for (let removals = 0; removals < RACES; ) {
        const { writer, hasData, settles, pauseMs } = races.next().value;
        const { id, path } = await worktrees.create({ repoRoot });
        if (hasData) write(path, { "data.log/rows": "" });
        const stop = await startWriter(writer(path));
        await sleep(pauseMs);
        const result = await worktrees.remove({ id }).catch((error) => void expect(error.code).toBe("busy"));
        if (result?.removed) removals++;
        if (settles) await worktrees.settle();
        await sleep(pauseMs);
        const written = await stop();
        await worktrees.restore({ id });
        const has = ([file, n]) => readFileSync(join(path, file), "utf8").split("\n").includes(n);
        expect(written.filter((line) => !has(line))).toEqual([]);
        await worktrees.remove({ id });
        await worktrees.purge({ id });
      }
      await expectTidy(world);
    });

    test("nor is one through a descriptor of the caller's own parent, long after", async () => {
      const world = makeWorld({ volume, files: FILES });
      const { id, path } = await world.worktrees.create({ repoRoot: world.repoRoot });
      const files = ["tracked", "untracked", "small.log"];
      const descriptors = files.map((name) => openSync(join(path, name), "a"));
      const database = openSqlite(join(path, "dev.db")).exec("PRAGMA journal_mode = WAL; CREATE TABLE t (n)");
      // With a shell there, the removal itself deletes the files in that folder.
      const shell = spawn("bash", { cwd: path });
      onTestFinished(() => void shell.kill());
      const child = await start(world);
      expect(await child.call("remove", { id })).toMatchObject({ removed: true });
      await child.call("settle");
      for (const descriptor of descriptors) {
        writeSync(descriptor, "late\n");
        closeSync(descriptor);
      }
      database
        .exec("INSERT INTO t VALUES (1); PRAGMA wal_checkpoint(TRUNCATE); INSERT INTO t VALUES (2)")
        .close();
      await child.call("restore", { id });
      expect(files.map((name) => readFileSync(join(path, name), "utf8"))).toEqual(files.map(() => "late\n"));
      const restored = openSqlite(join(path, "dev.db"));
      expect(restored.prepare("SELECT n FROM t").pluck().all()).toEqual([1, 2]);
      restored.close();
    });

    test.each([
      ["an append", "echo late >> small.log", "small.log", "saved\nlate\n"],
      ["a new file", "echo late > src/new", "src/new", "late\n"],
      ["a renamed directory", "mv data.log old", "old/rows", "rows\n"],
      ["a directory that is moved in", 'mv "$OUTSIDE" .', "outside/result", "result\n"],
    ])(
      "a shell that stays in the old folder either fails or is heard: %s",
      async (_, command, file, content) => {
        const { worktrees, repoRoot, directory, clock } = makeWorld({
          volume,
          files: FILES,
          background: "deferred",
        });
        const { id, path } = await worktrees.create({ repoRoot });
        write(path, { "small.log": "saved\n", "data.log/rows": "rows\n" });
        write(directory, { "outside/result": "result\n" });
        const env = { ...process.env, OUTSIDE: join(directory, "outside") };
        const shell = spawn("bash", { cwd: path, env, stdio: ["pipe", "pipe", "ignore"] });
        onTestFinished(() => void shell.kill());
        async function succeeds(line) {
          shell.stdin.write(`${line}; echo $?\n`);
          return String(await once(shell.stdout, "data")) === "0\n";
        }
        expect(await succeeds("true")).toBe(true);
        const before = pictureOf(path);
        await worktrees.remove({ id });
        await worktrees.settle();
        const wasWritten = await succeeds(command);
        shell.kill();
        await once(shell, "close");
        clock.now += 8 * DAY;
        await worktrees.gc();
        await worktrees.restore({ id });
        if (wasWritten) expect(readFileSync(join(path, file), "utf8")).toBe(content);
        else expect(pictureOf(path)).toEqual(before);
      },
    );
  });

  test("a file that is made anew in a removed checkout does not replace the saved one", async () => {
    const world = makeWorld({ files: FILES, background: "deferred" });
    const { id, path } = await world.worktrees.create({ repoRoot: world.repoRoot });
    write(path, { "small.log": "saved\n" });
    await world.worktrees.remove({ id });
    await world.worktrees.settle();
    write(workDirsOf(world, "aside")[0], { "removed/tree/small.log": "late\n" });
    expect((await world.worktrees.restore({ id })).warnings).toEqual([
      expect.stringContaining("small.log.after-removal"),
    ]);
    const read = (name) => readFileSync(join(path, name), "utf8");
    expect([read("small.log"), read("small.log.after-removal")]).toEqual(["saved\n", "late\n"]);
  });
});
