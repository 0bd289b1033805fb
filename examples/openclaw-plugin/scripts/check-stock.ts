// Opt-in, outside CI: installs the packed plugin beside stock OpenClaw, then runs coexistence.ts with no network.
// Needs Linux, Node 24 and a built workspace. Usage: pnpm check-stock <folder for the installation>
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

const OPENCLAW = "openclaw@2026.9.6";

const [given] = process.argv.slice(2);
if (given === undefined || Number.parseInt(process.versions.node, 10) < 24) {
  console.error("Run it with Node 24: pnpm check-stock <folder for the installation>");
  process.exit(1);
}
const folder = resolve(process.env.INIT_CWD ?? ".", given);
const workspace = join(import.meta.dirname, "../../..");
const tarballs = join(folder, "tarballs");

// better-sqlite3 must be built for this Node, whichever one npm is set up for.
const env = { ...process.env, npm_config_nodedir: dirname(dirname(process.execPath)) };
const run = (cwd: string, command: string, ...args: string[]) =>
  execFileSync(command, args, { cwd, env, stdio: ["ignore", "ignore", "inherit"] });

console.log(`Installing ${OPENCLAW} and the packed plugin in ${folder}`);
rmSync(tarballs, { recursive: true, force: true });
mkdirSync(tarballs, { recursive: true });
run(
  workspace,
  "pnpm",
  "--filter-prod",
  "openclaw-plugin-managed-worktrees...",
  "pack",
  "--pack-destination",
  tarballs,
);
const packed = readdirSync(tarballs).map((name) => join(tarballs, name));
// No install script of OpenClaw's runs: here it would have the network and the real home folder.
run(
  folder,
  "npm",
  "install",
  "--prefix",
  folder,
  "--loglevel=error",
  "--ignore-scripts",
  OPENCLAW,
  ...packed,
);
run(folder, "npm", "rebuild", "--prefix", folder, "--loglevel=error", "@openclaw/worktrees-native-clone");
// It takes minutes to compile, so one from an earlier run is kept.
const probe = ["--eval", "new (require('better-sqlite3'))(':memory:')"];
if (spawnSync(process.execPath, probe, { cwd: folder }).status !== 0)
  run(folder, "npm", "rebuild", "--prefix", folder, "--loglevel=error", "better-sqlite3");

const isolated = ["--net", "--map-root-user", "--pid", "--fork", "--mount-proc", "--kill-child"];
const scenario = [process.execPath, join(import.meta.dirname, "coexistence.ts"), folder];
execFileSync("unshare", [...isolated, "sh", "-c", 'ip link set lo up && exec "$@"', "sh", ...scenario], {
  stdio: "inherit",
});
