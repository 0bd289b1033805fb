import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { doWork, expectTidy, queryRegistry, WORK_FILES } from "../../test/audit.ts";
import { pictureOf } from "../../test/picture.ts";
import { git, write } from "../../test/repository.ts";
import { type Checkout, checkOut, treeOfAddAll } from "../../test/round-trip.ts";
import { makeWorld } from "../../test/world.ts";
import { RETENTION_MS } from "../config/limits.ts";
import { MiB } from "../protocol/bytes.ts";

function directoryOf({ id, world }: Checkout): string {
  return join(world.stateDir, "worktrees", ".templates", `checkpoints-${id}`);
}

/** Runs git with the checkpoints' objects in reach. */
function gitWithCheckpoints(w: Checkout, ...args: string[]): string {
  const objects = join(directoryOf(w), "objects");
  const alias = `alias.read=!GIT_ALTERNATE_OBJECT_DIRECTORIES='${objects}' git`;
  return w.git("-c", alias, "read", ...args);
}

async function numbersOf({ id, world }: Checkout): Promise<number[]> {
  return (await world.worktrees.checkpoints({ id })).map(({ number }) => number);
}

test("a checkpoint writes nothing in the checkout or the repository, and needs no lock on the index", async () => {
  const w = await checkOut(makeWorld({ files: WORK_FILES }));
  doWork(w.path);
  write(w.gitDir, { "index.lock": "held by an agent's git" });
  const before = [pictureOf(w.path), pictureOf(w.source.at(".git"))];
  const taken = await w.world.worktrees.checkpoint({ id: w.id, message: " Tests pass " });
  expect([pictureOf(w.path), pictureOf(w.source.at(".git"))]).toEqual(before);

  const head = { commit: w.git("rev-parse", "HEAD"), branch: "openclaw/task" };
  const listed = { number: 1, cause: "manual", message: "Tests pass", head, files: 2 };
  expect(taken).toMatchObject({
    ...listed,
    isNew: true,
    notSaved: ["data.log/", "nested/", "node_modules/"],
  });
  expect(await w.world.worktrees.checkpoints({ id: w.id })).toMatchObject([listed]);
  expect(gitWithCheckpoints(w, "diff", "--name-only", "HEAD", taken.commit)).toBe("a.txt\nnew/file");
});

test("its commit has the tree of `git add -A`, and counts only files that differ from HEAD", async () => {
  const w = await checkOut(makeWorld({ files: { a: "a", b: "b", c: "c", d: "d" } }));
  w.commit({ d: "committed" });
  write(w.path, { a: "a", b: "edited", e: "new" });
  w.remove("c");
  const { commit, files } = await w.world.worktrees.checkpoint({ id: w.id });
  expect(files).toBe(3);
  expect(gitWithCheckpoints(w, "rev-parse", `${commit}^{tree}`)).toBe(treeOfAddAll(w));
});

test("it counts a rename once, as diff does, whether that is staged, edited or neither", async () => {
  const long = "a line\n".repeat(20);
  const w = await checkOut(makeWorld({ files: { a: "a", b: "b", c: long, d: "d" } }));
  w.git("mv", "a", "staged");
  for (const name of ["b", "c", "d"]) w.remove(name);
  write(w.path, { moved: "b", edited: `${long}more\n` });
  const { files } = await w.world.worktrees.checkpoint({ id: w.id });
  expect([files, (await w.world.worktrees.diff({ id: w.id })).uncommittedFiles]).toEqual([4, 4]);
});

test("ifChanged takes one after any change but to a log or a cache", async () => {
  const w = await checkOut(makeWorld({ files: WORK_FILES }));
  const isNew = async () => (await w.world.worktrees.checkpoint({ id: w.id, ifChanged: true })).isNew;
  write(w.path, { "node_modules/a": "a", "server.log": "a" });
  expect([await isNew(), await isNew()]).toEqual([true, false]);
  write(w.path, { "node_modules/b": "b", "server.log": "ab" });
  w.git("status");
  expect(await isNew()).toBe(false);
  for (const change of [
    () => w.overwrite("a.txt", "b"),
    () => w.overwrite("a.txt", "c"),
    () => w.git("add", "a.txt"),
    () => w.commit({}),
    () => write(w.path, { ".env": "secret" }),
    () => w.remove("b.txt"),
    () => w.git("checkout", "-q", "--detach"),
  ]) {
    change();
    expect([await isNew(), await isNew()], String(change)).toEqual([true, false]);
  }
});

