import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { makeRepository, write } from "../../test/repository.ts";
import {
  addSubmodule,
  type Checkout,
  checkOut,
  folder,
  removeAndPrune,
  testStates,
} from "../../test/round-trip.ts";
import { makeWorld } from "../../test/world.ts";
import { MiB } from "../protocol/bytes.ts";

function initialise(w: Checkout): void {
  w.git("submodule", "update", "-q", "--init", "--recursive");
}

testStates("nested repositories", {
  "with commits, with none, and around tracked files": {
    work(w) {
      makeRepository(w.at("tools/full"));
      write(w.path, { "tools/full/a.txt": "dirty\n", "none/file": "f\n", "left/new": "n\n" });
      for (const name of ["none", "left"]) w.git("init", "-q", name);
    },
    setAside: ["left/.git/", "none/", "tools/full/"],
    afterwards: (w) => expect(w.git("-C", "tools/full", "status", "--porcelain")).toBe(" M a.txt"),
  },
  "staged as a link, and in the place of a tracked file": {
    work(w) {
      w.remove("a.txt");
      for (const name of ["embedded", "a.txt"]) makeRepository(w.at(name));
      w.git("add", "embedded");
    },
    setAside: ["a.txt/", "embedded/"],
  },
  "deep in an ignored directory, bare or not": {
    work(w) {
      write(w.path, { "build/a-big": Buffer.alloc(9 * MiB) });
      w.git("clone", "-q", "--bare", makeRepository(w.at("build/x/y/patched")), "build/x/bare");
    },
    setAside: ["build/"],
  },
  "in an older directory that replaced a tracked one": {
    aged: true,
    prepare: (_, world) => makeRepository(join(world.directory, "older/deep"), { g: "mine\n" }),
    work(w) {
      w.remove("left");
      // A rename is refused out of a Btrfs subvolume, and a copy is not older.
      try {
        renameSync(join(w.world.directory, "older"), w.at("left"));
      } catch {
        makeRepository(w.at("left/deep"));
      }
    },
    setAside: ["left/deep/.git/"],
  },
  "in the place of the checkout's own .git file": {
    work(w) {
      w.remove(".git");
      makeRepository(w.path, { mine: "only here\n" });
      w.git("rm", "-q", "mine");
    },
    setAside: [".git/"],
    afterwards: (w) => expect(w.git("show", "HEAD:mine")).toBe("only here"),
  },
  "a linked worktree of the same repository": {
    work(w) {
      w.git("worktree", "add", "-q", "--detach", "inner");
      folder(w.at("inner")).commit({ mine: "m\n" });
    },
    setAside: ["inner/"],
    afterwards: (w) => expect(w.git("-C", "inner", "show", "HEAD:mine")).toBe("m"),
  },
});

testStates("submodules", {
  "with edits and unpushed commits, one inside another": {
    prepare(source, world) {
      addSubmodule(world, addSubmodule(world, source, "lib/outer"), "inner");
      source.git("submodule", "update", "-q", "--remote");
      source.commit({});
    },
    work(w) {
      initialise(w);
      folder(w.at("lib/outer/inner")).commit({ unpushed: "u\n" });
      write(w.path, { "lib/outer/a.txt": "edited\n", untracked: "u\n" });
    },
    setAside: ["lib/outer/"],
    afterwards: (w) => expect(w.git("-C", "lib/outer/inner", "show", "HEAD:unpushed")).toBe("u"),
  },
  "uninitialised: empty, deleted, or with a stray file": {
    prepare(source, world) {
      for (const name of ["empty", "deleted", "stray"]) addSubmodule(world, source, name);
      source.git("submodule", "deinit", "--all");
    },
    work(w) {
      w.remove("deleted");
      write(w.path, { "stray/file": "f\n" });
    },
    likeAddAll: true,
  },
  "in the place of a directory, and a directory in the place of one": {
    prepare: (source, world) => addSubmodule(world, source, "lib"),
    work(w) {
      w.git("rm", "-qr", "left", "lib");
      write(w.path, { "lib/vendored": "v\n" });
      addSubmodule(w.world, w, "left");
      write(w.path, { "left/f": "in the submodule\n", untracked: "u\n" });
    },
    setAside: ["left/.git"],
  },
  "clean and pushed, moved, newly added, and deinitialised with commits": {
    prepare: (source, world) => ["clean", "old", "closed"].map((name) => addSubmodule(world, source, name)),
    work(w) {
      initialise(w);
      w.git("mv", "old", "moved");
      w.git("submodule", "add", "-q", join(w.world.directory, "remote-old"), "added");
      w.git("-C", "closed", "branch", "mine", folder(w.at("closed")).commit({ mine: "m\n" }));
      w.git("submodule", "deinit", "-f", "closed");
    },
    setAside: ["added/", "clean/", "moved/"],
    afterwards(w) {
      initialise(w);
      expect(w.git("-C", "closed", "show", "mine:mine")).toBe("m");
    },
  },
});

test("a .gitmodules that git cannot read is no obstacle", async () => {
  const world = makeWorld();
  addSubmodule(world, folder(world.repoRoot), "lib");
  const w = await checkOut(world);
  initialise(w);
  write(w.path, { "a.txt": "staged\n" });
  w.git("add", "a.txt");
  write(w.path, { ".gitmodules": "<<<<<<< broken\n", untracked: "u\n" });
  await removeAndPrune(w);
  await world.worktrees.restore({ id: w.id });
  expect([w.read(".gitmodules"), w.read("untracked")]).toEqual(["<<<<<<< broken\n", "u\n"]);
});
