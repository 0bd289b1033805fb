import { chmodSync, lstatSync } from "node:fs";
import { expect, test } from "vitest";
import { pictureOf } from "../../test/picture.ts";
import { makeRepository, write } from "../../test/repository.ts";
import { BASE_FILES, checkOut, removeAndPrune } from "../../test/round-trip.ts";
import { needsPosix } from "../../test/suites.ts";
import { makeWorld, onVolumes } from "../../test/world.ts";

/** Outer paths first. Only an ordinary user is hindered by these; root must get the same modes back. */
const MODES: Record<string, Record<string, number>> = {
  "unreadable files": { "a.txt": 0, "b.txt": 0o200, "new/file": 0, ".env": 0, "build/x/o": 0 },
  "unreadable directories": { left: 0, "left/deep": 0, right: 0o600, new: 0o300, "build/x": 0 },
  "unreadable things in a nested repository": { nested: 0o500, "nested/.git": 0, "nested/a.txt": 0 },
  "a checkout that is read-only from its root down": { ".": 0o555, left: 0o555, "left/f": 0o444, new: 0o500 },
};

onVolumes("rights that the owner took away", ["plain", "btrfs"], (volume) => {
  test.for(Object.entries(MODES))("%s", async ([, modes]) => {
    needsPosix("modes");
    const w = await checkOut(makeWorld({ volume, files: BASE_FILES }));
    write(w.path, { "b.txt": "edit\n", "left/f": "edit\n", "new/file": "n", ".env": "e", "build/x/o": "o" });
    w.git("add", "left");
    makeRepository(w.at("nested"));
    const files = pictureOf(w.path);
    const entries = Object.entries(modes).map(([name, mode]) => ({
      path: w.at(name),
      mode,
      usual: lstatSync(w.at(name)).mode,
    }));
    for (const { path, mode } of entries.toReversed()) chmodSync(path, mode);

    for (const index of [true, false]) {
      await removeAndPrune(w);
      await w.world.worktrees.restore({ id: w.id, index });
    }
    for (const { path, mode, usual } of entries) {
      expect(lstatSync(path).mode & 0o777, path).toBe(mode);
      chmodSync(path, usual);
    }
    expect(pictureOf(w.path)).toEqual(files);
  });
});
