import { describe } from "vitest";

/** A suite that is skipped, with the cause in its title, unless this machine can run it. */
export function suiteIf(canRun: boolean, cause: string, title: string, suite: () => void): void {
  describe.runIf(canRun)(canRun ? title : `${title} (NOT RUN: ${cause})`, suite);
}

export function onLinux(title: string, suite: () => void): void {
  suiteIf(process.platform === "linux", "it needs Linux", title, suite);
}

/** Wine sets this variable for the programs that it runs. */
export const WINE = process.platform === "win32" && process.env.WINECONFIGDIR !== undefined;
