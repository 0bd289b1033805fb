import { chmodSync, existsSync, linkSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { changeRegistry, doWork, expectTidy, WORK_FILES, workIn } from "../../test/audit.ts";
import { makeBranchedWorld, RUNS, reset, SEED } from "../../test/branched-world.ts";
import { applyOperation, operation } from "../../test/operations.ts";
import { pictureOf } from "../../test/picture.ts";
import { write } from "../../test/repository.ts";
import { type Checkout, checkOut, expectState, prune, stateOf } from "../../test/round-trip.ts";
import { needsLinks } from "../../test/suites.ts";
import { makeWorld, onVolumes } from "../../test/world.ts";
import { MiB } from "../protocol/bytes.ts";

const take = ({ id, world }: Checkout) => world.worktrees.checkpoint({ id });
const rewind = ({ id, world }: Checkout, number: number) => world.worktrees.rewind({ id, number });

/** Rewinds, and expects all of the state but the reflog, and the paths that the result says it could not rewind. */
async function expectRewinds(w: Checkout, number: number, state, notSaved: string[]) {
  const result = await rewind(w, number);
  const excused = [...result.leftAlone, ...notSaved].map((path) => `/${path.replace(/\/$/, "")}`);
  const isLeftAlone = (path: string) => excused.some((top) => `${path}/`.startsWith(`${top}/`));
  if (excused.length === 0 && result.warnings.length === 0) {
    expectState(w, state, /^\/logs/);
    return result;
  }
  const comparable = (files) =>
    Object.entries(files).filter(([path]) => {
      const text = Buffer.from(path, "latin1").toString();
      return !isLeftAlone(text) && !excused.some((top) => top.startsWith(`${text}/`));
    });
  const now = stateOf(w);
  expect(Object.fromEntries(comparable(now.files))).toEqual(Object.fromEntries(comparable(state.files)));
  expect([now.index, now.status[0]]).toEqual([state.index, state.status[0]]);
  return result;
}

onVolumes("rewinding random file and git operations", ["plain", "btrfs"], (volume, name) => {
  const sequence = fc.array(operation, { minLength: 1, maxLength: 12, size: "max" });
  const numRuns = Math.ceil(RUNS / 2);
  test(`${numRuns} sequences from seed ${SEED}`, { timeout: 900_000 }, async () => {
    const world = makeBranchedWorld(volume);
    let count = 0;
    const goesThereAndBack = fc.asyncProperty(
      sequence,
      sequence,
      fc.boolean(),
      async (first, second, isAdopted) => {
        const w = await checkOut(world, `task-${count++}`);
        if (isAdopted) changeRegistry(world, `UPDATE mwt_worktrees SET pristine = NULL WHERE id = '${w.id}'`);
        // Without a pristine state, a checkpoint knows only of the modes that git sees.
        const isSeen = ([kind]) => !isAdopted || kind !== "chmod";
        for (const step of first.filter(isSeen)) applyOperation(w.path, step);
        const [earlier, { notSaved }] = [stateOf(w), await take(w)];
        for (const step of second.filter(isSeen)) applyOperation(w.path, step);
        prune(w.source.path);
        const later = stateOf(w);
        const { undo, leftAlone } = await expectRewinds(w, 1, earlier, notSaved);
        prune(w.source.path);
        await expectRewinds(w, undo.number, later, leftAlone);
        await reset(w, [...first, ...second]);
      },
    );
    await fc.assert(goesThereAndBack, {
      seed: SEED * 2 + Number(name === "btrfs"),
      numRuns,
      endOnFailure: true,
    });
  });
});

test("it brings back commits and staged versions that git has pruned, and leaves what it cannot save", async () => {
  const w = await checkOut(makeWorld({ files: WORK_FILES }));
  doWork(w.path);
  const work = workIn(w.path);
  await take(w);
  w.git("reset", "--hard", "HEAD~");
  w.git("clean", "-fd");
  prune(w.source.path);
  const untouched = statSync(w.at("notes.log")).ctimeMs;
  const began = statSync(w.at("a.txt")).mtimeMs;
  expect(await rewind(w, 1)).toMatchObject({
    to: { number: 1 },
    undo: { number: 2, cause: "rewind" },
    leftAlone: ["data.log/", "nested/", "node_modules/"],
    warnings: [],
  });
  expect(workIn(w.path)).toEqual(work);
  expect(statSync(w.at("notes.log")).ctimeMs).toBe(untouched);
  expect(statSync(w.at("a.txt")).mtimeMs).toBeGreaterThan(began);
  await expectTidy(w.world);
});

test("a rebase that had stopped can be continued after a rewind to it", async () => {
  const w = await checkOut(makeBranchedWorld(undefined));
  w.commit({ "a.txt": "mine\n" });
  w.stop("rebase", "additions");
  await take(w);
  w.git("rebase", "--skip");
  await rewind(w, 1);
  w.commit({ "a.txt": "both\n" });
  w.git("rebase", "--continue");
  expect(w.git("status", "--porcelain", "--branch")).toBe("## openclaw/task");
  expect(w.git("rev-parse", "HEAD~")).toBe(w.git("rev-parse", "additions"));
});

test("a branch that has moved on, or that another checkout has, is not moved", async () => {
  const w = await checkOut(makeWorld());
  w.git("checkout", "-qb", "side");
  const commit = w.commit({ one: "1" });
  await take(w);
  w.git("checkout", "-q", "openclaw/task");
  w.source.git("checkout", "-q", "side");
  for (const meanwhile of [
    () => {},
    () => [w.source.commit({ two: "2" }), w.source.git("checkout", "-q", "main")],
  ]) {
    meanwhile();
    const tip = w.git("rev-parse", "side");
    expect((await rewind(w, 1)).warnings).toEqual([expect.stringContaining("HEAD is detached")]);
    expect([w.git("rev-parse", "HEAD"), w.git("branch", "--show-current")]).toEqual([commit, ""]);
    expect(w.git("rev-parse", "side")).toBe(tip);
  }
});

test("nothing is written over that the new checkpoint does not hold", async () => {
  const w = await checkOut(makeWorld({ files: { ".gitignore": "data*\nbuild/\n" } }));
  write(w.path, { data: "small", "data.db": "old", late: "old", "build/out": "x", linked: "old" });
  await take(w);
  w.remove("build");
  const large = "x".repeat(2 * MiB);
  write(w.path, { data: large, "data.db": "new", "data.db-wal": "new", late: "new", linked: "new" });
  linkSync(w.at("linked"), w.at("second-name"));
  const onJournalStep = (step) => step === "rewind:changing" && write(w.path, { late: "written meanwhile" });
  const { leftAlone, warnings } = await w.world.open({ onJournalStep }).rewind({ id: w.id, number: 1 });
  expect(leftAlone).toEqual(["data", "data.db", "data.db-wal", "late"]);
  expect(warnings).toEqual([expect.stringContaining("gone"), expect.stringContaining("data, data.db")]);
  expect(["data", "data.db", "late", "linked"].map(w.read)).toEqual([
    large,
    "new",
    "written meanwhile",
    "old",
  ]);
});

test("it never writes through a link, and gets into a read-only directory", async () => {
  needsLinks();
  const w = await checkOut(makeWorld({ files: { "left/f": "left", "right/f": "right" } }));
  await take(w);
  const before = pictureOf(w.path);
  w.remove("left");
  write(w.world.directory, { "outside/f": "outside" });
  write(w.path, { left: { link: join(w.world.directory, "outside") }, "right/new": "new" });
  chmodSync(w.at("right"), 0o500);
  await rewind(w, 1);
  expect(pictureOf(w.path)).toEqual(before);
  expect(readFileSync(join(w.world.directory, "outside/f"), "utf8")).toBe("outside");
});

test("a wrong number, a locked index or a failing filter changes nothing", async () => {
  const w = await checkOut(makeWorld({ files: { ".gitattributes": "*.bin filter=x\n", "a.bin": "a" } }));
  await take(w);
  w.remove("a.bin");
  w.commit({ b: "b" });
  const work = workIn(w.path);
  await expect(rewind(w, 7)).rejects.toMatchObject({ code: "not-found" });
  write(w.gitDir, { "index.lock": "" });
  await expect(rewind(w, 1)).rejects.toMatchObject({ code: "busy" });
  expect(existsSync(join(w.gitDir, "index.lock"))).toBe(true);
  rmSync(join(w.gitDir, "index.lock"));
  w.git("config", "filter.x.smudge", "false");
  w.git("config", "filter.x.required", "true");
  await expect(rewind(w, 1)).rejects.toMatchObject({ code: "git-failed" });
  expect(workIn(w.path)).toEqual(work);
  await expectTidy(w.world);
});
