import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { expect, test } from "vitest";
import { bury, bytePath, makeTree, nextTick } from "../test/trees.ts";
import { linux, onEachVolume, posix } from "../test/volumes.ts";
import { deleteTree, measureTree } from "./index.ts";

onEachVolume(({ backend, asRoot, at }) => {
  test("adds up files, counts links without following them, and skips only at the top", async () => {
    const tree = await makeTree(at("tree"), backend, { a: "1", ".git/b": "22", "sub/.git": "4444" });
    fs.symlinkSync(tree, at("tree/loop"), "junction");
    expect(await measureTree(tree)).toMatchObject({ bytes: 7, files: 4 });
    expect(await measureTree(tree, { skip: [".git", "a"] })).toMatchObject({ bytes: 4, files: 2 });
    await expect(measureTree(at("tree/loop"))).rejects.toMatchObject({ code: "ENOTDIR" });
  });

  test("the last change is the latest of any entry, be it a file, a link, a directory or the root", async () => {
    const tree = await makeTree(at("tree"), null, { "a/file": "", "skipped/file": "" });
    fs.symlinkSync(at(), at("tree/a/link"), "junction");
    for (const path of ["a/file", "a/link", "a", "."]) {
      const future = (await nextTick(at("clock"))) / 1000 + 3600;
      fs.lutimesSync(at("tree", path), future, future);
      expect((await measureTree(tree)).lastChangeMs).toBe(fs.lstatSync(at("tree", path)).ctimeMs);
    }

    await nextTick(at("clock"));
    fs.linkSync(at("tree/skipped/file"), at("another name"));
    fs.utimesSync(at("tree/a/file"), new Date(-1000), new Date(-1000));
    expect((await measureTree(tree)).lastChangeMs).toBe(fs.statSync(tree).ctimeMs);
    fs.writeFileSync(at("tree/skipped/file"), "new");
    expect((await measureTree(tree, { skip: ["skipped"] })).lastChangeMs).toBe(fs.statSync(tree).ctimeMs);
  });

  test("takes a path as bytes, if it is absolute", async () => {
    const tree = bytePath(at(), linux ? Buffer.from([0xff]) : Buffer.from("龍"));
    fs.mkdirSync(tree);
    fs.writeFileSync(bytePath(tree, Buffer.from("file")), "123");
    expect(await measureTree(tree)).toMatchObject({ bytes: 3, files: 1 });
    for (const bad of ["", "relative", `${at()}\0`]) {
      await expect(measureTree(Buffer.from(bad))).rejects.toMatchObject({ code: "ERR_INVALID_ARG_VALUE" });
    }
    await deleteTree(bytePath(tree, Buffer.alloc(0)));
    expect(fs.readdirSync(at())).toEqual([]);
  });

  test("reaches the bottom of a deep tree", async () => {
    const tree = await makeTree(at("tree"), null, { file: "123" });
    bury(tree, posix ? 1000 : 300);
    expect(await measureTree(tree)).toMatchObject({ bytes: 3, files: 1 });
  });

  test("leaves out what vanishes", async () => {
    const files = Array.from({ length: 500 }, (_, n) => [`${n % 50}/${n}`, "1"]);
    const tree = await makeTree(at("tree"), null, Object.fromEntries(files));
    const [, during] = await Promise.all([deleteTree(tree), measureTree(tree)]);
    expect(during.bytes).toBe(during.files);
    expect(await measureTree(tree)).toEqual({ bytes: 0, files: 0, lastChangeMs: 0, isCopyable: true });
  });

  if (posix) {
    test("says when a copy would lose a pipe or an owner", async () => {
      const tree = await makeTree(at("tree"), backend, { "a/file": "", "b/file": "" });
      expect((await measureTree(tree)).isCopyable).toBe(true);
      execFileSync("mkfifo", [at("tree/a/pipe")]);
      expect((await measureTree(tree)).isCopyable).toBe(false);
      if (asRoot) fs.chownSync(at("tree/b/file"), 1, 1);
      expect((await measureTree(at("tree/b"))).isCopyable).toBe(!asRoot);
    });
  }

  if (posix && !asRoot) {
    test("leaves out what cannot be read", async () => {
      const tree = await makeTree(at("tree"), backend, { open: "1", "closed/a": "22", "listed/b": "4444" });
      fs.chmodSync(at("tree/closed"), 0);
      fs.chmodSync(at("tree/listed"), 0o400);
      expect(await measureTree(tree)).toMatchObject({ bytes: 1, files: 1 });
    });
  }
});
