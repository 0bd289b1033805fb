import { resolve } from "node:path";
import type { Git } from "./run.ts";

export async function readVersion(git: Git): Promise<string> {
  return (await git.text(["version"])).replace(/^git version /, "");
}

export function isAtLeast(version: string, wanted: string): boolean {
  return version.localeCompare(wanted, "en", { numeric: true }) >= 0;
}

/** The shell that comes with Git for Windows. */
export async function findBundledShell(git: Git): Promise<string> {
  return resolve(await git.text(["--exec-path"]), "../../../bin/sh.exe");
}
