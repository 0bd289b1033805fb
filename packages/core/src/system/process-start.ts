import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { uptime } from "node:os";
import { promisify } from "node:util";
import { describeProcess } from "@openclaw/worktrees-native-clone";
import { errnoOf } from "../errors.ts";
import { WINDOWS } from "./platform.ts";
import { readProcessStatus } from "./procfs.ts";
import { findProgram, windowsProgram } from "./programs.ts";

// Telling a process from a later one that got the same pid. This is for processes that hold no lock of ours:
// a script that we started, or stock OpenClaw.

/** `<pid> <start>`. */
export type ProcessIdentity = string;

const LINUX = process.platform === "linux";
const POWERSHELL = "WindowsPowerShell/v1.0/powershell.exe";
const TICK_MS = 10;
const CLOCK_SLACK_MS = 1500;

function pidIsInUse(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errnoOf(error) === "EPERM";
  }
}

/** Clock ticks from boot to the start of a process. NaN if it is gone or hidden from us, and Infinity for a zombie. */
function linuxStart(pid: number): number {
  const status = readProcessStatus(pid);
  return status?.hasProgram === false ? Infinity : (status?.startTicks ?? Number.NaN);
}

async function startTime(pid: number): Promise<number> {
  if (LINUX) return Date.now() - uptime() * 1000 + linuxStart(pid) * TICK_MS;
  const described = describeProcess(pid);
  if (described) return described.startedAtMs;
  const [command, ...args]: [string, ...string[]] = WINDOWS
    ? [
        windowsProgram(POWERSHELL),
        "-NoProfile",
        "-Command",
        `(Get-Process -Id ${pid}).StartTime.ToString('o')`,
      ]
    : [findProgram("ps", process.env), "-o", "lstart=", "-p", String(pid)];
  const options = { env: { ...process.env, LC_ALL: "C", TZ: "UTC" }, windowsHide: true };
  const { stdout } = await promisify(execFile)(command, args, options).catch(() => ({ stdout: "" }));
  return Date.parse(WINDOWS ? stdout.trim() : `${stdout.trim()} UTC`);
}

/** Whether `pid` is a process that already ran at `time`. If its start cannot be read, we assume that it did. */
export async function hasRunSince(pid: number, time: number): Promise<boolean> {
  return pid > 0 && pidIsInUse(pid) && !((await startTime(pid)) > time + CLOCK_SLACK_MS);
}

/** Gives the identity of a process that is running now. */
export function identifyProcess(pid: number): ProcessIdentity {
  if (!LINUX) return `${pid} ${Date.now()}`;
  return `${pid} ${readFileSync("/proc/sys/kernel/random/boot_id", "latin1").trim()}:${linuxStart(pid)}`;
}

/** The pid of that very process, unless it has ended. */
export async function findRunning(identity: ProcessIdentity): Promise<number | undefined> {
  const [pid = 0, start = 0] = identity.split(" ").map(Number);
  const isRunning = LINUX ? identifyProcess(pid) === identity : await hasRunSince(pid, start);
  return isRunning ? pid : undefined;
}
