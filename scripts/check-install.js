// Installs the product in empty folders, as its users would, and uses it on Btrfs. It takes minutes, as npm
// may compile SQLite for each install. The git URL gives the last commit, not uncommitted edits.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { setUp } from "./lib/set-up.js";
import { manifestOf, packAll, root, run } from "./lib/tools.js";

const SUBVOLUME_INODE = 256;

const { WORKTREES_TEST_BTRFS: volume } = process.env;
if (!volume) {
  console.error("Set WORKTREES_TEST_BTRFS to a folder on a Btrfs volume with more than 4 GiB free.");
  process.exit(1);
}
const installs = mkdtempSync(join(tmpdir(), "worktrees-install-"));
const data = mkdtempSync(join(volume, "worktrees-install-"));
process.on("exit", () => {
  for (const folder of [installs, data]) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});

/** @param {string[]} parts */
function makeFolder(...parts) {
  mkdirSync(join(...parts));
  return join(...parts);
}

/** @param {string} label */
function makeRepository(label) {
  const repo = makeFolder(data, label);
  for (let file = 0; file < 2000; file++) writeFileSync(join(repo, `${file}.txt`), `${file}\n`);
  const identity = ["-c", "user.name=Check", "-c", "user.email=check@localhost"];
  for (const args of [
    ["init", "-q"],
    ["add", "."],
    [...identity, "commit", "-qm", "Start"],
  ])
    run("git", args, repo);
  return repo;
}

/**
 * @param {string} bin
 * @param {NodeJS.ProcessEnv} env
 */
async function checkPage(bin, env) {
  const server = spawn(bin, ["serve", "--port", "0", "--json"], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(server, "exit");
  try {
    const { value: line } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    const { url } = JSON.parse(line);
    const script = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text())?.[1];
    assert(script, "the page names its script");
    const response = await fetch(new URL(script, url));
    assert.match(response.headers.get("content-type") ?? "", /javascript/);
    assert(await response.text());
  } finally {
    server.kill();
    await exited;
  }
}

/**
 * @param {string} label
 * @param {string} bin
 */
async function checkCli(label, bin) {
  const repo = makeRepository(label);
  const env = { ...process.env, OPENCLAW_STATE_DIR: join(data, `${label}-state`) };
  /** @param {string[]} args */
  const cli = (...args) => JSON.parse(execFileSync(bin, [...args, "--json"], { env, cwd: repo }).toString());

  for (const notices of ["THIRD-PARTY-NOTICES.txt", "page/THIRD-PARTY-NOTICES.md"])
    assert(existsSync(join(realpathSync(bin), "../../dist", notices)), `${notices} is installed`);
  assert.equal(cli("doctor").roots[0].acceleration, "btrfs");
  cli("warm");
  const { id, path } = cli("create");
  assert.equal(statSync(path).ino, SUBVOLUME_INODE, "the addon made a Btrfs snapshot");
  writeFileSync(join(path, "notes.txt"), "unsaved work");
  assert.equal(cli("remove", id).removed, true);
  assert(!existsSync(path));
  cli("restore", id);
  assert.equal(readFileSync(join(path, "notes.txt"), "utf8"), "unsaved work");
  await checkPage(bin, env);
  cli("gc");
  console.log(`ok: the CLI from ${label}`);
}

setUp();

const project = makeFolder(installs, "project");
const { typescript, "@types/node": nodeTypes } = manifestOf(root).devDependencies;
const tarballs = packAll(makeFolder(installs, "tarballs")).filter((path) =>
  /-(cli|core|clone)-\d/.test(path),
);
writeFileSync(join(project, "package.json"), '{"private": true, "type": "module"}');
run("npm", ["install", ...tarballs, `typescript@${typescript}`, `@types/node@${nodeTypes}`], project);
await checkCli("tarballs", join(project, "node_modules", ".bin", "openclaw-worktrees"));

cpSync(join(root, "scripts", "consumer.ts"), join(project, "consumer.ts"));
run("npx", ["tsc", "--strict", "--module", "nodenext", "--types", "node", "consumer.ts"], project);
run(process.execPath, ["consumer.js", makeRepository("library"), join(data, "library-state")], project);
console.log("ok: a TypeScript program on the packed library");

const prefix = makeFolder(installs, "global");
run("npm", ["install", "-g", "--prefix", prefix, "--install-links", `git+${pathToFileURL(root)}`], installs);
await checkCli("git", join(prefix, "bin", "openclaw-worktrees"));
