// The small ways in which operating systems differ.

import { readFileSync } from "node:fs";

export const WINDOWS = process.platform === "win32";

/** For a file that children write to. Windows opens one for appending without the right that git's shell checks for. */
export const SHARED_LOG_FLAGS = WINDOWS ? "w+" : "a+";

/** A path as git writes it in its own files. */
export function withForwardSlashes(path: string): string {
  return WINDOWS ? path.replaceAll("\\", "/") : path;
}

/**
 * On Linux we read /proc, because `process.umask()` clears the mask for an instant while other threads may be
 * making files.
 */
export function readUmask(): string {
  if (process.platform !== "linux") return String(process.umask());
  return readFileSync("/proc/self/status", "latin1").match(/^Umask:.*/m)?.[0] ?? "";
}

/** Whether a file can be marked executable. Where it cannot, only git's index holds that mark. */
export const HAS_MODES = !WINDOWS;

/** Git for Windows records no inode, and the time of a file's creation in the place of its ctime. */
export const GIT_SEES_EVERY_CHANGE = !WINDOWS;
