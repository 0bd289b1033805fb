import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { expectTidy, queryRegistry } from "../../test/audit.ts";
import { leftovers, workDirsOf } from "../../test/leftovers.ts";
import { git, manyFiles, TEST_ENV, write } from "../../test/repository.ts";
import { checkOut, folder, prune } from "../../test/round-trip.ts";
import { NAMES, type StoredEntry, UMASK, workIn } from "../../test/stored.ts";
import { needsPosix } from "../../test/suites.ts";
import { makeWorld, onVolumes, type World } from "../../test/world.ts";
import { type Connection, openSqlite } from "../registry/sqlite.ts";
import { HAS_MODES } from "../system/platform.ts";

const ID = "dfd728ae-a85d-4fd6-9071-2418e533cb18";
const DAY = 24 * 3600 * 1000;

function openDatabase(stateDir: string): Connection {
  const database = openSqlite(join(stateDir, "state/worktrees.sqlite"));
  onTestFinished(() => void database.close());
  return database;
}

function readFixture(path: string, directory = ""): string {
  const text = readFileSync(new URL(`../../test/${path}`, import.meta.url), "utf8");
  return text.replaceAll("{directory}", directory);
}

function readLines<T>(path: string, directory?: string): T[] {
  const lines = readFixture(path, directory).trimEnd().split("\n");
  return lines.map((line) => JSON.parse(line));
}

/** A repository and a registry as an earlier release left them. These files never change: a new format adds its own. */
function loadFixture(name: string, volume?: string) {
  const world = makeWorld({ volume });
  const directory = join(world.directory, "stored");
  const [repoRoot, stateDir] = [join(directory, "repo"), join(directory, "state")];
  git(world.directory, "init", "-q", "-b", "main", repoRoot);
  const options = { cwd: repoRoot, env: TEST_ENV, input: readFixture(`${name}/repository.export`) };
  execFileSync("git", ["fast-import", "--quiet"], options);
  mkdirSync(join(stateDir, "state"), { recursive: true });
  const database = openDatabase(stateDir);
  database.exec(readFixture(`${name}/registry.sql`, directory));
  const open: World["open"] = (overrides) => world.open({ stateDir, ...overrides });
  return { ...world, directory, repoRoot, stateDir, database, open, worktrees: open() };
}

function loadFormat1() {
  const world = loadFixture("format-1");
  write(world.stateDir, { [`worktrees/.templates/aside-${ID}/tree/nested/.git/HEAD`]: "set aside\n" });
  return world;
}

type Recording = World & { fixture: string };

/** The clock starts at the moment of the recording. */
function loadRecording(fixture: string, volume: string): Recording {
  needsPosix("such paths and modes as the recordings hold");
  const umask = process.umask(UMASK);
  onTestFinished(() => void process.umask(umask));
  const world = loadFixture(fixture, volume);
  for (const { path, mode, text, base64 } of readLines<StoredEntry>(
    `${fixture}/files.jsonl`,
    world.directory,
  )) {
    const content = base64 === undefined ? text : Buffer.from(base64, "base64");
    if (content === undefined) mkdirSync(join(world.directory, path), { recursive: true });
    else write(world.directory, { [path]: content });
    chmodSync(join(world.directory, path), mode);
  }
  world.clock.now = Number(queryRegistry(world, "SELECT max(lastActiveAt) FROM mwt_worktrees")[0]);
  return { ...world, fixture };
}

/** The checkout must hold what it held when the earlier release made it, down to the submodule's history. */
async function expectRecordedWork({ worktrees, fixture }: Recording, id: string): Promise<void> {
  const { name, path } = await worktrees.get({ id });
  const recorded = readLines<{ name: string }>(`${fixture}/work.jsonl`).find((work) => work.name === name);
  expect({ name, ...workIn(path) }).toEqual(recorded);
  git(join(path, "library"), "fsck");
}

async function expectRestored(world: Recording, id: string): Promise<void> {
  expect((await world.worktrees.restore({ id, index: true })).warnings).toEqual([]);
  await expectRecordedWork(world, id);
}

function expectNothingKept(world: World): void {
  for (const table of ["mwt_snapshots", "mwt_entries", "mwt_chunks"])
    expect(queryRegistry(world, `SELECT count(*) FROM ${table}`), table).toEqual([0]);
  expect(workDirsOf(world, "aside")).toEqual([]);
}

async function statusesOf({ worktrees }: World): Promise<Record<string, string>> {
  return Object.fromEntries((await worktrees.list()).map(({ name, status }) => [name, status]));
}

test("a snapshot in format 1 is restored", async () => {
  const w = folder((await loadFormat1().worktrees.restore({ id: ID, index: true })).path);
  expect(w.git("status", "--porcelain")).toBe("UU a.txt\nMM b.txt\n D gone\n?? link");
  expect(w.git("show", ":b.txt", ":2:a.txt", "MERGE_HEAD:a.txt")).toBe("staged\nours\ntheirs");
  expect(["b.txt", ".env", "nested/.git/HEAD"].map(w.read)).toEqual(["edited\n", "ignored\n", "set aside\n"]);
  if (HAS_MODES) expect(statSync(w.at(".env")).mode & 0o777).toBe(0o600);
  expect(statSync(w.at("empty")).isDirectory()).toBe(true);
});

