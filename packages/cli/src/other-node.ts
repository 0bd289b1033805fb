// The command starts in whichever Node comes first on PATH, which a project may choose. Before 22.14, SQLite loads
// only in the version that it was compiled for. In any other, the command hands over to a Node in which it loads.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";

const INSTALLED_BY = new URL("../bin/installed-by.txt", import.meta.url);
const PROBE = "process.exitCode = require(process.argv[1]).canLoadSqlite() ? 0 : 1";

/** The Node that installed us, and then those on PATH, in case that one has been uninstalled. */
function listNodes(): string[] {
  const name = process.platform === "win32" ? "node.exe" : "node";
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name));
  const installer = existsSync(INSTALLED_BY) ? [readFileSync(INSTALLED_BY, "utf8")] : [];
  return [...new Set([...installer, ...onPath])].filter(
    (node) => isAbsolute(node) && node !== process.execPath && existsSync(node),
  );
}

/**
 * Runs our own command line in another Node, and gives its exit status, or undefined if there is no such Node. PATH
 * stays as it is, so that scripts and agents still get the project's Node.
 */
export async function runInOtherNode(): Promise<number | undefined> {
  const main = fileURLToPath(new URL("main.cjs", import.meta.url));
  const node = listNodes().find(
    (candidate) => spawnSync(candidate, ["-e", PROBE, main], { stdio: "ignore" }).status === 0,
  );
  if (!node) return undefined;
  const { runAttached } = await import("./agents/attached.ts");
  return runAttached(node, process.argv.slice(1), { cwd: ".", env: process.env });
}