test("it works while a process keeps writing, making and deleting files", async () => {
  const w = await checkOut(makeWorld({ files: WORK_FILES }));
  const loop =
    "echo begun; until [ -e stop ]; do echo more >> a.txt; echo x > brief; rm brief; sleep 0.01; done";
  const agent = spawn("sh", ["-c", loop], { cwd: w.path });
  const closed = once(agent, "close");
  // A killed shell would leave its last command in the folder, which Windows then cannot delete.
  onTestFinished(async () => {
    write(w.path, { stop: "" });
    await closed;
  });
  await once(agent.stdout, "data");
  for (let round = 0; round < 5; round++) await w.world.worktrees.checkpoint({ id: w.id });
  expect(await numbersOf(w)).toEqual([1, 2, 3, 4, 5]);
});

test("past the limit on their number, old automatic ones go first, and no number is used again", async () => {
  const w = await checkOut(makeWorld({ settings: { worktrees: { checkpoints: { maxCount: 12 } } } }));
  const take = (cause) => w.world.worktrees.checkpoint({ id: w.id, cause });
  await take("manual");
  for (let round = 0; round < 33; round++) await take("hook");
  expect(await numbersOf(w)).toEqual([1, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34]);
  expect(readdirSync(join(directoryOf(w), "objects", "pack")).length).toBeLessThan(12);
  for (const { commit } of await w.world.worktrees.checkpoints({ id: w.id }))
    expect(gitWithCheckpoints(w, "rev-list", "--objects", commit)).toContain(commit);
});

test("a file that stays the same is stored once, and the oldest go when the size is past its limit", async () => {
  const w = await checkOut(makeWorld({ settings: { worktrees: { checkpoints: { maxSizeMb: 2.5 } } } }));
  const take = () => w.world.worktrees.checkpoint({ id: w.id });
  write(w.path, { large: randomBytes(MiB) });
  expect((await take()).bytes).toBeGreaterThan(MiB);
  expect((await take()).bytes).toBeLessThan(10_000);
  for (let round = 0; round < 2; round++) {
    write(w.path, { large: randomBytes(MiB) });
    await take();
  }
  expect(await numbersOf(w)).toEqual([4]);
  const [{ commit }] = await w.world.worktrees.checkpoints({ id: w.id });
  expect(gitWithCheckpoints(w, "rev-parse", `${commit}:large`)).toBe(w.git("hash-object", "large"));
  expect(gitWithCheckpoints(w, "cat-file", "-s", `${commit}:large`)).toBe(String(MiB));
});

test.each(["purge", "expiry"])(
  "checkpoints outlive a removal and a restore, and go with its %s",
  async (end) => {
    const w = await checkOut(makeWorld({ files: WORK_FILES }));
    const { id, world } = w;
    write(w.path, { ".env": "secret" });
    await world.worktrees.checkpoint({ id });
    await world.worktrees.remove({ id });
    await expect(world.worktrees.checkpoint({ id })).rejects.toMatchObject({ code: "not-live" });
    await world.worktrees.restore({ id });
    await expectTidy(world);
    await world.worktrees.checkpoint({ id });
    await world.worktrees.remove({ id });
    expect(await numbersOf(w)).toEqual([1, 2]);

    if (end === "purge") await world.worktrees.purge({ id });
    else world.clock.now += RETENTION_MS + 1;
    await expectTidy(world);
    expect(queryRegistry(world, "SELECT id FROM mwt_checkpoints UNION SELECT data FROM mwt_chunks")).toEqual(
      [],
    );
  },
);

test("one that fails leaves nothing, and a message has a limit", async () => {
  const w = await checkOut(makeWorld({ files: { ".gitattributes": "*.bin filter=broken\n" } }));
  const { id, world } = w;
  git(w.path, "config", "filter.broken.clean", "false");
  git(w.path, "config", "filter.broken.required", "true");
  write(w.path, { "a.bin": "a" });
  await expect(world.worktrees.checkpoint({ id })).rejects.toMatchObject({ code: "git-failed" });
  await expect(world.worktrees.checkpoint({ id, message: "x".repeat(1001) })).rejects.toMatchObject({
    code: "invalid-argument",
  });
  expect(queryRegistry(world, "SELECT id FROM mwt_checkpoints")).toEqual([]);
  expect(readdirSync(directoryOf(w))).toEqual(["clock"]);
});
