import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { getPriority, tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { posixTitle } from "../test/titles.ts";
import { bury, bytePath, describeTree, makeTree, nextTick, overwrite } from "../test/trees.ts";
import { linux, onEachVolume, posix } from "../test/volumes.ts";
import { canCopyTree, copyTree, deleteTree, findWritten, flushTree, measureTree } from "./index.ts";

const MIB = 2 ** 20;

test("trees can be copied everywhere but on Windows", () => {
  expect(canCopyTree()).toBe(posix);
});

onEachVolume(({ backend, at }) => {
  test("flushes a tree that exists", async () => {
    await flushTree(Buffer.from(await makeTree(at("tree"), backend, { file: "x" })));
    await expect(flushTree(at("missing"))).rejects.toMatchObject({ code: "ENOENT" });
  });

  const inode = (path: string) => fs.lstatSync(at(path)).ino;

  describe.runIf(posix)(posixTitle("copyTree"), () => {
    test.for([false, true])("keeps modes, links, names and mtimes (background: %s)", async (background) => {
      const priority = getPriority();
      const files = { run: "#!", empty: "", "closed/deep/file": randomBytes(MIB + 1) };
      const source = await makeTree(at("source"), backend, files);
      fs.symlinkSync("nowhere", at("source/dangling"));
      fs.symlinkSync(at(), at("source/outside"));
      if (linux) fs.writeFileSync(bytePath(source, Buffer.from([0xff, 0x0a])), "");
      const modes = { run: 0o4755, empty: 0o666, "closed/deep/file": 0o444, closed: 0o555, ".": 0o750 };
      for (const [path, mode] of Object.entries(modes)) fs.chmodSync(join(source, path), mode);
      const since = await nextTick(at("clock"));

      expect(await copyTree(source, at("copy"), { background })).toEqual({ copiedBytes: MIB + 3 });
      expect(describeTree(at("copy"))).toEqual(describeTree(source));
      const mtime = (...parts) => fs.statSync(at(...parts), { bigint: true }).mtimeNs;
      for (const path of [".", "closed", "closed/deep"])
        expect(mtime("copy", path)).toBe(mtime("source", path));
      expect(await findWritten(source, since)).toEqual([]);
      expect(getPriority()).toBe(priority);
    });

    test("copies to another volume and back, and out of a tree inside the tree", async () => {
      const other = fs.mkdtempSync(join(tmpdir(), "native-clone-"));
      onTestFinished(() => deleteTree(other));
      const source = await makeTree(at("source"), backend, { file: randomBytes(MIB + 1) });
      await makeTree(at("source/inner"), backend, { file: "inner" });
      const away = bytePath(other, Buffer.from(linux ? [0xff] : "away"));
      await copyTree(source, away);
      await copyTree(away, at("back"), { linkTo: away });
      expect(describeTree(at("back"))).toEqual(describeTree(source));
    });

    test("leaves out a pipe, and keeps holes", async () => {
      const source = await makeTree(at("source"), backend, { sparse: "" });
      for (const position of [MIB, 20 * MIB - 2]) overwrite(at("source/sparse"), "data", position);
      fs.truncateSync(at("source/sparse"), 32 * MIB);
      const expected = describeTree(source);
      execFileSync("mkfifo", [at("source/pipe")]);
      await copyTree(source, at("copy"));
      expect(describeTree(at("copy"))).toEqual(expected);
      if (linux) expect(fs.statSync(at("copy/sparse")).blocks * 512).toBeLessThan(MIB);
    });

    test("reaches the bottom of a deep tree", async () => {
      bury(await makeTree(at("source"), null, { file: "123" }), 1000);
      await copyTree(at("source"), at("copy"));
      expect(await measureTree(at("copy"))).toMatchObject({ bytes: 3, files: 1 });
    });

    test("links only to a file with the same mode, mtime and bytes", async () => {
      const big = randomBytes(MIB);
      const files = { "a/same": big, close: "1", bytes: big, mode: "22", mtime: "4444", size: "1" };
      const source = await makeTree(at("source"), backend, { ...files, added: "88888888" });
      const linkTo = await makeTree(at("earlier"), null, { ...files, size: "12" });
      overwrite(at("earlier/bytes"), "other bytes", MIB - 11);
      fs.chmodSync(at("earlier/mode"), 0o700);
      for (const path of Object.keys(files)) {
        fs.utimesSync(at("source", path), 1e9, 1e9);
        fs.utimesSync(at("earlier", path), 1e9, 1e9 + ({ close: 0.0009, mtime: -0.002 }[path] ?? 0));
      }

      expect(await copyTree(source, at("copy"), { linkTo })).toEqual({ copiedBytes: MIB + 15 });
      const linked = Object.keys(files).filter((path) => inode(`copy/${path}`) === inode(`earlier/${path}`));
      expect(linked).toEqual(["a/same", "close"]);
      expect(fs.readFileSync(at("copy/bytes")).equals(big)).toBe(true);
    });

    test("does not link through a symbolic link, to a missing tree, or to the source itself", async () => {
      const source = await makeTree(at("source"), null, { "a/file": "1", file: "22" });
      await copyTree(source, at("equal"));
      await makeTree(at("links"), null);
      for (const name of ["a", "file"]) fs.symlinkSync(at("equal", name), at("links", name));
      fs.symlinkSync(at("equal"), at("link"));
      for (const name of ["links", "link", "missing", "source"]) {
        expect(await copyTree(source, at(`copy-${name}`), { linkTo: at(name) })).toEqual({ copiedBytes: 3 });
      }
    });

    test("is complete although the tree it links to is being deleted", async () => {
      const files = Array.from({ length: 500 }, (_, n) => [`${n % 50}/${n}`, `${n}`]);
      const source = await makeTree(at("source"), backend, Object.fromEntries(files));
      await copyTree(source, at("earlier"));
      await Promise.all([copyTree(source, at("copy"), { linkTo: at("earlier") }), deleteTree(at("earlier"))]);
      expect(describeTree(at("copy"))).toEqual(describeTree(source));
    });

    test("refuses a missing source, and a destination that exists or is inside the source", async () => {
      const source = await makeTree(at("source"), backend, { file: "x" });
      await expect(copyTree(at("missing"), at("copy"))).rejects.toMatchObject({ code: "ENOENT" });
      fs.mkdirSync(at("copy"));
      await expect(copyTree(source, at("copy"))).rejects.toMatchObject({ code: "EEXIST" });
      await expect(copyTree(source, at("source/copy"))).rejects.toThrow(/inside the source/);
    });
  });
});
