import { expect, test } from "vitest";
import { SCENES, stage } from "../../test/crash-scenes.ts";
import { STEPS, VERBS } from "../../test/verbs.ts";
import { VOLUMES } from "../../test/world.ts";

// The tests that kill a command count on these being all of its steps.
test.each(VERBS)("%s takes its steps, can be repeated, and loses no work", async (verb) => {
  const { world, method, input, again } = await SCENES[verb](stage(VOLUMES.plain));
  const steps = [];
  const watched = world.open({ onJournalStep: (step) => steps.push(step) });
  await watched[method](input);
  expect(steps).toEqual(STEPS[verb]);
  await watched.close();
  await again();
});
