import { rmSync, truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { makeRepository, write } from "../../test/repository.ts";
import { BASE_FILES, checkOut, stateOf } from "../../test/round-trip.ts";
import { makeWorld } from "../../test/world.ts";
import { MiB } from "../protocol/bytes.ts";

test("a plan says what the removal then does, and changes nothing", async () => {
  const w = await checkOut(makeWorld({ files: BASE_FILES }));
  const { id, world } = w;
  w.git("update-ref", "refs/remotes/origin/main", "main");
  w.git("revert", "--no-commit", w.commit({ committed: "c\n" }));
  w.git("update-index", "--assume-unchanged", "b.txt");
  write(w.path, {
    "a.txt": "edit\n",
    "b.txt": "hidden\n",
    "new/file": "n",
    ".env": "e",
    "build/big": "",
    huge: "",
  });
  truncateSync(w.at("build/big"), 9 * MiB);
  truncateSync(w.at("huge"), 101 * MiB);
  makeRepository(w.at("nested"));
  const everything = () => [stateOf(w), w.git("count-objects"), w.git("for-each-ref")];
  const before = everything();

  const fates = { setAside: ["build/", "huge", "nested/"], caches: [], discarded: [] };
  expect(await world.worktrees.planRemoval({ id })).toEqual({
    ...fates,
    saved: ["a.txt", "b.txt", "committed", "new/file"],
    kept: [".env"],
    unpushedCommits: 1,
    operation: "revert",
    headBranch: w.git("branch", "--show-current"),
    planId: expect.any(String),
  });
  expect(everything()).toEqual(before);
  expect(await world.worktrees.remove({ id })).toMatchObject(fates);
  await expect(world.worktrees.planRemoval({ id })).rejects.toMatchObject({ code: "not-live" });
});

test("for a checkout that was deleted by hand, it lists what was staged", async () => {
  const w = await checkOut(makeWorld());
  write(w.path, { staged: "s\n" });
  w.git("add", "staged");
  rmSync(w.path, { recursive: true });
  expect(await w.world.worktrees.planRemoval({ id: w.id })).toMatchObject({ saved: ["staged"], kept: [] });
});
