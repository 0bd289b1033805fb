import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { bytePath, makeTree, nextTick, overwrite } from "../test/trees.ts";
import { linux, onEachVolume, posix } from "../test/volumes.ts";
import { deleteTree, findWritten } from "./index.ts";

/** Runs a shell script on `path` until the test ends or `stop` is called. The script prints a line when ready. */
async function startScript(script: string, path: string) {
  const child = spawn("sh", ["-c", script, "sh", path], { stdio: ["pipe", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const stop = async () => {
    child.kill();
    await exited;
  };
  onTestFinished(stop);
  await once(child.stdout, "data");
  return stop;
}

async function writtenNames(path, since, skip = []) {
  const found = await findWritten(path, since, { skip: skip.map((name) => Buffer.from(name, "latin1")) });
  return found.map((name) => name.toString("latin1"));
}

function namesIn(path: string) {
  return fs
    .readdirSync(path, { recursive: true, encoding: "utf8" })
    .map((name) => name.replaceAll("\\", "/"))
    .sort();
}

onEachVolume(({ backend, asRoot, at }) => {
  test("finds and keeps what was written since, and deletes the rest", async () => {
    const tree = await makeTree(at("tree"), backend, {
      old: "",
      "a/b/edited": "x",
      "a/old": "",
      "c/d/old": "",
    });
    const since = await nextTick(at("clock"));
    overwrite(at("tree/a/b/edited"), "y");
    fs.writeFileSync(at("tree/backdated"), "");
    fs.utimesSync(at("tree/backdated"), 1e9, 1e9);
    fs.symlinkSync("nowhere", at("tree/link"), "file");
    fs.mkdirSync(at("tree/empty"));
    if (posix) execFileSync("mkfifo", [at("tree/pipe")]);

    expect(await writtenNames(tree, since)).toEqual(["a/b/edited", "backdated", "link"]);
    await deleteTree(tree, { keepWrittenSince: since });
    expect(namesIn(tree)).toEqual(["a", "a/b", "a/b/edited", "backdated", "link"]);

    await deleteTree(tree, { keepWrittenSince: await nextTick(at("clock")) });
    expect(fs.existsSync(tree)).toBe(false);
    expect(await findWritten(tree, 0)).toEqual([]);
  });

  test("keeps a single file whose ctime is exactly the time given", async () => {
    for (let round = 0; round < 200; round++) {
      fs.writeFileSync(at("file"), "x");
      const { ctimeMs } = fs.statSync(at("file"));
      await deleteTree(at("file"), { keepWrittenSince: ctimeMs });
      expect(fs.existsSync(at("file"))).toBe(true);
      await deleteTree(at("file"), { keepWrittenSince: ctimeMs + 0.001 });
      expect(fs.existsSync(at("file"))).toBe(false);
    }
  });

  test("deleting one name of a file does not make its other names look written", async () => {
    const tree = await makeTree(at("tree"), null, { "a/file": "x", "b/other": "" });
    for (const path of ["tree/a/second", "tree/b/third", "outside"]) fs.linkSync(at("tree/a/file"), at(path));
    await deleteTree(tree, { keepWrittenSince: await nextTick(at("clock")) });
    expect(fs.existsSync(tree)).toBe(false);
  });

  test("skips files and directories at any depth, and does not follow links", async () => {
    const tree = await makeTree(at("tree"), backend, {
      a: "",
      "b/a": "",
      "b/c/d": "",
      "b/cd": "",
      "b/e": "",
      "f/g": "",
    });
    fs.symlinkSync(tree, at("tree/loop"), "junction");
    const others = Array.from({ length: 100_000 }, (_, n) => `other/${n}`);
    expect(await writtenNames(tree, 0, [...others, "a", "b/c", "b/e", "f/"])).toEqual([
      "b/a",
      "b/cd",
      "loop",
    ]);
  });

  test("finds what stays while a deletion is running", async () => {
    const files = Array.from({ length: 500 }, (_, n) => [`${n % 50}/${n}`, ""]);
    const tree = await makeTree(at("tree"), backend, Object.fromEntries(files));
    const since = await nextTick(at("clock"));
    fs.writeFileSync(at("tree/7/new"), "");
    const [, found] = await Promise.all([
      deleteTree(tree, { keepWrittenSince: since }),
      writtenNames(tree, since),
    ]);
    expect(found).toEqual(["7/new"]);
    expect(namesIn(tree)).toEqual(["7", "7/new"]);
  });

  test("refuses a time that is no number, and deletes nothing", async () => {
    const tree = await makeTree(at("tree"), backend, { file: "" });
    for (const time of [Number.NaN, null, "1"]) {
      const refusal = { code: "ERR_INVALID_ARG_VALUE" };
      await expect(deleteTree(tree, { keepWrittenSince: time })).rejects.toMatchObject(refusal);
      await expect(findWritten(tree, time)).rejects.toMatchObject(refusal);
    }
    expect(namesIn(tree)).toEqual(["file"]);
  });

  if (posix && !asRoot) {
    test("passes over a closed directory, and judges a closed file by its ctime", async () => {
      const tree = await makeTree(at("tree"), backend, { "closed/a": "", file: "" });
      for (const path of ["closed", "file"]) fs.chmodSync(at("tree", path), 0);
      expect(await writtenNames(tree, 0)).toEqual(["file"]);
      await deleteTree(tree, { keepWrittenSince: await nextTick(at("clock")) });
      expect(fs.existsSync(tree)).toBe(false);
    });
  }

  if (linux) {
    test("a file that another process has open for writing survives, and one open for reading does not", async () => {
      const tree = await makeTree(at("tree"), backend, { "a/log": "", "a/read": "", old: "" });
      const stop = await startScript('exec 3>>"$1/log" 4<"$1/read"; echo ready; read line', at("tree/a"));
      const since = await nextTick(at("clock"));
      expect(await writtenNames(tree, since)).toEqual(["a/log"]);
      await deleteTree(tree, { keepWrittenSince: since });
      expect(namesIn(tree)).toEqual(["a", "a/log"]);

      await stop();
      await deleteTree(tree, { keepWrittenSince: since });
      expect(fs.existsSync(tree)).toBe(false);
    });

    test("a writer that keeps breaking the lease does not end this process", async () => {
      const tree = await makeTree(at("tree"), backend, { file: "" });
      const stop = await startScript('echo ready; while :; do : >>"$1"; done', at("tree/file"));
      for (let round = 0; round < 1000; round++) await findWritten(tree, Number.POSITIVE_INFINITY);
      await stop();
      expect(await findWritten(tree, Number.POSITIVE_INFINITY)).toEqual([]);
    });

    test("names need not be UTF-8", async () => {
      const tree = bytePath(at(), Buffer.from([0xff]));
      fs.mkdirSync(tree);
      for (const byte of [0xfd, 0xfe]) fs.writeFileSync(bytePath(tree, Buffer.from([byte])), "");
      expect(await writtenNames(tree, 0, ["\xfd"])).toEqual(["\xfe"]);
    });
  }
});
