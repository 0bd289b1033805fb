import { Socket } from "node:net";
import { constants } from "node:os";
import type { Readable, Writable } from "node:stream";
import { loadAddon, run } from "./addon.ts";
import { invalidArgument } from "./errors.ts";

const DEFAULT_PATH = "/usr/bin:/bin";

export interface Ending {
  code: number | null;
  signal: NodeJS.Signals | null;
}

export interface Spawned {
  pid: number;
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  ended: Promise<Ending>;
}

/** Only on Linux does Node start a process by copying the host, so only there do we have our own way. */
export function canSpawn(): boolean {
  return process.platform === "linux" && loadAddon().addon !== null;
}

function toEnding({ code, signal }: { code: number; signal: number }): Ending {
  if (signal === 0) return { code, signal: null };
  const name = Object.entries(constants.signals).find(([, number]) => number === signal)?.[0];
  return { code: null, signal: (name ?? null) as Ending["signal"] };
}

/**
 * Starts a program in a session of its own, off the host's thread. It is looked up on the `PATH` of `env`.
 * The caller ends `stdin`, and reads or destroys the other two.
 */
export async function spawnSession(
  command: string,
  args: string[],
  { cwd = ".", env }: { cwd?: string; env: NodeJS.ProcessEnv },
): Promise<Spawned> {
  const folders = command.includes("/") ? [""] : (env.PATH ?? DEFAULT_PATH).split(":");
  const candidates = folders.map((folder) => (folder === "" ? command : `${folder}/${command}`));
  const variables = Object.keys(env).flatMap((name) =>
    env[name] === undefined ? [] : `${name}=${env[name]}`,
  );
  if ([command, cwd, ...args, ...variables].some((text) => text.includes("\0")))
    throw invalidArgument(`The arguments and the environment of ${command} must not hold a NUL.`);

  const [pid, stdin, stdout, stderr] = await run((addon) =>
    addon.startProcess(candidates, [command, ...args], variables, cwd),
  );
  return {
    pid,
    ended: run((addon) => addon.awaitProcess(pid)).then(toEnding),
    stdin: new Socket({ fd: stdin, readable: false }),
    stdout: new Socket({ fd: stdout, writable: false }),
    stderr: new Socket({ fd: stderr, writable: false }),
  };
}
