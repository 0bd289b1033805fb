import { execFileSync } from "node:child_process";
import { describe, TestRunner } from "vitest";

/** A suite that is skipped, with the cause in its title, unless this machine can run it. */
export function suiteIf(canRun: boolean, cause: string, title: string, suite: () => void): void {
  describe.runIf(canRun)(canRun ? title : `${title} (NOT RUN: ${cause})`, suite);
}

export function onLinux(title: string, suite: () => void): void {
  suiteIf(process.platform === "linux", "it needs Linux", title, suite);
}

/** Wine sets this variable for the programs that it runs. */
export const WINE = process.platform === "win32" && process.env.WINECONFIGDIR !== undefined;

/** Skips the running test, from this point on, and gives the cause. */
export function skipIf(cannotRun: boolean, cause: string): void {
  if (cannotRun) TestRunner.getCurrentTest()?.context.skip(cause);
}

export function needsPosix(what: string): void {
  skipIf(process.platform === "win32", `Windows has no ${what}`);
}

export function needsLinks(): void {
  skipIf(WINE, "wine has no links");
}

export function makePipe(path: string): void {
  needsPosix("named pipes in a folder");
  execFileSync("mkfifo", [path]);
}

/** APFS and Windows refuse a name that is not Unicode. */
export const HAS_BYTE_NAMES = process.platform === "linux";
