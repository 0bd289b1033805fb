import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Server } from "./server.ts";

/**
 * Starts on the port of the last start if that is still free, so that a page which was left open finds the server
 * again. Without a usable record of it, any free port will do.
 */
export async function startOnLastPort(
  stateDir: string,
  start: (port: number) => Promise<Server>,
): Promise<Server> {
  const file = join(stateDir, "state", "worktrees-serve.port");
  const last = await readFile(file, "utf8").then(Number, () => 0);
  const server = await start(last).catch(() => start(0));
  await writeFile(file, new URL(server.url).port).catch(() => {});
  return server;
}
