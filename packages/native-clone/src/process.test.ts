// These start other processes on the built package, as it is installed.
import { execFile } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { linuxTitle, posixTitle } from "../test/titles.ts";
import { makeTree } from "../test/trees.ts";
import { linux, posix } from "../test/volumes.ts";
import { deleteTree } from "./index.ts";

const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
const scratch = fs.mkdtempSync(join(tmpdir(), "native-clone-"));
afterAll(() => deleteTree(scratch));

const node = (args, env = process.env) => promisify(execFile)(process.execPath, args, { env, cwd: scratch });

async function evaluate(root, code, env?) {
  const entry = JSON.stringify(pathToFileURL(join(root, "dist/index.js")));
  const script = `const entry = ${entry}; import(entry).then(async (native) => { ${code} })`;
  return (await node(["-e", script], env)).stdout;
}

describe("jobs", () => {
  beforeAll(async () => {
    const files = Array.from({ length: 1000 }, (_, n) => [`${n % 100}/${n}`, ""]);
    await makeTree(join(scratch, "tree"), null, Object.fromEntries(files));
  });

  test("a job keeps the process alive until it is done", async () => {
    expect(await evaluate(PACKAGE, `console.log((await native.measureTree("tree")).files)`)).toMatch("1000");
  });

  test.runIf(posix)(posixTitle("jobs run while libuv's pool is blocked"), async () => {
    const code = `
      child_process.execFileSync("mkfifo", ["pipe"]);
      const blocked = fs.promises.readFile("pipe");
      console.log((await native.measureTree("tree")).files);
      fs.writeFileSync("pipe", "");
      await blocked;`;
    expect(await evaluate(PACKAGE, code, { ...process.env, UV_THREADPOOL_SIZE: "1" })).toMatch("1000");
  });

  test("the process can exit in mid-job", async () => {
    const code = `
      await Promise.race(Array.from({ length: 50 }, () => native.measureTree("tree")));
      process.exit(7);`;
    await expect(evaluate(PACKAGE, code)).rejects.toMatchObject({ code: 7, stderr: "" });
  });

  test.runIf(linux)(linuxTitle("a worker can be terminated while its child runs"), async () => {
    const worker = `const { workerData, parentPort } = require("node:worker_threads");
      import(workerData).then(async (native) =>
        parentPort.postMessage((await native.spawnSession("sleep", ["100"], { env: {} })).pid))`;
    const code = `
      const worker = new worker_threads.Worker(${JSON.stringify(worker)}, { eval: true, workerData: entry });
      const [pid] = await events.once(worker, "message");
      await worker.terminate();
      console.log(process.kill(pid));`;
    expect(await evaluate(PACKAGE, code)).toMatch("true");
  });

  test.runIf(linux)(linuxTitle("a worker that ends as it starts a child leaves no pipe"), async () => {
    const worker = `const { workerData, parentPort } = require("node:worker_threads");
      import(workerData).then((native) => {
        native.spawnSession("cat", [], { env: {} });
        parentPort.postMessage("busy");
        for (;;);
      })`;
    const code = `
      for (let round = 0; round < 3; round++) {
        const worker = new worker_threads.Worker(${JSON.stringify(worker)}, { eval: true, workerData: entry });
        await events.once(worker, "message");
        await worker.terminate();
        console.log(fs.readdirSync("/proc/self/fd").length);
      }`;
    expect(new Set((await evaluate(PACKAGE, code)).trim().split("\n")).size).toBe(1);
  });

  test.runIf(linux).for(["0", "1", "2", "0, 1, 2"])(
    linuxTitle("a child has its three streams when the host has closed %s"),
    async (closed) => {
      const code = `
      const { text } = require("node:stream/consumers");
      const report = fs.openSync("report", "w");
      for (const descriptor of [${closed}]) fs.closeSync(descriptor);
      const child = await native.spawnSession("sh", ["-c", "cat; echo oops >&2"], { env: {} });
      child.stdin.end("input");
      const results = await Promise.all([text(child.stdout), text(child.stderr), child.ended]);
      fs.writeSync(report, JSON.stringify(results));`;
      await evaluate(PACKAGE, code);
      const results = JSON.parse(fs.readFileSync(join(scratch, "report"), "utf8"));
      expect(results).toEqual(["input", "oops\n", { code: 0, signal: null }]);
    },
  );

  test("a worker can be terminated in mid-job", async () => {
    const worker = `import(worker_threads.workerData).then((native) => {
      const again = (job) => job().catch(() => {}).then(() => again(job));
      for (let n = 0; n < 4; n++) {
        again(() => native.measureTree("tree"));
        again(() => native.probe("."));
        again(() => native.probe("missing"));
      }
      native.measureTree("tree").then(() => worker_threads.parentPort.postMessage("busy"));
    })`;
    const source = JSON.stringify(`const worker_threads = require("node:worker_threads"); ${worker}`);
    const code = `
      for (let round = 0; round < 30; round++) {
        const worker = new worker_threads.Worker(${source}, { eval: true, workerData: entry });
        await events.once(worker, "message");
        await timers.promises.setTimeout(round % 5);
        await worker.terminate();
      }
      console.log("survived");`;
    expect(await evaluate(PACKAGE, code)).toMatch("survived");
  });
});

