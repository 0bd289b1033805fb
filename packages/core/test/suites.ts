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

/** Skips the running test on Windows, from this point on, and gives the cause. */
export function needsPosix(what: string): void {
  if (process.platform === "win32") TestRunner.getCurrentTest()?.context.skip(`Windows has no ${what}`);
}

export function needsLinks(): void {
  if (WINE) TestRunner.getCurrentTest()?.context.skip("wine has no links");
}
