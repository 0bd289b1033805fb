// What macOS and Windows tell of other processes. Without the addon, and on Linux, which has /proc, each answer
// is empty. So it is for a process that has ended or belongs to another user.

import { loadAddon, type ProcessDescription } from "./addon.ts";

/** Turns a path in the system's encoding into bytes that are UTF-8 on Windows. */
function toBytes(path: Buffer): Buffer {
  return process.platform === "win32" ? Buffer.from(path.toString("utf16le")) : path;
}

export function listProcesses(): number[] {
  return loadAddon().addon?.listProcesses?.() ?? [];
}

export function describeProcess(pid: number): ProcessDescription | undefined {
  return loadAddon().addon?.describeProcess?.(pid);
}

/** On Windows it is spelled as the process gave it, and ends with a backslash. */
export function readWorkingDirectory(pid: number): Buffer {
  return toBytes(loadAddon().addon?.readWorkingDirectory?.(pid) ?? Buffer.alloc(0));
}

/** The files that it has open for writing. Windows gives none: see `findHolders`. */
export function listWrittenFiles(pid: number): { descriptor: number; path: Buffer }[] {
  return loadAddon().addon?.listWrittenFiles?.(pid) ?? [];
}
