import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { installDependencies, pnpm, root, run } from "./tools.js";

const STAMP = join(root, "node_modules", ".set-up");
const INPUTS = [
  "package.json",
  "pnpm-lock.yaml",
  "pnpm-workspace.yaml",
  "tsconfig.base.json",
  "turbo.json",
  "packages",
  "examples",
  "bench",
];
const NOT_INPUTS = new Set(["node_modules", "build", ".turbo", "installed-by.txt"]);

/**
 * @param {string} path
 * @returns {string[]}
 */
function describeFiles(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return [`${path} ${stats?.size} ${stats?.mtimeMs}`];
  return readdirSync(path).flatMap((name) => (NOT_INPUTS.has(name) ? [] : describeFiles(join(path, name))));
}

/** Changes with any source or built file, and with Node's version. Asking pnpm and turbo would take seconds. */
function fingerprint() {
  const files = INPUTS.flatMap((name) => describeFiles(join(root, name)));
  return createHash("sha256")
    .update(`${process.version}\n${files.join("\n")}`)
    .digest("hex");
}

function sqliteLoads() {
  const probe = "new (require('#sqlite').libraries[0].load())(':memory:')";
  return spawnSync(process.execPath, ["-e", probe], { cwd: join(root, "packages", "core") }).status === 0;
}

export function isSetUp() {
  return existsSync(STAMP) && readFileSync(STAMP, "utf8") === fingerprint();
}

/** Installs and builds everything. */
export function setUp() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    console.error(`This is Node ${process.versions.node}. Install Node 20.19 or later, then try again.`);
    process.exit(1);
  }
  const hasShippedSqlite = Number(process.versions.napi) >= 10;
  console.error(
    `Setting up.${hasShippedSqlite ? "" : " The first time, compiling SQLite takes a few minutes."}`,
  );
  installDependencies(...(hasShippedSqlite ? ["--ignore-scripts"] : []));
  // It was compiled for another Node, or not at all.
  if (!sqliteLoads()) pnpm("--recursive", "rebuild", "better-sqlite3");
  run(process.execPath, [join(root, "packages", "cli", "bin", "record-node.js")]);
  pnpm("run", "build");
  writeFileSync(STAMP, fingerprint());
}
