import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { type CreateInput, openWorktrees } from "@openclaw/worktrees-core";
import type { Worktree } from "@openclaw/worktrees-core/protocol";

// Run as a process and not imported: the CLI depends on this package.
const CLI = fileURLToPath(new URL("../../../cli/bin/openclaw-worktrees.js", import.meta.url));
const HOUR_SKIPPER = fileURLToPath(new URL("skip-an-hour.cjs", import.meta.url));
const run = promisify(execFile);

export const DAY = 24 * 60 * 60 * 1000;

export const session = (id: string) => ({ owner: { kind: "session", id } }) as const;

/** Prints, then waits for the test to put its exit status in a file. */
export function gatedSetup(before = "echo installing", whileWaiting = ":") {
  return {
    ".openclaw/worktree-setup.sh": `#!/bin/sh
${before}
while [ ! -s "$OPENCLAW_SOURCE_TREE_PATH/status" ] && [ -d "$OPENCLAW_SOURCE_TREE_PATH" ]; do ${whileWaiting}; sleep 0.1; done
echo "last words" >&2
exit "$(cat "$OPENCLAW_SOURCE_TREE_PATH/status")"
`,
  };
}

export async function writeFiles(root: string, files: Record<string, string | Buffer>) {
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFile(join(root, path), content, { mode: path.endsWith(".sh") ? 0o755 : 0o644 });
  }
}

async function end(child: ChildProcess | undefined) {
  if (!child || child.exitCode !== null || child.signalCode !== null) return;
  child.kill();
  // A suspended process gets its signal only when it goes on.
  child.kill("SIGCONT");
  await once(child, "exit");
}

export interface Address {
  url: string;
  token: string;
}

export type World = Awaited<ReturnType<typeof createWorld>>;

/** A state directory with real repositories beside it, and the real `serve` over it. */
export async function createWorld() {
  const dir = await realpath(await mkdtemp(join(tmpdir(), "worktrees-page-")));
  const stateDir = join(dir, "state");
  const env = { PATH: process.env.PATH, HOME: dir, GIT_CONFIG_NOSYSTEM: "1", OPENCLAW_STATE_DIR: stateDir };
  await writeFiles(dir, { ".gitconfig": "[user]\nname = Test\nemail = test@example.com\n" });
  const clock = { offset: 0 };
  const library = openWorktrees({ stateDir, env, now: () => Date.now() + clock.offset });
  let server: ChildProcess | undefined;
  const occupants: ChildProcess[] = [];

  async function git(cwd: string, ...args: string[]) {
    return (await run("git", args, { cwd, env })).stdout.trim();
  }

  async function commit(cwd: string, files: Record<string, string>) {
    await writeFiles(cwd, files);
    await git(cwd, "add", "-A");
    await git(cwd, "commit", "-qm", "Change");
  }

  return {
    dir,
    stateDir,
    library,
    git,
    commit,
    stop: () => end(server),
    signal: (signal: NodeJS.Signals) => server?.kill(signal),
    /** Makes the server's hourly timer fire now. */
    skipAnHour: () => server?.kill("SIGUSR2"),

    /** A repository whose `main` is pushed to an origin of its own. */
    async repository(name: string, files: Record<string, string> = {}) {
      const root = join(dir, name);
      const origin = join(dir, "origins", name);
      await git(dir, "init", "-qb", "main", root);
      await commit(root, { "README.md": "hello\n", ".gitignore": "node_modules/\n.env\n", ...files });
      await git(dir, "clone", "-q", "--bare", root, origin);
      await git(root, "remote", "add", "origin", origin);
      await git(root, "fetch", "-q");
      await git(root, "remote", "set-head", "origin", "main");
      return root;
    },

    create: (repoRoot: string, name: string, more: Partial<CreateInput> = {}) =>
      library.create({ repoRoot, name, baseRef: "main", runSetup: true, ...more }),

    /** Makes a worktree's snapshot fail: git cannot make a ref where a folder of refs has the name. */
    breakSnapshot: ({ repoRoot, id }: Worktree) =>
      git(repoRoot, "update-ref", `refs/openclaw/snapshots/${id}/in-the-way`, "HEAD"),

    /** Starts a process that works in a checkout. */
    async occupy(cwd: string) {
      const child = spawn("sleep", ["600"], { cwd, stdio: "ignore" });
      occupants.push(child);
      await once(child, "spawn");
      return { name: `sleep (pid ${child.pid})`, end: () => end(child) };
    },

    /** Does something through the library as if it were `ms` earlier. */
    async earlier<T>(ms: number, action: () => Promise<T>) {
      clock.offset = -ms;
      return action().finally(() => {
        clock.offset = 0;
      });
    },

    async cli(...args: string[]) {
      const { stdout } = await run(process.execPath, [CLI, ...args, "--json"], { cwd: dir, env }).catch(
        (cause) => Promise.reject(new Error(cause.stdout, { cause })),
      );
      return JSON.parse(stdout);
    },

    /** Given the address of an earlier server, it takes that one's token. */
    async serve(earlier?: Address): Promise<Address> {
      const child = spawn(process.execPath, ["--require", HOUR_SKIPPER, CLI, "serve", "--json"], {
        env: { ...env, OPENCLAW_WORKTREES_TOKEN: earlier?.token },
      });
      const stderr = text(child.stderr);
      server = child;
      for await (const line of createInterface(child.stdout)) return JSON.parse(line);
      throw new Error(`serve ended without printing its address. Has it been built?\n${await stderr}`);
    },

    async dispose() {
      await Promise.all([server, ...occupants].map(end));
      await library.close();
      await rm(dir, { recursive: true, force: true });
    },
  };
}
