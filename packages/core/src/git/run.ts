import { delimiter } from "node:path";
import { finished } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type { TimeLimits } from "../config/limits.ts";
import { errnoOf, throwIfAborted, WorktreeError } from "../errors.ts";
import type { BytePath } from "../system/byte-path.ts";
import { spawnPiped, supervise } from "../system/child.ts";
import { exists } from "../system/files.ts";
import { lowerPriority } from "../system/load.ts";
import { parentMark } from "../system/orphans.ts";
import { withoutLocalPrograms } from "../system/programs.ts";
import { waitForAll } from "../system/tasks.ts";
import { describeFailure } from "./failure.ts";
import { BASIC_CONFIG, POLICY_CONFIG } from "./policy.ts";

const STDERR_TAIL = 4000;

export interface GitOptions {
  env: NodeJS.ProcessEnv;
  limits: TimeLimits;
  /** Names us on each git's command line, so that one which outlives us can be found and ended. */
  parent: string;
  signal?: AbortSignal;
  lowPriority?: boolean;
  /** Leaves the user's settings and hooks in force. Only as-user.ts sets this. */
  actsAsUser?: boolean;
  config?: string[];
  /** Where git looks for a repository when there is no `gitDir`. */
  cwd?: string;
  gitDir?: string;
  workTree?: string;
  indexFile?: string;
  /** Where new objects are written, in place of the repository's own directory. */
  objectDir?: string;
  /** Other directories of objects to read. */
  alternateDirs?: string[];
}

export interface RunOptions {
  input?: Buffer | string;
  /** Exit codes besides 0 that are answers, not failures. */
  accept?: number[];
  config?: string[];
  env?: NodeJS.ProcessEnv;
  timeoutMs?: number;
  stallMs?: number;
  /** Takes the output as it comes, instead of collecting it. */
  onData?: (data: Buffer) => void;
  /** Takes all that git says on stderr, for a command that reports a failure there and still exits 0. */
  onStderr?: (text: string) => void;
}

export interface GitResult {
  code: number;
  stdout: Buffer;
  stderr: string;
}

/** Starts git under the one policy, in one place: a repository, and perhaps a work tree and an index. */
export class Git {
  readonly options: GitOptions;

  constructor(options: GitOptions) {
    this.options = options;
  }

  with(changes: Partial<GitOptions>): Git {
    return new Git({ ...this.options, ...changes });
  }

  async run(args: string[], options: RunOptions = {}): Promise<GitResult> {
    const { env, limits, parent, signal, gitDir, workTree, indexFile, objectDir, alternateDirs } =
      this.options;
    throwIfAborted(signal);
    const cwd = workTree ?? gitDir ?? this.options.cwd;
    const policy = this.options.actsAsUser ? BASIC_CONFIG : POLICY_CONFIG;
    const config = [parentMark(parent), policy, this.options.config ?? [], options.config ?? []]
      .flat()
      .flatMap((setting) => ["-c", setting]);
    const child = await spawnPiped("git", [...config, ...args], {
      cwd,
      env: {
        ...env,
        ...(!this.options.actsAsUser && withoutLocalPrograms(env)),
        GIT_DIR: gitDir,
        GIT_WORK_TREE: workTree,
        GIT_INDEX_FILE: indexFile,
        GIT_OBJECT_DIRECTORY: objectDir,
        // Without quotes, git would split the path at a colon.
        GIT_ALTERNATE_OBJECT_DIRECTORIES: alternateDirs?.map(quotePath).join(delimiter),
        ...options.env,
      },
    }).catch((error) => {
      throw startError(error, cwd);
    });
    if (this.options.lowPriority) lowerPriority(child.pid);
    // A git that stops reading says why through its exit code.
    child.stdin?.on("error", () => {}).end(options.input);
    const output: Buffer[] = [];
    let stderr = "";
    child.stdout?.on("data", options.onData ?? ((data: Buffer) => output.push(data)));
    child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      stderr = (stderr + text).slice(-STDERR_TAIL);
      options.onStderr?.(text);
    });

    const timeoutMs = options.timeoutMs ?? limits.gitMs;
    const [exit] = await waitForAll([
      supervise(child, { timeoutMs, stallMs: options.stallMs, signal }),
      child.stdout && finished(child.stdout),
    ]);
    // An SSH master or a credential daemon may hold stderr open long after git has gone.
    if ((exit.code !== 0 || options.onStderr) && child.stderr)
      await Promise.race([finished(child.stderr), sleep(200, 0, { ref: false })]);
    child.stderr?.destroy();
    if (exit.stopped || exit.code === null || (exit.code !== 0 && !options.accept?.includes(exit.code))) {
      const limitMs = exit.stopped === "stalled" ? (options.stallMs ?? 0) : timeoutMs;
      throw await describeFailure({ args, exit, stderr, limitMs, folder: cwd });
    }
    return { code: exit.code, stdout: Buffer.concat(output), stderr };
  }

  async text(args: string[], options?: RunOptions): Promise<string> {
    return (await this.run(args, options)).stdout.toString().replace(/\n$/, "");
  }

  async lines(args: string[], options?: RunOptions): Promise<string[]> {
    const text = await this.text(args, options);
    return text === "" ? [] : text.split("\n");
  }

  /** Hands over each field of `-z` output as it comes, so that a long listing is never held whole. */
  async eachField(
    args: string[],
    visit: (field: BytePath) => void,
    { separator = "\0", ...options }: RunOptions & { separator?: string } = {},
  ): Promise<void> {
    let partial = "";
    const onData = (data: Buffer): void => {
      const fields = (partial + data.toString("latin1")).split(separator);
      partial = fields.pop() ?? "";
      for (const field of fields) visit(field);
    };
    await this.run(args, { ...options, onData });
  }

  async fields(args: string[], options?: RunOptions & { separator?: string }): Promise<BytePath[]> {
    const fields: BytePath[] = [];
    await this.eachField(args, (field) => fields.push(field), options);
    return fields;
  }
}

/** Quotes a path in the C style that git reads. */
export function quotePath(path: string): string {
  return `"${path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
}

function startError(error: unknown, cwd: string | undefined): unknown {
  if (errnoOf(error) !== "ENOENT") return error;
  return cwd && !exists(cwd)
    ? new WorktreeError("no-such-folder", `${cwd} does not exist.`, "Check the path.")
    : new WorktreeError("git-failed", "git was not found on PATH.", "Install git 2.39 or later.");
}
