import fc from "fast-check";
import { expect, test } from "vitest";
import { applyOperation, type Operation, OTHER_BRANCHES, operation } from "../../test/operations.ts";
import { pictureOf } from "../../test/picture.ts";
import {
  BASE_FILES,
  type Checkout,
  checkOut,
  expectState,
  folder,
  prune,
  removeAndPrune,
  stateOf,
  treeOfAddAll,
  trimSnapshots,
} from "../../test/round-trip.ts";
import { makeWorld, onVolumes, type World } from "../../test/world.ts";

/** Sequences for each volume. */
const RUNS = Number(process.env.WORKTREES_TEST_RUNS ?? 15);
const SEED = Number(process.env.WORKTREES_TEST_SEED ?? 1);
/** Sequences that share a repository, which grows with each. */
const BATCH = 25;
const BATCH_TIMEOUT_MS = 900_000;

/** `git add -A` passes over flagged and sparse paths, whose edits a snapshot has. */
function isHiding(w: Checkout, index: string[]): boolean {
  return index.some((line) => /^[a-zS]/.test(line)) || "/info/sparse-checkout" in pictureOf(w.gitDir);
}

/** An untracked file that others may not read stays out of the snapshot commit. */
function hasPrivateFiles(files: Record<string, string>): boolean {
  return Object.values(files).some((entry) => /^\w+ [67]00/.test(entry));
}

async function expectSurvives(
  w: Checkout,
  operations: Operation[],
  later: Operation[] | null,
  meanwhile: { isTrimmed: boolean; losesRef: boolean },
): Promise<void> {
  const { id, world, path, source } = w;
  for (const step of operations) applyOperation(path, step);
  const before = stateOf(w);
  const tree = isHiding(w, before.index) || hasPrivateFiles(before.files) ? undefined : treeOfAddAll(w);
  const { snapshotRef } = await removeAndPrune(w);
  if (tree) expect(source.git("rev-parse", `${snapshotRef}^{tree}`)).toBe(tree);
  if (meanwhile.isTrimmed) await trimSnapshots(world);
  if (meanwhile.losesRef) {
    source.git("update-ref", "-d", snapshotRef);
    prune(source.path);
  }
  await world.worktrees.restore({ id, index: true });
  expectState(w, before);
  if (!later) return;

  for (const step of later) applyOperation(path, step);
  const files = pictureOf(path);
  await removeAndPrune(w);
  await world.worktrees.restore({ id });
  expect(pictureOf(path)).toEqual(files);
}

/** Leaves no branch or stash for the next sequence, so that each can be replayed alone. */
async function reset({ id, world, source }: Checkout, operations: Operation[]): Promise<void> {
  await world.worktrees.remove({ id, force: true });
  const words = operations.flat(2);
  for (const name of ["side", "orphan", "renamed"].filter((branch) => words.includes(branch)))
    source.git("update-ref", "-d", `refs/heads/${name}`);
  if (words.includes("stash")) source.git("stash", "clear");
}

function makeBranchedWorld(volume: string): World {
  const world = makeWorld({
    volume,
    files: { ...BASE_FILES, ".gitignore": `${BASE_FILES[".gitignore"]}node_modules/\n` },
  });
  const source = folder(world.repoRoot);
  for (const [branch, commits] of Object.entries(OTHER_BRANCHES)) {
    source.git("checkout", "-qb", branch);
    for (const files of commits) source.commit(files);
    source.git("checkout", "-q", "main");
  }
  return world;
}

onVolumes("random file and git operations", ["plain", "btrfs"], (volume, name) => {
  const sequence = fc.array(operation, { minLength: 1, maxLength: 20, size: "max" });
  const secondRound = fc.option(fc.array(operation, { maxLength: 4 }), { freq: 2 });
  const whileRemoved = fc.record({ isTrimmed: fc.boolean(), losesRef: fc.boolean() });
  for (let done = 0; done < RUNS; done += BATCH) {
    const numRuns = Math.min(BATCH, RUNS - done);
    const seed = (SEED + done) * 2 + Number(name === "btrfs");
    test(`${numRuns} sequences from seed ${SEED + done}`, { timeout: BATCH_TIMEOUT_MS }, async () => {
      const world = makeBranchedWorld(volume);
      let count = 0;
      const survives = fc.asyncProperty(
        sequence,
        secondRound,
        whileRemoved,
        async (operations, later, meanwhile) => {
          const w = await checkOut(world, `task-${count++}`);
          await expectSurvives(w, operations, later, meanwhile).finally(() =>
            reset(w, [...operations, ...(later ?? [])]),
          );
        },
      );
      await fc.assert(survives, { seed, numRuns, endOnFailure: true });
    });
  }
});
