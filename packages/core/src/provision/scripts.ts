import { open } from "node:fs/promises";
import { join } from "node:path";
import { StringDecoder } from "node:string_decoder";
import { setTimeout as sleep } from "node:timers/promises";
import type { Context } from "../context.ts";
import { withTemporary } from "../directories.ts";
import { abortedError, messageOf, throwIfAborted, type WorktreeError } from "../errors.ts";
import { findBundledShell } from "../git/installation.ts";
import { KiB } from "../protocol/bytes.ts";
import type { Row } from "../registry/records.ts";
import { type Child, type Exit, spawnGroup, supervise } from "../system/child.ts";
import { SHARED_LOG_FLAGS, WINDOWS } from "../system/platform.ts";
import { identifyProcess } from "../system/process-start.ts";
import { describeProcess } from "../system/processes.ts";
import { worktreeEnvironment } from "./environment.ts";
import { inspectScript, type ScriptKind, scriptFailure } from "./script-file.ts";
import { sourceOf } from "./source.ts";

const TAIL_CHARACTERS = 4000;
const POLL_MS = 50;
const READ_BYTES = 64 * KiB;

/** Whether a setup script started the process, which may since have left the script's process group. */
export function wasStartedBySetup(pid: number): boolean {
  return describeProcess(pid)?.environment.split("\0").includes("OPENCLAW_WORKTREE_SCRIPT=setup") ?? false;
}

/** Windows has no `#!`; Git for Windows brings a shell that does. */
async function commandFor(ctx: Context, script: string): Promise<[string, string[]]> {
  if (!WINDOWS) return [script, []];
  return [await findBundledShell(ctx.git), ["-c", '"$0"', script]];
}

/** Passes on what is appended to a file until the script has ended, and returns the last of it. */
async function follow(
  path: string,
  ended: Promise<unknown>,
  onOutput: (text: string) => void,
): Promise<string> {
  // It is opened again, because on Windows a read moves the position that the script writes at.
  const log = await open(path);
  const [decoder, buffer] = [new StringDecoder(), Buffer.alloc(READ_BYTES)];
  let [position, tail] = [0, ""];
  try {
    for (let running = true; running; ) {
      running = await Promise.race([ended.then(() => false), sleep(POLL_MS, true)]);
      for (const { size } = await log.stat(); position < size; ) {
        const { bytesRead } = await log.read(buffer, 0, buffer.length, position);
        if (bytesRead === 0) break;
        position += bytesRead;
        const text = decoder.write(buffer.subarray(0, bytesRead));
        tail = (tail + text).slice(-TAIL_CHARACTERS);
        onOutput(text);
      }
    }
    return tail;
  } finally {
    await log.close();
  }
}

/** Puts a script on record while we wait for it, so that it is ended if we die. It is also ended if the wait fails. */
async function withScriptOnRecord<T>(ctx: Context, child: Child, wait: () => Promise<T>): Promise<T> {
  const { leases } = ctx.registry;
  try {
    const token = leases.add("script", identifyProcess(child.pid));
    return await wait().finally(() => leases.release(token));
  } catch (error) {
    child.killAll("SIGKILL");
    throw error;
  }
}

function describe(exit: Exit, seconds: number): string {
  if (exit.stopped) return `did not finish within ${seconds} s (worktrees.setupTimeoutSeconds)`;
  return exit.signal ? `was ended by ${exit.signal}` : `exited with status ${exit.code}`;
}

/** Runs a script in the checkout. Fails with `setup-failed` unless it exits 0. */
export async function runScript(ctx: Context, row: Row, kind: ScriptKind, script: string): Promise<void> {
  const fail = (what: string, hint: string): WorktreeError => scriptFailure(kind, script, what, hint);
  const shebang = await inspectScript(kind, script);

  ctx.report({ step: kind, message: `Running ${script}` });
  const seconds = ctx.settings["worktrees.setupTimeoutSeconds"];
  await withTemporary(ctx, async (directory) => {
    // The output goes to a file and not a pipe, because a server that the script leaves running keeps it open, and
    // must outlive us.
    const logPath = join(directory, "output");
    const log = await open(logPath, SHARED_LOG_FLAGS);
    try {
      const [command, args] = await commandFor(ctx, script);
      throwIfAborted(ctx.signal);
      const child = await spawnGroup(command, args, {
        cwd: row.path,
        env: {
          ...ctx.env,
          PWD: row.path,
          OPENCLAW_SOURCE_TREE_PATH: sourceOf(row),
          ...worktreeEnvironment(ctx, row),
          OPENCLAW_WORKTREE_SCRIPT: kind,
        },
        stdio: ["ignore", log.fd, log.fd],
      }).catch((error) => {
        throw fail(
          `could not start (${messageOf(error)}). Its first line is: ${shebang}`,
          "Name an interpreter that exists on its #! line.",
        );
      });
      const ended = supervise(child, { timeoutMs: seconds * 1000, signal: ctx.signal });
      const tail = await withScriptOnRecord(ctx, child, () =>
        follow(logPath, ended, (message) => ctx.report({ step: kind, message, output: true })),
      );
      const exit = await ended;
      if (exit.stopped === "aborted") throw abortedError();
      if (exit.code === 0 && !exit.stopped) return;
      child.killAll("SIGKILL");
      const output = tail.trim() ? ` The end of its output:\n${tail.trimEnd()}` : "";
      throw fail(`${describe(exit, seconds)}.${output}`, "Fix the script, then try again.");
    } finally {
      await log.close();
    }
  });
}