test("one in a newer format is refused, and stays", async () => {
  const { database, worktrees } = loadFormat1();
  database.exec("UPDATE mwt_snapshots SET manifest = json_set(manifest, '$.format', 3)");
  await expect(worktrees.restore({ id: ID })).rejects.toThrow("format 3, from a newer release");
  expect(await worktrees.list()).toMatchObject([{ status: "removed" }]);
});

function opensWhole(load: () => Recording): void {
  test.for(NAMES)("the worktree %s is restored whole, and survives another removal", async (id) => {
    const world = load();
    await expectRestored(world, id);
    expect(await world.worktrees.remove({ id })).toMatchObject({
      removed: true,
      discarded: [],
      warnings: [],
    });
    await expectTidy(world);
    prune(world.repoRoot);
    await expectRestored(world, id);
    await expectTidy(world);
  });

  test("cleanup undoes the removal that was held, and finishes what was committed", async () => {
    const world = load();
    await expectTidy(world);
    expect(await statusesOf(world)).toEqual({
      removed: "removed",
      restored: "active",
      live: "active",
      "remove-held": "active",
      "remove-committed": "removed",
      "restore-committed": "active",
    });
    for (const id of ["remove-held", "restore-committed"]) await expectRecordedWork(world, id);

    world.clock.now += 29 * DAY;
    await expectTidy(world);
    prune(world.repoRoot);
    for (const id of ["removed", "remove-committed"]) await expectRestored(world, id);
    await expectTidy(world);
  });

  test.for(["live", "removed", "restored"])(
    "the edits in the provisioned node_modules of the worktree %s outlast the time for caches",
    async (id) => {
      const world = load();
      await world.worktrees.restore({ id, index: true });
      await world.worktrees.remove({ id });
      world.clock.now += 8 * DAY;
      await expectTidy(world);
      await expectRestored(world, id);
    },
  );

  test("details and diff read a snapshot", async () => {
    const { worktrees } = load();
    const { id, removedAt = 0 } = await worktrees.get({ id: "removed" });
    const [details] = await worktrees.details({ ids: [id] });
    expect(details).toMatchObject({ ahead: 1, behind: 0, expiresAt: removedAt + 30 * DAY });
    expect(details?.sizeBytes).toBeGreaterThan(0);
    expect((await worktrees.details()).flatMap(({ error }) => error ?? [])).toEqual([]);
    const { files, patch } = await worktrees.diff({ id });
    expect(files.map(({ path }) => path)).toEqual([
      "a.txt",
      "committed.txt",
      "gone",
      "new.txt",
      "library/library.txt",
      "nested/file",
    ]);
    expect(patch).toContain("+a.txt, edited in removed");
  });

  test("snapshots expire after 30 days, restored or not", async () => {
    const world = load();
    const snapshotRefs = () =>
      git(world.repoRoot, "for-each-ref", "refs/openclaw").split("\n").filter(Boolean);
    world.clock.now += 29 * DAY;
    await expectTidy(world);
    expect(snapshotRefs()).toHaveLength(4);

    world.clock.now += 2 * DAY;
    await expectTidy(world);
    expect(snapshotRefs()).toEqual([]);
    expectNothingKept(world);
    const live = ["live", "remove-held", "restore-committed", "restored"];
    expect(Object.keys(await statusesOf(world)).sort()).toEqual(live);
    for (const id of live) await expectRecordedWork(world, id);
  });

  test("purge frees the disk and the name", async () => {
    const world = load();
    const { worktrees, repoRoot } = world;
    for (const id of NAMES) {
      if (!["removed", "remove-committed"].includes(id)) await worktrees.remove({ id });
      const { keptBytes, warnings } = await worktrees.purge({ id });
      expect(keptBytes).toBeGreaterThan(0);
      expect(warnings).toEqual([]);
    }
    await worktrees.settle();
    expectNothingKept(world);
    expect(await leftovers(world)).toEqual([]);
    await worktrees.create({ repoRoot, name: "removed" });
    await expectTidy(world);
  });

  // Only the spare's record is in the fixture, because a spare whose files were copied is never served.
  test("a create takes the spare off the record, and makes a checkout that is right", async () => {
    const world = load();
    const [spare = ""] = workDirsOf(world, "spare");
    const created = await world.worktrees.create({ repoRoot: world.repoRoot, baseRef: "large" });
    const w = folder(created.path);
    expect(created.warnings).toEqual([]);
    expect(w.git("status", "--porcelain")).toBe("");
    expect(["d1/f1.txt", "node_modules/package/index.js"].map(w.read)).toEqual(["", "source\n"]);
    await expectTidy(world);
    expect(existsSync(spare)).toBe(false);
  });

  test("a spare that nobody uses is retired", async () => {
    const world = load();
    await expectTidy(world);
    expect(workDirsOf(world, "spare")).toHaveLength(1);
    world.clock.now += 8 * DAY;
    await expectTidy(world);
    expect(workDirsOf(world, "spare")).toEqual([]);
  });
}

onVolumes("what a release with schema 2 stored", ["plain", "btrfs"], (volume) =>
  opensWhole(() => loadRecording("schema-2", volume)),
);
onVolumes("what a release with schema 3 stored", ["plain"], (volume) =>
  opensWhole(() => loadRecording("schema-3", volume)),
);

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
