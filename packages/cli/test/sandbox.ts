import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, vi } from "vitest";
import { WINDOWS } from "../../core/src/system/platform.ts";
import { git, makeRepository, script, TEST_ENV, write } from "../../core/test/repository.ts";

const BIN = fileURLToPath(new URL("../bin/openclaw-worktrees.js", import.meta.url));

interface Launch {
  cwd?: string;
  input?: string;
  env?: NodeJS.ProcessEnv;
  /** Something other than the CLI, which is on its PATH. */
  program?: string;
}

/** A repository with a remote, and the built CLI on a state directory of its own, for the running test. */
export function sandbox() {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), "worktrees-cli-")));
  const state = join(folder, "state");
  const repo = makeRepository(join(folder, "repo"), {
    "a.txt": "a\n",
    "src/b.txt": "b\n",
    ".gitignore": "*.log\n",
  });
  git(folder, "clone", "--bare", "repo", "origin.git");
  git(repo, "remote", "add", "origin", join(folder, "origin.git"));
  mkdirSync(join(folder, "bin"));
  symlinkSync(BIN, join(folder, "bin", "openclaw-worktrees"));
  // Windows starts no script by itself, so npm installs one of these beside it.
  if (WINDOWS) write(folder, { "bin/openclaw-worktrees.cmd": `@"${process.execPath}" "${BIN}" %*\r\n` });
  const PATH = [join(folder, "bin"), TEST_ENV.PATH].join(delimiter);
  const environment = { ...TEST_ENV, PATH, HOME: folder, OPENCLAW_STATE_DIR: state };

  // A detached helper may still be at work in there.
  onTestFinished(() =>
    vi.waitFor(() => rmSync(folder, { recursive: true, force: true }), { timeout: 60_000 }),
  );

  function start(args: string[], { cwd = repo, input, env, program }: Launch = {}) {
    const command = WINDOWS ? [process.execPath, BIN] : ["openclaw-worktrees"];
    const [file, ...rest] = [...(program ? [program] : command), ...args];
    const child = spawn(file, rest, { cwd, env: { ...environment, ...env } });
    const printed = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const) {
      child[name].setEncoding("utf8").on("data", (text) => {
        printed[name] += text;
      });
    }
    // A command may refuse its input before reading all of it.
    child.stdin.on("error", () => {}).end(input);
    onTestFinished(() => void child.kill());
    return {
      child,
      done: once(child, "close").then(([status]) => ({ status, ...printed })),
      prints: (text: string) => vi.waitFor(() => expect(printed.stderr).toContain(text), { timeout: 60_000 }),
    };
  }

  const cli = (args: string[], launch?: Launch) => start(args, launch).done;
  const jsonWithStatus =
    (expected: number) =>
    async (...args: string[]) => {
      const { status, stdout, stderr } = await cli([...args, "--json"]);
      expect(status, stdout + stderr).toBe(expected);
      return JSON.parse(stdout);
    };

  return {
    folder,
    state,
    repo,
    environment,
    start,
    cli,
    json: jsonWithStatus(0),
    failure: jsonWithStatus(1),
    /** The environment for a command that believes that this much time has passed. */
    later(ms: number): NodeJS.ProcessEnv {
      const preload = join(folder, `later-${ms}.cjs`);
      writeFileSync(preload, `const now = Date.now; Date.now = () => now() + ${ms};`);
      return { NODE_OPTIONS: `--require=${JSON.stringify(preload)}` };
    },
    setupScript: (body: string) => write(repo, { ".openclaw/worktree-setup.sh": script(body) }),
  };
}
