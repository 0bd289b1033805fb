import { once } from "node:events";
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import { requireSqlite } from "./sqlite.ts";

// The worker's code is text and not a file, so that it survives a host's bundler.
const SCRIPT = `
  const { library, path } = require("node:worker_threads").workerData;
  new (require(library))(path, { fileMustExist: true })
    .exec("PRAGMA synchronous = NORMAL; PRAGMA checkpoint_fullfsync = ON; PRAGMA wal_checkpoint(PASSIVE)")
    .close();`;

/**
 * Copies the log into the database on a thread of its own, since the syncs can take seconds on a busy volume.
 * A passive `wal_checkpoint` holds up no reader and no writer.
 */
export async function flushLogOffThread(path: string): Promise<void> {
  const library = createRequire(import.meta.url).resolve(requireSqlite().name);
  await once(new Worker(SCRIPT, { eval: true, execArgv: [], workerData: { library, path } }), "exit");
}
