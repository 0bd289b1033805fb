import fs from "node:fs";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { linuxTitle } from "../test/titles.ts";
import { makeTree, overwrite } from "../test/trees.ts";
import { linux, onEachVolume } from "../test/volumes.ts";
import { checkSeal, cloneTree, deleteTree, sealTree, watchSeal } from "./index.ts";

const FILES = { top: "top", "a/b/small": "small", "a/large": "x".repeat(20_000) };

onEachVolume(({ backend, at }) => {
  async function sealed(files = FILES) {
    const tree = await makeTree(at("tree"), backend, files);
    fs.mkdirSync(at("tree/empty"));
    fs.utimesSync(at("tree/top"), 1e9, 1e9);
    return { tree, seal: await sealTree(tree) };
  }

  const changes = {
    "an overwrite in a small file": () => overwrite(at("tree/a/b/small"), "S"),
    "an overwrite in a large file": () => overwrite(at("tree/a/large"), "y", 10_000),
    "an overwrite with the mtime put back": () => {
      overwrite(at("tree/top"), "T");
      fs.utimesSync(at("tree/top"), 1e9, 1e9);
    },
    "an append": () => fs.appendFileSync(at("tree/top"), "more"),
    "a chmod": () => fs.chmodSync(at("tree/a/large"), 0o400),
    "a chmod of the root": () => fs.chmodSync(at("tree"), 0o500),
    "a new file at the top": () => fs.writeFileSync(at("tree/new"), ""),
    "a new file in an empty directory": () => fs.writeFileSync(at("tree/empty/new"), ""),
    "a removal": () => fs.rmSync(at("tree/a/b/small")),
    "a rename": () => fs.renameSync(at("tree/a/b"), at("tree/a/c")),
    "the tree's deletion": () => deleteTree(at("tree")),
    "the tree's replacement": async () => {
      await deleteTree(at("tree"));
      await sealed();
    },
  };

  async function watched() {
    const { tree } = await sealed();
    // Moves the access times now, which on Btrfs would otherwise break the seal.
    fs.readdirSync(tree, { recursive: true });
    const seal = await sealTree(tree);
    const watch = await watchSeal(tree, seal);
    onTestFinished(() => watch?.close());
    return { tree, seal, watch };
  }
  const onLinux = test.runIf(linux);

  onLinux.for(Object.keys(changes))(linuxTitle("a watch hears of %s at once"), async (change) => {
    const { tree, seal, watch } = await watched();
    expect(watch?.isQuiet(tree)).toBe(true);
    await changes[change]();
    expect([watch?.isQuiet(tree), await watchSeal(tree, seal)]).toEqual([false, null]);
  });

  onLinux(linuxTitle("a watch vouches for nothing once a file was opened, or it is closed"), async () => {
    const { tree, seal, watch } = await watched();
    const closed = await watchSeal(tree, seal);
    await closed?.close();
    fs.closeSync(fs.openSync(at("tree/a/large"), "r+"));
    expect([watch?.isQuiet(tree), closed?.isQuiet(tree)]).toEqual([false, false]);
  });

  test.for(Object.keys(changes))("%s right after sealing breaks the seal", async (change) => {
    const { tree, seal } = await sealed();
    expect(await checkSeal(tree, seal)).toBe(true);
    await changes[change]();
    expect(await checkSeal(tree, seal)).toBe(false);
  });

  test("covers every entry of a large directory", async () => {
    const { tree } = await sealed({
      ...FILES,
      ...Object.fromEntries([...Array(600).keys()].map((n) => [n, "x"])),
    });
    for (const name of ["0", "255", "256", "599"]) {
      const seal = await sealTree(tree);
      expect(await checkSeal(tree, seal)).toBe(true);
      overwrite(at("tree", name), "y");
      expect(await checkSeal(tree, seal)).toBe(false);
    }
  });

  test("holds through lstat, cloning, and renaming the tree or its parent", async () => {
    fs.mkdirSync(at("parent"));
    const tree = await makeTree(at("parent/tree"), backend, FILES);
    const seal = await sealTree(tree);
    for (const path of Object.keys(FILES)) fs.lstatSync(at("parent/tree", path));
    if (backend) {
      await cloneTree(tree, at("clone"), backend);
      overwrite(at("clone/top"), "T");
      expect(await checkSeal(at("clone"), seal)).toBe(false);
    }
    fs.renameSync(at("parent"), at("moved"));
    expect(await checkSeal(at("moved/tree"), seal)).toBe(true);
    fs.renameSync(at("moved/tree"), at("renamed"));
    expect(await checkSeal(at("renamed"), seal)).toBe(true);
  });

  if (backend) {
    test("right after a clone, sees an overwrite that was still in memory", async () => {
      const { tree, seal } = await sealed();
      await cloneTree(tree, at("good"), backend);
      expect(await checkSeal(tree, seal, { justCloned: true })).toBe(true);
      overwrite(at("tree/a/large"), "y");
      await cloneTree(tree, at("bad"), backend);
      expect(await checkSeal(tree, seal, { justCloned: true })).toBe(false);
    });
  }

  test("an empty tree can be sealed, and a missing one cannot", async () => {
    const tree = await makeTree(at("tree"), backend);
    expect(await checkSeal(tree, await sealTree(tree))).toBe(true);
    await expect(sealTree(at("missing"))).rejects.toMatchObject({ code: "ENOENT" });
  });

  test("a damaged seal never passes", async () => {
    const { tree, seal } = await sealed();
    const position = fc.nat(seal.length - 1);
    const damaged = fc.oneof(
      position.map((length) => seal.subarray(0, length)),
      position.map((flipped) =>
        Buffer.from(seal.map((byte, index) => (index === flipped ? byte ^ 1 : byte))),
      ),
      fc.uint8Array({ minLength: 1 }).map((extra) => Buffer.concat([seal, extra])),
    );
    const property = fc.asyncProperty(
      damaged,
      async (bytes) => !(await checkSeal(tree, bytes, { justCloned: true })),
    );
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
