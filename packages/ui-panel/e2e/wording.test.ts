import { rm } from "node:fs/promises";
import { expect } from "vitest";
import { inPageWords } from "../src/data/wording.ts";
import { test } from "./support/fixtures.ts";

/** The rules find core's sentences by their words, so they are tried on the errors that core really gives. */
test("advice names the page's controls, and not the commands and flags that they stand for", async ({
  world,
}) => {
  const { library } = world;
  const adviceFor = (call: Promise<unknown>) => call.then(String, ({ hint }) => inPageWords(hint));
  const shop = await world.repository("shop");
  const [cart, old] = [await world.create(shop, "cart"), await world.create(shop, "old")];
  await world.commit(cart.path, { "cart.ts": "1\n" });
  await library.remove(old);
  await world.git(shop, "branch", "openclaw/taken");
  const occupant = await world.occupy(cart.path);

  expect(await adviceFor(library.checkpoint(old))).toBe("Restore on its row brings it back.");
  expect(await adviceFor(library.planRemoval(old))).toBe("Restore on its row brings it back.");
  expect(await adviceFor(library.remove(cart))).toBe("Wait for that to end, or end it yourself.");
  expect(await adviceFor(library.land({ id: cart.id }))).toBe("Wait for that to end, or end it yourself.");
  expect(await adviceFor(library.land({ id: cart.id, into: "no" }))).toMatch(
    /another in the field Land on\.$/,
  );
  expect(await adviceFor(library.land({ id: cart.id, into: "origin/main" }))).toMatch(/field Land on: main$/);
  expect(await adviceFor(library.restore({ id: "unknown" }))).toBe("The list shows those that there are.");
  expect(await adviceFor(world.create(shop, "taken"))).toMatch(
    /^Choose another name, or rename it: git branch -m/,
  );

  await occupant.end();
  await rm(shop, { recursive: true });
  expect(await adviceFor(library.checkpoint(cart))).toMatch(
    /git worktree repair\nIt can still be removed, without/,
  );
  expect(await adviceFor(library.restore(old))).toMatch(
    /If it was deleted, Purge on its row deletes what is left\.$/,
  );
});

test("a script's output and a path stay as they are, whatever flags they name", () => {
  const texts = [
    "The teardown script exited with status 2. The end of its output:\nunknown option --stop-all\nusage: --into DIR",
    'Save the work there, then run: git -C "/srv/a--stop" worktree remove "/srv/a--stop"',
  ];
  expect(texts.map(inPageWords)).toEqual(texts);
});
