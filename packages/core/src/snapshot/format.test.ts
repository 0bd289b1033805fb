import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { git, manyFiles, TEST_ENV, write } from "../../test/repository.ts";
import { checkOut, folder } from "../../test/round-trip.ts";
import { makeWorld, onVolumes } from "../../test/world.ts";

const ID = "dfd728ae-a85d-4fd6-9071-2418e533cb18";

function openDatabase(stateDir: string): Sqlite.Database {
  const database = new Sqlite(join(stateDir, "state/worktrees.sqlite"));
  onTestFinished(() => void database.close());
  return database;
}

/** A state directory and a repository as format 1 left them. These files never change: a new format adds its own. */
function loadFormat1() {
  const world = makeWorld();
  const directory = join(world.directory, "stored");
  const stateDir = join(directory, "state");
  const stored = (name: string): string =>
    readFileSync(new URL(`../../test/format-1/${name}`, import.meta.url), "utf8");
  git(world.directory, "init", "-q", "-b", "main", "stored/repo");
  const options = { cwd: join(directory, "repo"), env: TEST_ENV, input: stored("repository.export") };
  execFileSync("git", ["fast-import", "--quiet"], options);
  write(stateDir, { [`worktrees/.templates/aside-${ID}/tree/nested/.git/HEAD`]: "set aside\n" });
  mkdirSync(join(stateDir, "state"));
  const database = openDatabase(stateDir);
  database.exec(stored("registry.sql").replaceAll("{directory}", directory));
  return { database, worktrees: world.open({ stateDir }) };
}

test("a snapshot in format 1 is restored", async () => {
  const w = folder((await loadFormat1().worktrees.restore({ id: ID, index: true })).path);
  expect(w.git("status", "--porcelain")).toBe("UU a.txt\nMM b.txt\n D gone\n?? link");
  expect(w.git("show", ":b.txt", ":2:a.txt", "MERGE_HEAD:a.txt")).toBe("staged\nours\ntheirs");
  expect(["b.txt", ".env", "nested/.git/HEAD"].map(w.read)).toEqual(["edited\n", "ignored\n", "set aside\n"]);
  expect(statSync(w.at(".env")).mode & 0o777).toBe(0o600);
  expect(statSync(w.at("empty")).isDirectory()).toBe(true);
});

test("one in a newer format is refused, and stays", async () => {
  const { database, worktrees } = loadFormat1();
  database.exec("UPDATE mwt_snapshots SET manifest = json_set(manifest, '$.format', 3)");
  await expect(worktrees.restore({ id: ID })).rejects.toThrow("format 3, from a newer release");
  expect(await worktrees.list()).toMatchObject([{ status: "removed" }]);
});

onVolumes("the size of a snapshot", ["plain", "btrfs"], (volume) => {
  test("follows what changed, round after round", async () => {
    const world = makeWorld({ volume, files: manyFiles() });
    // Files that are written in the clock tick of the create would count as changed.
    const warm = () => world.worktrees.warm({ repoRoot: world.repoRoot });
    await warm();
    const w = await checkOut(world);
    const { id } = w;
    w.overwrite("d1/f1.txt", "edit");
    const files = openDatabase(world.stateDir).prepare(
      "SELECT count(*) FROM mwt_entries WHERE area = 'tree' AND kind != 'directory'",
    );
    for (const index of [true, false]) {
      await world.worktrees.remove({ id });
      expect(files.pluck().get()).toBe(1);
      await warm();
      await world.worktrees.restore({ id, index });
    }
  });
});
