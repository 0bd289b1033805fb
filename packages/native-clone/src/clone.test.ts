import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { bytePath, describeTree, makeTree, overwrite } from "../test/trees.ts";
import { linux, onEachBackend, onPlainVolume, posix } from "../test/volumes.ts";
import { cloneTree, createTree, deleteTree, probe } from "./index.ts";

const GIB = 2 ** 30;

onEachBackend(({ backend, at }) => {
  async function expectFaithfulClone(source, destination = at("clone")) {
    await cloneTree(source, destination, backend);
    expect(describeTree(destination)).toEqual(describeTree(source));
  }

  test("a background clone is the same clone", async () => {
    const source = await makeTree(at("source"), backend, { "a/b/file": "x", "c/file": "y" });
    await cloneTree(source, at("clone"), backend, { background: true });
    expect(describeTree(at("clone"))).toEqual(describeTree(source));
  });

  test("probe finds the back end and leaves nothing", async () => {
    expect(await probe(at())).toEqual({ backend });
    expect(fs.readdirSync(at())).toEqual([]);
  });

  test.for([0o022, 0o002, 0o077])(
    "createTree gives the mode that mkdir does under umask %i",
    async (mask) => {
      const before = process.umask(mask);
      onTestFinished(() => void process.umask(before));
      fs.mkdirSync(at("plain"));
      await createTree(at("tree"), backend);
      expect(describeTree(at("tree"))).toEqual(describeTree(at("plain")));
    },
  );

  test("keeps modes, links, mtimes and awkward names", async () => {
    const long = join(...Array(8).fill("a long folder name, ünïcödé 龍蝦 and more"), "-file");
    const source = await makeTree(at("source"), backend, {
      run: "#!",
      shared: "",
      "closed/file": "x",
      [long]: "y",
    });
    fs.mkdirSync(at("source/empty"));
    fs.symlinkSync("nowhere", at("source/dangling"), "file");
    fs.symlinkSync(at(), at("source/outside"), "junction");
    if (linux) fs.writeFileSync(bytePath(source, Buffer.from([0xff, 0x0a, 0xfe])), "bytes");
    fs.utimesSync(at("source/run"), 1e9, 1e9 + 0.25);
    const modes = { run: 0o755, shared: 0o666, "closed/file": 0o444, closed: 0o555, ".": 0o750 };
    for (const [path, mode] of Object.entries(modes)) fs.chmodSync(join(source, path), mode);
    await expectFaithfulClone(source);
  });

  test("clones random trees with sizes around cluster boundaries", async () => {
    const path = fc.array(fc.constantFrom("a", "b", "c"), { maxLength: 4 });
    const size = fc.tuple(fc.constantFrom(1, 4096, 65536, 131072), fc.integer({ min: -1, max: 1 }));
    const property = fc.asyncProperty(fc.array(fc.tuple(path, size), { maxLength: 30 }), async (specs) => {
      const files = specs.map(([folders, [base, extra]], n) => [
        join(...folders, `${n}`),
        randomBytes(base + extra),
      ]);
      const run = fs.mkdtempSync(at("run-"));
      const source = await makeTree(join(run, "source"), backend, Object.fromEntries(files));
      await expectFaithfulClone(source, join(run, "clone"));
    });
    await fc.assert(property, { seed: 1, numRuns: 15 });
  });

  test("clones a sparse file of over 4 GiB, range by range", async () => {
    const source = await makeTree(at("source"), backend, { big: "" });
    if (!posix) execFileSync("fsutil", ["sparse", "setflag", at("source/big")]);
    const marks = [0, GIB - 4, 2 * GIB - 4, 4 * GIB - 4, 5 * GIB + 1001];
    for (const position of marks) overwrite(at("source/big"), "straddle", position);
    await cloneTree(source, at("clone"), backend);

    const file = await fs.promises.open(at("clone/big"));
    onTestFinished(() => file.close());
    expect((await file.stat()).size).toBe(marks.at(-1) + 8);
    for (const position of marks) {
      expect((await file.read(Buffer.alloc(8), 0, 8, position)).buffer.toString()).toBe("straddle");
    }
    await file.close();
  });

  test("clones share their blocks, but not their edits", async () => {
    const content = randomBytes(GIB / 32);
    const source = await makeTree(at("source"), backend, { file: content });
    const free = () => fs.statfsSync(at()).bavail * fs.statfsSync(at()).bsize;
    const before = free();
    await Promise.all(Array.from({ length: 128 }, (_, n) => cloneTree(source, at(`clone-${n}`), backend)));
    // Copies would take 4 GiB. The margin is for other suites on this volume.
    expect(before - free()).toBeLessThan(2 * GIB);

    overwrite(at("clone-0/file"), "edited");
    expect(fs.readFileSync(at("source/file")).equals(content)).toBe(true);
    overwrite(at("source/file"), "edited");
    expect(fs.readFileSync(at("clone-1/file")).equals(content)).toBe(true);
  });

  test("refuses a destination that exists, with an error like node:fs's", async () => {
    const source = await makeTree(at("source"), backend, { file: "x" });
    const { errno } = await fs.promises.mkdir(source).catch((error) => error);
    fs.mkdirSync(at("taken"));
    const expected = {
      code: "EEXIST",
      errno,
      syscall: expect.any(String),
      path: expect.stringContaining(at("taken")),
    };
    await expect(cloneTree(source, at("taken"), backend)).rejects.toMatchObject(expected);
    await expect(createTree(at("taken"), backend)).rejects.toMatchObject(expected);
    expect(fs.readdirSync(at("taken"))).toEqual([]);
  });

  test("refuses a source that is missing or is a link, and a name that is too long", async () => {
    fs.symlinkSync(await makeTree(at("source"), backend), at("link"), "junction");
    await expect(cloneTree(at("missing"), at("clone"), backend)).rejects.toMatchObject({ code: "ENOENT" });
    await expect(cloneTree(at("link"), at("clone"), backend)).rejects.toMatchObject({ code: "ENOTDIR" });
    await expect(cloneTree(at("source"), at("x".repeat(5000)), backend)).rejects.toThrow(
      /ENAMETOOLONG|EINVAL/,
    );
    expect(fs.readdirSync(at()).sort()).toEqual(["link", "source"]);
  });

  test("fails rather than copy to another volume", async ({ skip }) => {
    const other = fs.mkdtempSync(join(tmpdir(), "native-clone-"));
    onTestFinished(() => deleteTree(other));
    skip(fs.statSync(other).dev === fs.statSync(at()).dev, "the temporary directory is on this volume");
    const source = await makeTree(at("source"), backend, { file: "x" });
    await expect(cloneTree(source, join(other, "clone"), backend)).rejects.toThrow(/EXDEV|ENOTTY|ENOTSUP/);
    expect(fs.existsSync(join(other, "clone/file"))).toBe(false);
  });

  if (backend === "btrfs") {
    test("refuses a source that is not a subvolume", async () => {
      await expect(cloneTree(at(), at("clone"), backend)).rejects.toThrow(/not a Btrfs subvolume/);
    });
  }

  if (backend === "reflink") {
    test("refuses a special file, and a destination inside the source", async () => {
      const source = await makeTree(at("source"), backend);
      await expect(cloneTree(source, at("source/clone"), backend)).rejects.toThrow(/inside the source/);
      execFileSync("mkfifo", [at("source/pipe")]);
      await expect(cloneTree(source, at("clone"), backend)).rejects.toThrow(/special file.*pipe/);
    });
  }

  if (backend === "apfs") {
    test("refuses a destination with an inheritable ACL, and no other", async () => {
      const source = await makeTree(at("source"), backend);
      execFileSync("chmod", ["+a", "everyone allow list", at()]);
      expect(await probe(at())).toEqual({ backend });
      execFileSync("chmod", ["+a", "everyone allow read,file_inherit", at()]);
      expect(await probe(at())).toEqual({ backend: null, reason: expect.stringMatching(/ACL/) });
      await expect(cloneTree(source, at("clone"), backend)).rejects.toMatchObject({ code: "ENOTSUP" });
    });
  }
});

onPlainVolume(({ at }) => {
  test("a volume that cannot clone says why, and is never given a copy", async ({ skip }) => {
    const found = await probe(at());
    skip(found.backend !== null, "the temporary directory can clone");
    expect(found.reason).toMatch(/volume/);
    const backend = { linux: "reflink", darwin: "apfs", win32: "refs" }[process.platform];
    const source = await makeTree(at("source"), backend, { file: "x" });
    await expect(cloneTree(source, at("clone"), backend)).rejects.toMatchObject({ code: "ENOTSUP" });
  });

  test("bad arguments are refused", async () => {
    const foreign = linux ? "apfs" : "btrfs";
    await expect(createTree(at("tree"), foreign)).rejects.toThrow(`no "${foreign}" back end`);
    await expect(probe("")).rejects.toMatchObject({ code: "ERR_INVALID_ARG_VALUE" });
    await expect(deleteTree(`${at()}\0/other`)).rejects.toMatchObject({ code: "ERR_INVALID_ARG_VALUE" });
    await expect(probe(at("missing"))).rejects.toMatchObject({ code: "ENOENT" });
    expect(fs.readdirSync(at())).toEqual([]);
  });
});
