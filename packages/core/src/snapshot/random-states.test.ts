import fc from "fast-check";
import { expect, test } from "vitest";
import { makeBranchedWorld, RUNS, reset, SEED } from "../../test/branched-world.ts";
import { applyOperation, type Operation, operation } from "../../test/operations.ts";
import { pictureOf } from "../../test/picture.ts";
import {
  type Checkout,
  checkOut,
  expectState,
  prune,
  removeAndPrune,
  stateOf,
  treeOfAddAll,
  trimSnapshots,
} from "../../test/round-trip.ts";
import { onVolumes } from "../../test/world.ts";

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
