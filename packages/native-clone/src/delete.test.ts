import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import { getPriority } from "node:os";
import { expect, test } from "vitest";
import { bury, bytePath, makeTree } from "../test/trees.ts";
import { linux, onEachVolume, posix } from "../test/volumes.ts";
import { deleteTree } from "./index.ts";

onEachVolume(({ backend, asRoot, at }) => {
  async function expectDeleted(path) {
    await deleteTree(path);
    expect(fs.lstatSync(path, { throwIfNoEntry: false })).toBeUndefined();
  }

  test("takes a missing path, a file and an empty tree, and leaves the caller's priority alone", async () => {
    const priority = getPriority();
    fs.writeFileSync(at("file"), "");
    await makeTree(at("empty"), backend);
    for (const name of ["missing", "missing/below", "file", "empty"]) await expectDeleted(at(name));
    expect(getPriority()).toBe(priority);
  });

  test("does not follow links", async () => {
    const kept = await makeTree(at("kept"), backend, { file: "kept" });
    const tree = await makeTree(at("tree"), backend);
    fs.symlinkSync(kept, at("tree/link"), "junction");
    fs.symlinkSync(kept, at("link"), "junction");
    await expectDeleted(tree);
    await deleteTree(at("link/"));
    expect(fs.readdirSync(at())).toEqual(["kept"]);
    expect(fs.readFileSync(at("kept/file"), "utf8")).toBe("kept");
  });

  test("copes with locked directories and byte names", async () => {
    const tree = await makeTree(at("tree"), backend, { "a/b/file": "", "c/file": "" });
    if (linux) fs.writeFileSync(bytePath(tree, Buffer.from([0xff])), "");
    const modes = { "a/b/file": 0, "a/b": 0, a: 0o500, c: 0o300, ".": 0 };
    for (const [path, mode] of Object.entries(modes)) fs.chmodSync(at("tree", path), mode);
    await expectDeleted(tree);
  });

  test("copes with a tree deeper than any path", async () => {
    const tree = await makeTree(at("tree"), null, { file: "" });
    bury(tree, posix ? 3000 : 300);
    await expectDeleted(tree);
  });

  test("takes trees made inside trees", async () => {
    const tree = await makeTree(at("tree"), backend, { "a/file": "" });
    await makeTree(at("tree/a/inner"), backend, { "b/file": "" });
    await makeTree(at("tree/a/inner/b/innermost"), backend, { file: "" });
    await expectDeleted(tree);
  });

  test("two deletions of one tree both succeed", async () => {
    const files = Array.from({ length: 500 }, (_, n) => [`${n % 50}/${n % 3}/${n}`, ""]);
    const tree = await makeTree(at("tree"), backend, Object.fromEntries(files));
    await Promise.all([expectDeleted(tree), expectDeleted(tree)]);
  });

  if (linux && asRoot) {
    test.for(backend === "btrfs" ? ["directory", "subvolume"] : ["directory"])(
      "stays out of a bind mount of the same volume, in a %s",
      async (kind, { skip }) => {
        const kept = await makeTree(at("kept"), null, { file: "kept" });
        const tree = await makeTree(at("tree"), kind === "subvolume" ? backend : null, {
          before: "",
          "mount/hidden": "",
          after: "",
        });
        const mounted = spawnSync("mount", ["--bind", kept, at("tree/mount")]);
        skip(mounted.status !== 0, "it makes bind mounts, which this system does not allow");
        const failure = await deleteTree(tree).catch((error) => error);
        if (fs.existsSync(at("tree/mount/file"))) execFileSync("umount", [at("tree/mount")]);

        expect(fs.readFileSync(at("kept/file"), "utf8")).toBe("kept");
        if (kind === "subvolume") {
          // The kernel detaches what is mounted in a subvolume that it destroys.
          expect(fs.existsSync(tree)).toBe(false);
        } else {
          expect(failure).toMatchObject({ code: "EBUSY", path: at("tree/mount") });
          expect(fs.readdirSync(tree)).toEqual(["mount"]);
        }
      },
    );
  }
});
