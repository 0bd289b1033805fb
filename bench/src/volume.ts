import { statfs } from "node:fs/promises";
import { quiesce, run } from "./shell.ts";

function mountOf(path: string, column: "FSTYPE" | "SOURCE" | "TARGET"): Promise<string> {
  return run("findmnt", ["--noheadings", "--first-only", `--output=${column}`, "--target", path]).catch(
    () => path,
  );
}

export function filesystemOf(path: string): Promise<string> {
  return mountOf(path, "FSTYPE");
}

/** What the whole volume holds, by statfs. */
export async function usedBytes(path: string): Promise<number> {
  await quiesce();
  const { blocks, bfree, bsize } = await statfs(path);
  return (blocks - bfree) * bsize;
}

/** `du` counts a file with several hard links once, and each clone of a file in full. */
export async function bytesByDu(path: string): Promise<number> {
  return Number.parseInt(await run("du", ["--summarize", "--block-size=1", path]), 10);
}

/** Both of the commands below need root. Without them the benchmark still runs, so a failure is only reported. */
async function runOrWarn(command: string, args: string[]): Promise<void> {
  await run(command, args).catch((error) => console.error(error.message.trimEnd()));
}

/** Btrfs frees a deleted subvolume some time later, and statfs counts it until then. */
export async function awaitDeletions(path: string): Promise<void> {
  if ((await filesystemOf(path)) !== "btrfs") return;
  await runOrWarn("btrfs", ["filesystem", "sync", path]);
  await runOrWarn("btrfs", ["subvolume", "sync", path]);
}

/** A volume in a sparse file keeps every block that was ever written on the disk below, until it is trimmed. */
export async function trimIfInFile(path: string): Promise<void> {
  if (!(await mountOf(path, "SOURCE")).startsWith("/dev/loop")) return;
  await awaitDeletions(path);
  await quiesce();
  await runOrWarn("fstrim", [await mountOf(path, "TARGET")]);
}
