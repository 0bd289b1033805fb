import { type ChildProcess, execFile, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { canSpawn, type Ending, type Spawned, spawnSession } from "@openclaw/worktrees-native-clone";
import { WINDOWS } from "./platform.ts";

export const GRACE_MS = 1000;

export interface Exit extends Ending {
  /** Set when we ended it. */
  stopped?: "timeout" | "aborted" | "stalled";
}

export interface Limits {
  timeoutMs: number;
  /** Ends a child that writes nothing to stderr for this long. */
  stallMs?: number;
  signal?: AbortSignal;
}

export type Child = Pick<Spawned, "pid" | "ended"> & Pick<ChildProcess, "stdin" | "stdout" | "stderr">;

/** Starts a child in a session of its own: it has no terminal to prompt on, and its group can be ended. */
export async function spawnGroup(command: string, args: string[], options: SpawnOptions): Promise<Child> {
  const child = spawn(command, args, { ...options, detached: !WINDOWS, windowsHide: true });
  await once(child, "spawn");
  const { pid, stdin, stdout, stderr } = child;
  const ended = once(child, "exit").then(([code, signal]) => ({ code, signal }));
  return { pid: pid as number, stdin, stdout, stderr, ended };
}

/** Like `spawnGroup`, with three pipes, and off the host's thread where the addon can do that. */
export function spawnPiped(
  command: string,
  args: string[],
  options: { cwd?: string; env: NodeJS.ProcessEnv },
): Promise<Child> {
  return (canSpawn() ? spawnSession : spawnGroup)(command, args, options);
}

export function killGroup(pid: number, signal: NodeJS.Signals): void {
  if (WINDOWS) {
    execFile("taskkill", ["/pid", String(pid), "/t", "/f"], { windowsHide: true }, () => {});
    return;
  }
  try {
    process.kill(-pid, signal);
  } catch {
    // The group has ended by itself.
  }
}

/** Waits for the child itself, not for what it leaves running. At a limit, ends its whole group. */
export async function supervise(child: Child, { timeoutMs, stallMs, signal }: Limits): Promise<Exit> {
  let stopped: Exit["stopped"];
  const timers = [setTimeout(stop, timeoutMs, "timeout")];
  if (stallMs) {
    const stall = setTimeout(stop, stallMs, "stalled");
    child.stderr?.on("data", () => stall.refresh());
    timers.push(stall);
  }
  const abort = (): void => stop("aborted");
  signal?.addEventListener("abort", abort);
  if (signal?.aborted) abort();

  function stop(reason: Exit["stopped"]): void {
    if (stopped) return;
    stopped = reason;
    // SIGTERM comes first, so that git takes its lock files away.
    killGroup(child.pid, "SIGTERM");
    timers.push(setTimeout(killGroup, GRACE_MS, child.pid, "SIGKILL"));
  }
  try {
    return { ...(await child.ended), stopped };
  } finally {
    for (const timer of timers) clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
    if (stopped) killGroup(child.pid, "SIGKILL");
  }
}
