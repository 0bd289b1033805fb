// Run by scripts/wine/run.sh at the root. The suites for ReFS need block cloning, which wine lacks, so this covers the rest.
import assert from "node:assert/strict";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as native from "../dist/index.js";

async function step(name, body) {
  await body();
  console.log(`ok: ${name}`);
}

const root = fs.mkdtempSync(join(tmpdir(), "native-clone-"));
const [source, clone] = [join(root, "source"), join(root, "clone")];
const folder = join(...Array(8).fill("a long folder name, ünïcödé 龍蝦 and more"));
const file = join(folder, "ファイル.txt");

await step("loads from prebuilds/", () => assert.deepEqual(native.addonStatus(), { available: true }));

await step("says why the volume cannot clone", async () => {
  assert.match((await native.probe(root)).reason, /ReFS/);
  await assert.rejects(native.probe(join(root, "missing")), { code: "ENOENT", errno: -4058 });
});

await step("walks long Unicode paths, keeping times and attributes", async () => {
  await native.createTree(source, "refs");
  fs.mkdirSync(join(source, folder), { recursive: true });
  fs.writeFileSync(join(source, file), "");
  fs.utimesSync(join(source, file), 1e9, 1e9);
  fs.chmodSync(join(source, file), 0o444);
  await native.cloneTree(source, clone, "refs");
  const { mtimeMs, mode } = fs.statSync(join(clone, file));
  assert.deepEqual([mtimeMs, mode & 0o222], [1e12, 0]);
  await assert.rejects(native.cloneTree(source, clone, "refs"), { code: "EEXIST" });
});

await step("refuses to copy data", async () => {
  fs.writeFileSync(join(source, folder, "data"), "12345");
  await assert.rejects(native.cloneTree(source, join(root, "copy"), "refs"), { code: "ENOTSUP" });
});

await step("measures", async () => {
  const { lastChangeMs, bytes, files } = await native.measureTree(source);
  assert.deepEqual([bytes, files], [5, 2]);
  assert.ok(Math.abs(Date.now() - lastChangeMs) < 60_000);
});

await step("seals", async () => {
  const seal = await native.sealTree(source);
  assert.equal(await native.checkSeal(source, seal), true);
  assert.equal(await native.checkSeal(source, seal.subarray(0, -1)), false);
  fs.writeFileSync(join(source, folder, "data"), "54321");
  assert.equal(await native.checkSeal(source, seal), false);
});

await step("names the process that has a file open", () => {
  // Wine cannot give the name of an open file with a long path.
  const descriptor = fs.openSync(join(source, "short"), "w");
  assert.deepEqual(native.findHolders(source), [process.pid]);
  assert.deepEqual(native.findHolders(clone), []);
  fs.closeSync(descriptor);
});

await step("describes a process", () => {
  const { name, startedAtMs, commandLine, environment } = native.describeProcess(process.pid);
  assert.equal(name, "node.exe");
  assert.ok(Math.abs(Date.now() - process.uptime() * 1000 - startedAtMs) < 60_000);
  assert.match(commandLine, /wine-check\.js\0$/);
  assert.ok(environment.split("\0").includes(`SystemRoot=${process.env.SystemRoot}`));
});

await step("deletes read-only files and long paths", async () => {
  await native.deleteTree(root);
  assert.equal(fs.existsSync(root), false);
  await native.deleteTree(root);
});