describe("loading", () => {
  const status = async (root) =>
    JSON.parse(await evaluate(root, "console.log(JSON.stringify(native.addonStatus()))"));

  function unpack() {
    const root = fs.mkdtempSync(join(scratch, "package-"));
    for (const name of ["package.json", "CMakeLists.txt", "dist", "native", "scripts"]) {
      fs.cpSync(join(PACKAGE, name), join(root, name), { recursive: true });
    }
    fs.symlinkSync(join(PACKAGE, "node_modules"), join(root, "node_modules"), "junction");
    const prebuilds = join(root, "prebuilds", `${process.platform}-${process.arch}`);
    fs.mkdirSync(prebuilds, { recursive: true });
    return {
      root,
      prebuilt: join(prebuilds, "native_clone.node"),
      install: join(root, "scripts/build-addon.js"),
    };
  }

  test("without a binary, probe says why and the rest rejects", async () => {
    const code = `
      const calls = ["createTree", "cloneTree", "deleteTree", "measureTree", "sealTree", "checkSeal"];
      const codes = await Promise.all(calls.map((call) => native[call]("absent").catch((error) => error.code)));
      console.log(JSON.stringify([await native.probe("."), ...new Set(codes)]));`;
    expect(JSON.parse(await evaluate(unpack().root, code))).toEqual([
      { backend: null, reason: expect.stringMatching(/never built/) },
      "ENOADDON",
    ]);
  });

  test("a prebuilt binary is used, and nothing is compiled", async () => {
    const { root, prebuilt, install } = unpack();
    fs.copyFileSync(join(PACKAGE, "build/Release/native_clone.node"), prebuilt);
    await node([install]);
    expect(fs.existsSync(join(root, "build"))).toBe(false);
    expect(await status(root)).toEqual({ available: true });
  });

  test("a prebuilt binary that does not load gives way to a local build", async () => {
    const { root, prebuilt } = unpack();
    fs.writeFileSync(prebuilt, "for another system");
    expect((await status(root)).reason).toMatch(/does not load/);
    fs.cpSync(join(PACKAGE, "build/Release"), join(root, "build/Release"), { recursive: true });
    expect(await status(root)).toEqual({ available: true });
  });

  test.runIf(posix).for([
    ["any build tool", { PATH: scratch }, /^(CMake|C\+\+ Compiler) /],
    ["a compiler", { CXX: "no-such-compiler" }, /no-such-compiler/],
  ])(posixTitle("without %s, installing succeeds and addonStatus says why"), async ([, env, cause]) => {
    const { root, install } = unpack();
    await node([install], { ...process.env, ...env });
    expect((await status(root)).reason.match(/the build failed: (.*)\)\. Install/s)[1]).toMatch(cause);
    await expect(node([install, "--required"], { ...process.env, ...env })).rejects.toMatchObject({
      code: 1,
    });
  });
});
