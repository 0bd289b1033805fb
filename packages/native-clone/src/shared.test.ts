import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { expect, test } from "vitest";
import { makeTree } from "../test/trees.ts";
import { linux, onEachBackend, onEachVolume } from "../test/volumes.ts";
import { cloneTree, flushTree, measureTogether } from "./index.ts";

const BLOCK = 4096;

async function holdingsOf(...paths: string[]) {
  const { holdings } = await measureTogether(paths);
  return Object.fromEntries(holdings.map(({ trees, bytes }) => [trees.join("+"), bytes]));
}

onEachVolume(({ at }) => {
  test("a file with several names counts once, and a copy or a missing tree shares nothing", async () => {
    const one = await makeTree(at("one"), null, { linked: "x".repeat(5000), copied: "123" });
    const two = await makeTree(at("two"), null, { copied: "1234" });
    for (const name of ["one/again", "two/linked"]) fs.linkSync(at("one/linked"), at(name));
    expect(await holdingsOf(one, two, at("gone"))).toEqual({ 0: 3, 1: 4, 2: 0, "0+1": 5000 });
    expect((await measureTogether([one, two])).trees).toMatchObject([{ bytes: 10_003 }, { bytes: 5004 }]);
  });
});

onEachBackend(({ backend, at }) => {
  test("clones share what has not been written since, where the filesystem reveals it", async () => {
    const one = await makeTree(at("one"), backend, { small: "12345" });
    const size = 300 * BLOCK + 7;
    fs.writeFileSync(at("one/large"), randomBytes(size));
    for (const name of ["two", "three"]) await cloneTree(one, at(name), backend);
    // This splits the file into more extents than one call reports.
    const file = fs.openSync(at("three/large"), "r+");
    for (let block = 0; block < 200; block += 2)
      fs.writeSync(file, randomBytes(BLOCK), 0, BLOCK, block * BLOCK);
    fs.closeSync(file);
    await flushTree(at("three"));

    const paths = [one, at("two"), at("three")];
    expect((await measureTogether(paths)).mayMissClones).toBe(!linux);
    const written = 100 * BLOCK;
    expect(await holdingsOf(...paths)).toEqual(
      linux
        ? { 0: 0, 1: 0, 2: written, "0+1": written, "0+1+2": size + 5 - written }
        : { 0: size + 5, 1: size + 5, 2: size + 5 },
    );
  });
});
