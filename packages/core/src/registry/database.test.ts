import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { changeRegistry, registryOf } from "../../test/audit.ts";
import { pictureOf } from "../../test/picture.ts";
import { git, manyFiles, write } from "../../test/repository.ts";
import { makeWorld, onVolumes } from "../../test/world.ts";
import type { Worktrees } from "../api.ts";
import { MiB } from "../protocol/bytes.ts";
import { Registry } from "./registry.ts";
import { openSqlite } from "./sqlite.ts";

const UNUSABLE = { code: "registry-unusable" };
const PAGE = 4096;
/** git would change the line ends of these files, so their real bytes go into the registry. */
const CONVERTED = { ".gitattributes": "* text\n" };
const CRLF_TEXT = Buffer.alloc(MiB, "a line\r\n");
const CRLF_FILES = Object.fromEntries([..."1234567"].map((digit) => [`data${digit}`, CRLF_TEXT]));

onVolumes("a registry that cannot be used", ["plain", "btrfs"], (volume) => {
  test.each([
    ["is not a database", (bytes) => bytes.fill("?")],
    ["was cut short", (bytes) => bytes.subarray(0, 2 * PAGE)],
    ["has damaged pages", (bytes) => bytes.fill("?", 3 * PAGE, 8 * PAGE)],
  ])("one that %s is refused, and nothing is deleted", async (_, damage) => {
    const world = makeWorld({ volume });
    const { worktrees, repoRoot, stateDir } = world;
    const { id } = await worktrees.create({ repoRoot });
    await worktrees.remove(await worktrees.create({ repoRoot }));
    await worktrees.close();
    const good = readFileSync(registryOf(world));
    writeFileSync(registryOf(world), damage(Buffer.from(good)));
    const picture = () => [pictureOf(join(stateDir, "worktrees")), git(repoRoot, "for-each-ref")];
    const before = picture();

    for (const [method, input] of [["gc"], ["remove", { id, force: true }], ["create", { repoRoot }]]) {
      let opened: Worktrees | undefined;
      const call = async () => {
        opened = world.open();
        await opened[method](input);
      };
      await expect(call()).rejects.toMatchObject(UNUSABLE);
      await opened?.close();
    }
    expect(picture()).toEqual(before);
    writeFileSync(registryOf(world), good);
    expect(await world.open().list()).toHaveLength(2);
  });

  test("one from a newer release is refused, even by a host that had it open already", async () => {
    const world = makeWorld({ volume });
    const { id, path } = await world.worktrees.create({ repoRoot: world.repoRoot });
    changeRegistry(world, "UPDATE mwt_meta SET value = value + 1 WHERE key = 'version'");
    expect(() => world.open()).toThrow("newer release");
    await expect(world.worktrees.remove({ id, force: true })).rejects.toMatchObject(UNUSABLE);
    await expect(world.worktrees.gc()).rejects.toMatchObject(UNUSABLE);
    expect(git(path, "status", "--porcelain")).toBe("");
  });
});

test("a long log is emptied into the database by the background work, and the rows stay whole", async () => {
  const world = makeWorld({ files: CONVERTED });
  const { worktrees, repoRoot } = world;
  const { id, path } = await worktrees.create({ repoRoot });
  write(path, CRLF_FILES);
  await worktrees.remove({ id });
  await worktrees.settle();
  // Too little for SQLite to have done it by itself.
  expect(statSync(registryOf(world)).size).toBeGreaterThan(5 * MiB);
  await worktrees.restore({ id });
  for (const name of Object.keys(CRLF_FILES))
    expect(readFileSync(join(path, name)).equals(CRLF_TEXT)).toBe(true);
});

test("a reader that pins the log costs one flush, not one for each file", async () => {
  const world = makeWorld({ files: CONVERTED });
  const { id, path } = await world.worktrees.create({ repoRoot: world.repoRoot });
  write(path, CRLF_FILES);
  write(join(path, "more"), manyFiles());
  const reader = openSqlite(registryOf(world));
  reader.exec("BEGIN; SELECT * FROM mwt_meta");
  const onWorker = vi.fn();
  process.on("worker", onWorker);
  await world.worktrees.remove({ id });
  await world.worktrees.settle();
  process.off("worker", onWorker);
  reader.close();
  expect(onWorker).toHaveBeenCalledOnce();
});

test("a host's own database keeps its tables, its version and its settings", async () => {
  const { open, repoRoot, directory } = makeWorld();
  const databasePath = join(directory, "host.sqlite");
  const host = openSqlite(databasePath);
  host.exec(`PRAGMA auto_vacuum = FULL; PRAGMA user_version = 41; PRAGMA application_id = 7;
    CREATE TABLE worktrees (id TEXT); CREATE TABLE worktree_chunks (data BLOB);
    INSERT INTO worktrees VALUES ('the host''s')`);
  const read = () => [
    host.prepare("SELECT * FROM sqlite_schema WHERE tbl_name NOT GLOB 'mwt_*'").all(),
    host.prepare("SELECT * FROM worktrees").all(),
    ["user_version", "application_id", "auto_vacuum"].map((name) => host.pragma(name)),
  ];
  const before = read();

  const worktrees = open({ databasePath });
  const { id, path } = await worktrees.create({ repoRoot });
  write(path, { notes: "notes\n" });
  await worktrees.remove({ id });
  await worktrees.restore({ id });
  await worktrees.gc();
  expect(git(path, "status", "--porcelain")).toBe("?? notes");
  expect(read()).toEqual(before);
  host.close();
});

test("a list shows another process's change at once, and never one that was rolled back", async () => {
  const world = makeWorld();
  const { id } = await world.worktrees.create({ repoRoot: world.repoRoot });
  const registry = new Registry(registryOf(world));
  onTestFinished(() => registry.close());
  const readUse = () => registry.records.visible().map(({ lastActiveAt }) => lastActiveAt);
  expect(readUse()).toEqual([world.clock.now]);

  const rollBack = () => {
    for (const row of registry.records.visible()) registry.records.update(row, { lastActiveAt: 1 });
    expect(readUse()).toEqual([1]);
    throw new Error("undone");
  };
  expect(() => registry.transaction(rollBack)).toThrow("undone");
  world.clock.now += 5;
  await world.worktrees.touch({ id });
  expect(readUse()).toEqual([world.clock.now]);
});
