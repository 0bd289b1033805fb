import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const CLI = fileURLToPath(new URL("../../packages/cli/bin/openclaw-worktrees.js", import.meta.url));

/** Extra certificates add a fixed cost to every start of Node, and the user's git settings are not ours to time. */
export const ENV: NodeJS.ProcessEnv = {
  ...process.env,
  NODE_EXTRA_CA_CERTS: undefined,
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "bench",
  GIT_AUTHOR_EMAIL: "bench@example.com",
  GIT_COMMITTER_NAME: "bench",
  GIT_COMMITTER_EMAIL: "bench@example.com",
};

export async function run(command: string, args: string[], env: NodeJS.ProcessEnv = {}): Promise<string> {
  const { stdout } = await promisify(execFile)(command, args, {
    env: { ...ENV, ...env },
    maxBuffer: 2 ** 28,
  });
  return stdout.trimEnd();
}

export function git(directory: string, ...args: string[]): Promise<string> {
  return run("git", ["-C", directory, "-c", "gc.auto=0", ...args]);
}

/** As from the user's own terminal. In our session, git's twenty threads would share our turns on the processor. */
export async function statusInTerminal(directory: string): Promise<void> {
  const options = { cwd: directory, env: ENV, detached: true, stdio: "ignore" } as const;
  const [code] = await once(spawn("git", ["status", "--porcelain"], options), "exit");
  if (code !== 0) throw new Error(`git status failed in ${directory}`);
}

export function cli(stateDir: string, ...args: string[]): Promise<string> {
  return run(process.execPath, [CLI, ...args], { OPENCLAW_STATE_DIR: stateDir });
}

/** So that no sample pays for the writes of the one before it. */
export async function quiesce(): Promise<void> {
  await run("sync", []);
}
