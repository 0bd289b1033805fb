import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "tsdown";
import { beforeAll, onTestFinished } from "vitest";
import type { OpenOptions, Worktrees } from "../src/index.ts";
import { succeeds } from "../src/system/files.ts";
import { WINDOWS } from "../src/system/platform.ts";
import { TEST_ENV } from "./repository.ts";
import type { World } from "./world.ts";

/** When a process sends itself SIGKILL. */
export interface Death {
  atStep?: string;
  afterMs?: number;
  onChangeIn?: string;
  /** Its gits and scripts get SIGKILL too. */
  withChildren?: boolean;
}

export interface Order {
  serial: number;
  method: keyof Worktrees;
  input?: object;
  death?: Death;
}

export interface Reply {
  serial: number;
  result?: unknown;
  error?: { code: string; message: string };
}

export interface Process {
  pid: number;
  /** Rejects with the code `died` if the process ends first. */
  call<T>(method: Order["method"], input?: object, death?: Death): Promise<T>;
  kill(): Promise<void>;
}

/** Whether the process whose pid is in a file is running. One that nobody has waited for is not. */
export function isRunning(pidFile: string): boolean {
  const pid = readFileSync(pidFile, "utf8").trim();
  if (WINDOWS) return succeeds(() => process.kill(Number(pid), 0));
  return /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" }).stdout);
}

const PACKAGE = join(import.meta.dirname, "..");

/** Call at the top of a test file. Today's source is bundled once, so that each process starts quickly. */
export function useProcesses(): (
  world: World,
  options?: OpenOptions,
  wrapper?: string[],
) => Promise<Process> {
  let outDir: string;
  beforeAll(async () => {
    // Below the package, where the bundle finds the native modules.
    const cache = join(PACKAGE, "node_modules", ".cache");
    mkdirSync(cache, { recursive: true });
    outDir = mkdtempSync(join(cache, "driver-"));
    // Some tests run it as another user.
    chmodSync(outDir, 0o755);
    await build({
      config: false,
      cwd: PACKAGE,
      entry: "test/driver.ts",
      outDir,
      dts: false,
      logLevel: "error",
    });
    return () => rmSync(outDir, { recursive: true });
  });
  return (world, options, wrapper = []) =>
    startProcess([...wrapper, process.execPath, join(outDir, "driver.mjs")], world, options);
}

async function startProcess(
  [program, ...args]: string[],
  world: World,
  options?: OpenOptions,
): Promise<Process> {
  const setup = { stateDir: world.stateDir, env: TEST_ENV, now: world.clock.now, ...options };
  const child = spawn(program, [...args, JSON.stringify(setup)], {
    env: TEST_ENV,
    stdio: ["ignore", "inherit", "inherit", "ipc"],
  });
  const exited = once(child, "exit");
  const died = exited.then(() => ({ error: { code: "died", message: "The process died." } }));
  async function kill(): Promise<void> {
    child.kill("SIGKILL");
    await exited;
  }
  onTestFinished(kill);
  await Promise.race([once(child, "message"), exited]);

  const waiting: ((reply: Reply) => void)[] = [];
  child.on("message", (reply: Reply) => waiting[reply.serial]?.(reply));
  async function call<T>(method: Order["method"], input?: object, death?: Death): Promise<T> {
    const replied = new Promise<Reply>((resolve) => {
      child.send({ serial: waiting.push(resolve) - 1, method, input, death }, () => {});
    });
    const { result, error }: Omit<Reply, "serial"> = await Promise.race([replied, died]);
    if (error) throw Object.assign(new Error(`${method}: ${error.message}`), { code: error.code });
    return result as T;
  }
  return { pid: child.pid as number, call, kill };
}
