import { strictEqual } from "node:assert";
import { execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdtempSync, readdirSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { GiB, MiB } from "../src/protocol/bytes.ts";
import { makeRepository, TEST_ENV, write } from "../test/repository.ts";

// A host's peak memory and longest event-loop stall with very many files and with very large ones.
// Each line includes the background work that the call leaves.
// After `pnpm build`: pnpm exec tsx packages/core/bench/memory.ts [directory on the volume to use]

const FILES = 150_000;
const LARGE_BYTES = 2 * GiB;
const MAX_MIB = 200;

interface Case {
  title: string;
  manifest: string;
  inSource(repoRoot: string): void;
  inCheckout(path: string): void;
  checkRestored(path: string): void;
}

function writeModules(root: string): void {
  for (let n = 0; n < FILES; n++)
    write(root, {
      [`node_modules/package-${Math.floor(n / 50)}/lib/module-${n}.js`]: `export default ${n};\n`,
    });
}

function writeLarge(path: string): void {
  const block = Buffer.alloc(MiB, path);
  for (let bytes = 0; bytes < LARGE_BYTES; bytes += MiB) appendFileSync(path, block);
}

const CASES: Case[] = [
  {
    title: "150,000 ignored files, a 2 GiB provisioned file and a 2 GiB untracked file",
    manifest: "model.bin\n",
    inSource(repoRoot) {
      writeModules(repoRoot);
      writeLarge(join(repoRoot, "model.bin"));
    },
    inCheckout(path) {
      writeModules(path);
      writeLarge(join(path, "recording.raw"));
    },
    checkRestored(path) {
      for (const name of ["model.bin", "recording.raw"])
        strictEqual(statSync(join(path, name)).size, LARGE_BYTES);
    },
  },
  {
    title: "a manifest that includes a node_modules of 150,000 files",
    manifest: "node_modules/\n",
    inSource: writeModules,
    inCheckout: (path) => write(path, { "node_modules/package-0/lib/module-0.js": "patched\n" }),
    checkRestored(path) {
      const names = readdirSync(join(path, "node_modules"), { recursive: true, encoding: "utf8" });
      strictEqual(names.filter((name) => name.endsWith(".js")).length, FILES);
    },
  },
];

async function measure(
  directory: string,
  { manifest, inSource, inCheckout, checkRestored }: Case,
): Promise<void> {
  const files = { ".gitignore": "node_modules/\nmodel.bin\n", ".worktreeinclude": manifest };
  const repoRoot = makeRepository(join(directory, "repo"), files);
  inSource(repoRoot);
  const host = fork(join(import.meta.dirname, "measured.js"), [join(directory, "state")], {
    env: TEST_ENV,
    execArgv: [],
  });
  const exited = once(host, "exit");

  async function call(method: string, input?: object): Promise<string> {
    host.send({ method, input });
    const [reply] = await Promise.race([once(host, "message"), exited]);
    if (!reply?.seconds) throw new Error(`The host failed in ${method}.`);
    const { path, seconds, peakMiB, stallMs } = reply;
    if (peakMiB > MAX_MIB) process.exitCode = 1;
    console.log(
      `  ${method.padEnd(8)} ${seconds.toFixed(1).padStart(5)} s, peak RSS so far ${peakMiB.toFixed(0)} MiB ` +
        `(limit ${MAX_MIB}), longest stall ${stallMs.toFixed(0)} ms`,
    );
    return path;
  }

  inCheckout(await call("create", { repoRoot, name: "task" }));
  await call("remove", { id: "task" });
  checkRestored(await call("restore", { id: "task" }));
  await call("gc");
  host.disconnect();
  await exited;
}

for (const scenario of CASES) {
  console.log(scenario.title);
  const directory = mkdtempSync(join(process.argv[2] ?? tmpdir(), "worktrees-memory-"));
  await measure(directory, scenario).finally(() => execFileSync("rm", ["-rf", directory]));
}
