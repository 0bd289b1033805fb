import { writeFileSync } from "node:fs";
import { setPriority } from "node:os";
import { MiB } from "../protocol/bytes.ts";
import { readIfPresent } from "./files.ts";

const LOWEST_PRIORITY = 19;
/** A disk can write about this much before a person would notice the wait. */
export const QUICK_FLUSH_BYTES = 32 * MiB;

/**
 * Lowers the priority of a process that leads a session of its own. It may have exited already, which is no
 * failure.
 */
export function lowerPriority(pid: number): void {
  try {
    setPriority(pid, LOWEST_PRIORITY);
    // Where Linux shares the processor out by session, a process's own niceness counts only within it.
    if (process.platform === "linux") writeFileSync(`/proc/${pid}/autogroup`, String(LOWEST_PRIORITY));
  } catch {
    // It runs at the priority that it has.
  }
}

/** Whether Linux holds so much unwritten data that flushing a volume would be slow, even beside writing `bytes`. */
export function hasMuchToFlush(bytes = 0): boolean {
  const counts = readIfPresent("/proc/meminfo")?.matchAll(/^(?:Dirty|Writeback): +(\d+) kB/gm) ?? [];
  const unwritten = [...counts].reduce((sum, [, kibibytes]) => sum + Number(kibibytes) * 1024, 0);
  return unwritten > QUICK_FLUSH_BYTES + bytes;
}
