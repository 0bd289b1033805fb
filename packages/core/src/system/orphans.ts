import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { MiB } from "../protocol/bytes.ts";
import { GRACE_MS, killGroup } from "./child.ts";
import { listProcesses, readProcessFile } from "./processes.ts";
import { yielder } from "./yield.ts";

// A git outlives a parent that is killed, and could write a ref in the middle of the recovery.

const POLL_MS = 10;

/** Goes on the command line of each git, so that finding it later needs no record of it. */
export function parentMark(parent: string): string {
  return `openclaw.parent=${parent.replace(" ", "@")}`;
}

async function findInProc(mark: string): Promise<number[]> {
  const pids: number[] = [];
  const yieldIfDue = yielder();
  for (const pid of listProcesses()) {
    if (readProcessFile(pid, "cmdline").includes(`\0-c\0${mark}\0`)) pids.push(pid);
    await yieldIfDue();
  }
  return pids;
}

async function findWithPs(mark: string): Promise<number[]> {
  const { stdout } = await promisify(execFile)("ps", ["-Aww", "-o", "pid=,args="], { maxBuffer: 64 * MiB });
  const lines = stdout.split("\n").filter((line) => line.includes(` -c ${mark} `));
  return lines.map((line) => Number.parseInt(line, 10));
}

/** Ends the gits that a dead process started. SIGTERM comes first, so that they take their lock files away. */
export async function endOrphans(parent: string): Promise<void> {
  // On Windows, Node puts children in a job that ends with their parent.
  if (process.platform === "win32") return;
  const find = process.platform === "linux" ? findInProc : findWithPs;
  for (const signal of ["SIGTERM", "SIGKILL"] as const) {
    let pids = await find(parentMark(parent));
    for (const pid of pids) killGroup(pid, signal);
    for (const deadline = performance.now() + GRACE_MS; pids.length > 0 && performance.now() < deadline; ) {
      await sleep(POLL_MS);
      pids = await find(parentMark(parent));
    }
    if (pids.length === 0) return;
  }
}
