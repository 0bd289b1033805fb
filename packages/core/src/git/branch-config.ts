import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { hasCode } from "../errors.ts";
import { readIfPresent } from "../system/files.ts";
import { readConfigEntries } from "./repository.ts";
import type { Git } from "./run.ts";

const LOCK_RETRIES = 6;

/** The settings of `[branch "<name>"]`, its upstream among them, as name and value. */
export type BranchConfig = [name: string, value: string][];

/** The settings that give a branch a remote's ref as its upstream. */
export function trackingConfig(remote: string, ref: string): BranchConfig {
  return [
    ["remote", remote],
    ["merge", ref],
  ];
}

/** False if the repository's file does not mention the branch, however its name may be escaped. Starts no process. */
export function mayHaveBranchConfig(commonDir: string, branch: string): boolean {
  const text = readIfPresent(join(commonDir, "config")) ?? "";
  return text.replaceAll("\\", "").toLowerCase().includes(branch.toLowerCase());
}

export async function readBranchConfig(git: Git, branch: string): Promise<BranchConfig> {
  const prefix = `branch.${branch}.`;
  return (await readConfigEntries(git, ["--local"]))
    .filter(([key]) => key.startsWith(prefix) && !key.includes(".", prefix.length))
    .map(([key, value]) => [key.slice(prefix.length), value]);
}

/** git has no setting to wait for `config.lock`. */
async function editConfig(git: Git, args: string[], accept?: number[]): Promise<void> {
  for (let attempt = 0; ; attempt++) {
    try {
      await git.run(["config", "--local", ...args], { accept });
      return;
    } catch (error) {
      if (!hasCode(error, "git-failed") || attempt === LOCK_RETRIES) throw error;
      await sleep(10 * 2 ** attempt);
    }
  }
}

/** `undefined` removes the key, if it is there. */
export function setLocalConfig(git: Git, key: string, value: string | undefined): Promise<void> {
  return value === undefined
    ? editConfig(git, ["--unset-all", key], [5])
    : editConfig(git, ["--replace-all", key, value]);
}

export async function replaceBranchConfig(git: Git, branch: string, config: BranchConfig): Promise<void> {
  if ((await readBranchConfig(git, branch)).length > 0) {
    await editConfig(git, ["--remove-section", `branch.${branch}`]);
  }
  for (const [name, value] of config) await editConfig(git, ["--add", `branch.${branch}.${name}`, value]);
}
