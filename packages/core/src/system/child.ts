import { type ChildProcess, execFile, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import {
  canSpawn,
  type Ending,
  groupProcess,
  type Spawned,
  spawnSession,
} from "@openclaw/worktrees-native-clone";
import { WINDOWS } from "./platform.ts";
import { findProgram, windowsProgram } from "./programs.ts";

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

export interface Child
  extends Pick<Spawned, "pid" | "ended">,
    Pick<ChildProcess, "stdin" | "stdout" | "stderr"> {
  /** Signals the child and all that it has started. That works after the child itself has ended too. */
  killAll(signal: NodeJS.Signals): void;
}

interface Place {
  cwd?: string;
  env: NodeJS.ProcessEnv;
}

/**
 * Windows has no process groups, so the addon puts the child in a job. `taskkill` follows the living parents, which
 * finds a process that was started before the job was made. It must not be given a pid that is free again.
 */
function groupOnWindows(child: ChildProcess, pid: number): Child["killAll"] {
  const group = groupProcess(pid);
  // A credential helper's daemon, or a server that a script has started, stays.
  child.once("exit", () => group?.letOutliveUs());
  return () => {
    if (child.exitCode !== null || child.signalCode !== null) return group?.kill();
    taskkill(pid, () => (group ? group.kill() : child.kill()));
  };
}

function taskkill(pid: number, done: () => void): void {
  execFile(windowsProgram("taskkill.exe"), ["/pid", String(pid), "/t", "/f"], { windowsHide: true }, done);
}

/** Starts a child in a session of its own: it has no terminal to prompt on, and its group can be ended. */
export async function spawnGroup(
  command: string,
  args: string[],
  options: SpawnOptions & Place,
): Promise<Child> {
  const program = findProgram(command, options.env);
  const child = spawn(program, args, { ...options, detached: !WINDOWS, windowsHide: true });
  const { pid = 0, stdin, stdout, stderr } = child;
  const killAll: Child["killAll"] =
    WINDOWS && pid ? groupOnWindows(child, pid) : (signal) => killGroup(pid, signal);
  await once(child, "spawn");
  const ended = once(child, "exit").then(([code, signal]) => ({ code, signal }));
  return { pid, stdin, stdout, stderr, ended, killAll };
}

/** Like `spawnGroup`, with three pipes, and off the host's thread where the addon can do that. */
export async function spawnPiped(command: string, args: string[], options: Place): Promise<Child> {
  if (!canSpawn()) return spawnGroup(command, args, options);
  const child = await spawnSession(findProgram(command, options.env), args, options);
  return { ...child, killAll: (signal) => killGroup(child.pid, signal) };
}

export function killGroup(pid: number, signal: NodeJS.Signals): void {
  if (WINDOWS) {
    taskkill(pid, () => {});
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
    child.killAll("SIGTERM");
    timers.push(setTimeout(child.killAll, GRACE_MS, "SIGKILL"));
  }
  try {
    return { ...(await child.ended), stopped };
  } finally {
    for (const timer of timers) clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
    if (stopped) child.killAll("SIGKILL");
  }
}
