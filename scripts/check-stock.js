// Checks the packed plugin in the real OpenClaw, which is too slow to install and start in CI:
// 1. Install OpenClaw and the plugin in separate folders, as an operator has them.
// 2. Run packages/openclaw-plugin/scripts/main.ts in a network namespace that has only loopback.
// It needs Linux, Node 24, Chromium and a built workspace.
import { mkdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { packAll, root, run } from "./lib/tools.js";

const OPENCLAW = "openclaw@2026.9.6";

const [given] = process.argv.slice(2);
if (given === undefined || process.platform !== "linux" || Number.parseInt(process.versions.node, 10) < 24) {
  console.error("Run it on Linux, with Node 24: npm run check:stock -- <folder for the installation>");
  process.exit(1);
}
const { INIT_CWD: typedIn = "." } = process.env;
const folder = resolve(typedIn, given);
const [tarballs, plugin] = [join(folder, "tarballs"), join(folder, "plugin")];
for (const path of [tarballs, plugin]) {
  rmSync(path, { recursive: true, force: true });
  mkdirSync(path, { recursive: true });
}

const install = ["install", "--no-audit", "--no-fund", "--prefer-offline", "--loglevel=error", "--prefix"];
// No install script of OpenClaw's runs: here it would have the network and the real home folder.
run("npm", [...install, join(folder, "openclaw"), "--ignore-scripts", OPENCLAW], folder);
// The panel is built into the plugin's page, so an operator does not install it.
const packed = packAll(tarballs).filter((path) => !path.includes("-ui-panel-"));
run("npm", [...install, plugin, "--omit=optional", ...packed], folder);

const isolated = ["--net", "--map-root-user", "--pid", "--fork", "--mount-proc", "--kill-child"];
const main = [process.execPath, join(root, "packages/openclaw-plugin/scripts/main.ts"), folder];
run("unshare", [...isolated, "sh", "-c", 'ip link set lo up && exec "$@"', "sh", ...main]);
