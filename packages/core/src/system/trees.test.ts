import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { manyFiles, write } from "../../test/repository.ts";
import { makeWorld } from "../../test/world.ts";
import { deleteEntry } from "./trees.ts";

test("a tree that something else is deleting too is deleted without an error", async () => {
  const tree = join(makeWorld().directory, "tree");
  write(tree, manyFiles(50));
  await Promise.all([deleteEntry(tree), deleteEntry(tree), deleteEntry(tree)]);
  expect(existsSync(tree)).toBe(false);
});
