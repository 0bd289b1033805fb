import { mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pictureOf } from "../../test/picture.ts";
import { write } from "../../test/repository.ts";
import { BASE_FILES, checkOut } from "../../test/round-trip.ts";
import { skipIf } from "../../test/suites.ts";
import { makeWorld } from "../../test/world.ts";
import { TreeView } from "../system/tree-view.ts";
import { awaitNextTick } from "../system/volume-clock.ts";
import { compareDirectly } from "./changes.ts";
import { IndexFile } from "./index-file.ts";

test.for([true, false])("the addon finds each kind of change, with isComplete %s", async (isComplete) => {
  skipIf(process.platform !== "linux", "it needs Linux");
  const w = await checkOut(
    makeWorld({ files: { ...BASE_FILES, "gone/f": "", "same/f": "", "same.txt": "" } }),
  );
  write(w.world.directory, {
    "elsewhere/f": "rite\n",
    "elsewhere/deep/g": "2\n",
    "elsewhere/deep/old": "",
  });
  const since = await awaitNextTick(w.world.directory);
  w.overwrite("a.txt", "b");
  for (const path of ["b.txt", "gone", "right"]) w.remove(path);
  mkdirSync(w.at("b.txt"));
  write(w.path, { "left/deep/new/x": "" });
  renameSync(join(w.world.directory, "elsewhere"), w.at("right"));

  const index = await IndexFile.readIfSimple(join(w.gitDir, "index"), w.git("rev-parse", "HEAD"));
  const found = await compareDirectly(new TreeView(w.path), index, { since, isComplete });
  expect([...found.touched.keys()]).toEqual(["a.txt", "b.txt", "gone/f", "right/deep/g", "right/f"]);
  expect(found.touched.get("a.txt")).toEqual({
    path: "a.txt",
    mode: "100644",
    oid: w.git("rev-parse", ":a.txt"),
  });
  expect(found.added).toEqual(new Set(["b.txt", "left/deep/new", "right/deep/old"]));
  expect(found.missing).toEqual(new Set(["gone"]));
  expect(found.directories).toEqual(new Set(["", "left/deep", "right"]));
});

test.for([["--index-version=4"], ["--split-index"]])("an index after %s is left to git", async ([option]) => {
  const world = makeWorld({ files: BASE_FILES });
  const { source } = await checkOut(world);
  source.git("update-index", option);
  write(source.path, { "left/f": "edited\n" });
  expect(
    await IndexFile.readIfSimple(source.at(".git/index"), source.git("rev-parse", "HEAD")),
  ).toBeUndefined();
  const { worktrees } = await world.worktrees.fork({ source: source.path });
  expect(pictureOf(worktrees[0].path)).toEqual(pictureOf(source.path));
});
