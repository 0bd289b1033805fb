import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { MiB } from "../protocol/bytes.ts";
import { GRACE_MS, killGroup } from "./child.ts";
import { listOpenFiles, listProcesses, readProcessFile, readProcessStatus } from "./procfs.ts";
import { findProgram } from "./programs.ts";
import { yielder } from "./yield.ts";

// A git outlives a parent that is killed, and could write a ref in the middle of the recovery.

const POLL_MS = 10;

/** Goes on the command line of each git, so that finding it later needs no record of it. */
export function parentMark(parent: string): string {
  return `openclaw.parent=${parent.replace(" ", "@")}`;
}

/** The dead process's gits, and whether any process may yet turn into one. */
interface Orphans {
  pids: number[];
  isAnyStarting: boolean;
}

/**
 * A git that is being started does not show its mark yet. First it is a copy of its parent, which we know by the
 * parent's lock file. Then, while the kernel loads the program, it has no command line at all. We look in that
 * order, so that it cannot slip through between the two.
 */
function identify(pid: number, parent: string): "orphan" | "starting" | undefined {
  const status = readProcessStatus(pid);
  if (!status?.hasProgram) return undefined;
  const lockFile = `/${parent.split(" ")[1]}`;
  if (status.isCopy && listOpenFiles(pid).some((path) => path.endsWith(lockFile))) return "starting";
  const commandLine = readProcessFile(pid, "cmdline");
  if (commandLine === "") return "starting";
  return commandLine.includes(`\0-c\0${parentMark(parent)}\0`) ? "orphan" : undefined;
}

async function findInProc(parent: string): Promise<Orphans> {
  const found: Orphans = { pids: [], isAnyStarting: false };
  const yieldIfDue = yielder();
  for (const pid of listProcesses()) {
    const identity = identify(pid, parent);
    if (identity === "orphan") found.pids.push(pid);
    if (identity === "starting") found.isAnyStarting = true;
    await yieldIfDue();
  }
  return found;
}

async function findWithPs(parent: string): Promise<Orphans> {
  const { stdout } = await promisify(execFile)(findProgram("ps", process.env), ["-Aww", "-o", "pid=,args="], {
    maxBuffer: 64 * MiB,
  });
  const lines = stdout.split("\n").filter((line) => line.includes(` -c ${parentMark(parent)} `));
  return { pids: lines.map((line) => Number.parseInt(line, 10)), isAnyStarting: false };
}

/** Ends the gits that a dead process started. SIGTERM comes first, so that they take their lock files away. */
export async function endOrphans(parent: string): Promise<void> {
  // On Windows, each child is in a job that ends with its parent.
  if (process.platform === "win32") return;
  const find = process.platform === "linux" ? findInProc : findWithPs;
  for (const signal of ["SIGTERM", "SIGKILL"] as const) {
    const signalled = new Set<number>();
    for (const deadline = performance.now() + GRACE_MS; performance.now() < deadline; await sleep(POLL_MS)) {
      const { pids, isAnyStarting } = await find(parent);
      if (pids.length === 0 && !isAnyStarting) return;
      // A second SIGTERM would end a git in the middle of taking its lock files away.
      for (const pid of pids.filter((pid) => !signalled.has(pid))) killGroup(pid, signal);
      for (const pid of pids) signalled.add(pid);
    }
  }
}
