import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { expectTidy } from "../../test/audit.ts";
import { duringRefUpdates, killedAfter, SCENES, stage } from "../../test/crash-scenes.ts";
import { useProcesses } from "../../test/processes.ts";
import { STEPS, VERBS } from "../../test/verbs.ts";
import { onVolumes } from "../../test/world.ts";

// A longer run: WORKTREES_TEST_KILLS=250 WORKTREES_TEST_SEED=7 vitest run crash.test -t random
const KILLS_PER_VOLUME = Number(process.env.WORKTREES_TEST_KILLS ?? 7);
const SEED = Number(process.env.WORKTREES_TEST_SEED ?? 1);

const start = useProcesses();
const DIED = { code: "died" };

onVolumes("kill -9", ["plain", "btrfs"], (volume, volumeName) => {
  test.each(VERBS.flatMap((verb) => STEPS[verb].map((step) => [verb, step])))(
    "%s at %s",
    async (verb, atStep) => {
      const { world, method, input, again } = await SCENES[verb](stage(volume));
      await expect((await start(world)).call(method, input, { atStep })).rejects.toMatchObject(DIED);
      await again();
      await expectTidy(world);
    },
  );

  test.each([
    ["create", "refs/heads/openclaw/"],
    ["remoteBranch", "refs/remotes/origin/"],
    ["remoteBranch", "refs/heads/feat/"],
    ["pullRequest", "refs/remotes/origin-pr/"],
    ["remove", "refs/openclaw/snapshots/"],
    ["remove", "refs/heads/openclaw/"],
    ["restore", "refs/heads/openclaw/"],
    ["cleanup", "refs/openclaw/snapshots/"],
    ["rewind", "refs/heads/openclaw/"],
  ])("%s, and its git, which holds the locks for %s", async (verb, ref) => {
    const { world, method, input, again } = await SCENES[verb](stage(volume));
    const env = duringRefUpdates(world, `grep -q ${ref} && kill -9 $LIBRARY $GIT; exit 0`);
    await expect((await start(world, { env })).call(method, input)).rejects.toMatchObject(DIED);
    await again();
    await expectTidy(world);
  });

  test("adopt, which has no steps, as it first writes to the registry", async () => {
    const { world, method, input, again } = await SCENES.adopt(stage(volume));
    const child = await start(world);
    const death = { onChangeIn: join(world.worktrees.stateDir, "state") };
    await child.call(method, input, death).catch((error) => expect(error).toMatchObject(DIED));
    await child.kill();
    await again();
    await expectTidy(world);
  });

  test.each([
    ["checkpoint", "pack-objects"],
    ["rewind", "read-tree --reset"],
    ["fork", "update-index"],
  ])("%s, in the middle of its work, after git %s", async (verb, words) => {
    const { world, method, input, again } = await SCENES[verb](stage(volume));
    const env = killedAfter(world, words);
    await expect((await start(world, { env })).call(method, input)).rejects.toMatchObject(DIED);
    await again();
    await expectTidy(world);
  });

  const kill = fc.record({
    verb: fc.constantFrom(...VERBS),
    percent: fc.noBias(fc.integer({ min: 0, max: 100 })),
    withChildren: fc.boolean(),
    gcFirst: fc.boolean(),
    large: fc.boolean(),
  });
  const kills = fc.sample(kill, {
    seed: SEED + volumeName.length,
    numRuns: KILLS_PER_VOLUME,
    unbiased: true,
  });
  /** How long each command took when it was last left to finish, background work included. */
  const durations = new Map();

  test.each(kills)("at a random moment: %j", async ({ verb, percent, withChildren, gcFirst, large }) => {
    async function run(afterMs) {
      const scene = await SCENES[verb](stage(volume, large));
      const child = await start(scene.world);
      const began = performance.now();
      // A timer of its own cannot stop a process between two synchronous calls, and ours can.
      const killed = afterMs !== undefined && !withChildren && sleep(afterMs).then(child.kill);
      await child
        .call(scene.method, scene.input, withChildren ? { afterMs, withChildren } : undefined)
        .then(() => child.call("settle"))
        .then(
          () => durations.set(verb + large, performance.now() - began),
          (error) => expect(error).toMatchObject(DIED),
        );
      await killed;
      await child.kill();
      return scene;
    }
    if (!durations.has(verb + large)) await run(undefined);
    const { world, again } = await run((durations.get(verb + large) * percent) / 100);
    // The audit would take plain git's worktrees for our leftovers until they are adopted, so it must wait for that.
    if (gcFirst && verb === "adopt") expect((await world.worktrees.gc()).issues).toEqual([]);
    else if (gcFirst) await expectTidy(world);
    await again();
    await expectTidy(world);
  });
});
