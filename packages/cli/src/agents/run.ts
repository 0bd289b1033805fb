import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  type CreateInput,
  type Owner,
  type Run,
  type Worktree,
  WorktreeError,
  withoutRepository,
} from "@openclaw/worktrees-core";
import { nameOfPullRequest } from "@openclaw/worktrees-core/protocol";
import { startHelper } from "../background.ts";
import type { Context } from "../context.ts";
import { describeCheckout, describeLossless } from "../terminal/outcomes.ts";
import { runAttached } from "./attached.ts";
import { withCheckpoints } from "./checkpoints.ts";

/**
 * Every `run` has the same owner, so that a later one can use any of their worktrees by name, even a generated
 * name.
 */
const RUN_OWNER: Owner = { kind: "session", id: "cli:run" };

function isMeant(worktree: Worktree, { name, branch, pr }: CreateInput): boolean {
  if (name !== undefined) return worktree.name === name;
  if (branch !== undefined) return worktree.branch === branch && worktree.status !== "removed";
  return pr !== undefined && worktree.name === nameOfPullRequest(pr);
}

async function createOrReuse(context: Context, input: CreateInput, repoRoot: string): Promise<Worktree> {
  const worktrees = context.worktrees();
  // A worktree from `create` is the same user's. It stays manual, and so is never removed for them.
  const manual = (await worktrees.list()).some(
    (one) => one.repoRoot === repoRoot && isMeant(one, input) && one.ownerKind === "manual",
  );
  const owner: Owner = manual ? { kind: "manual" } : RUN_OWNER;
  const checkout = await worktrees.create({ ...input, owner, runSetup: true, ...context.call });
  context.output.warn(...checkout.warnings);
  context.output.note(describeCheckout(checkout));
  // The command may run for hours, and the next create should not wait for that to find a checkout ready.
  startHelper(worktrees, context.openOptions);
  return checkout;
}

/** Gives the exit status: a shell's 127 and 126 when the program is missing or cannot start. */
async function execute(
  { output }: Context,
  { worktree, env: ofWorktree }: Run,
  cwd: string,
  program: string,
  args: string[],
): Promise<number> {
  const env = {
    ...withoutRepository(process.env),
    PWD: cwd,
    OPENCLAW_SOURCE_TREE_PATH: worktree.repoRoot,
    ...ofWorktree,
  };
  output.note(`Running in ${cwd}`);
  return runAttached(program, args, { cwd, env }).catch(({ code }: NodeJS.ErrnoException) => {
    const missing = code === "ENOENT";
    const message = missing ? `There is no command "${program}".` : `"${program}" could not start: ${code}.`;
    const hint = "Name a program on PATH or in the worktree. For shell syntax, use: sh -c '…'";
    output.fail(new WorktreeError("invalid-argument", message, hint));
    return missing ? 127 : 126;
  });
}

export async function runInWorktree(
  context: Context,
  input: CreateInput,
  program: string,
  args: string[],
): Promise<void> {
  const { output, call } = context;
  const worktrees = context.worktrees();
  const { repoRoot, subdirectory } = await worktrees.locate({ path: input.repoRoot });
  const { id } = await createOrReuse(context, input, repoRoot);
  const run = await worktrees.beginRun({ id, ...call });
  const { worktree } = run;
  try {
    const matching = join(worktree.path, subdirectory);
    const cwd = existsSync(matching) ? matching : worktree.path;
    process.exitCode = await withCheckpoints(context, id, async () =>
      context.signal.aborted ? 130 : execute(context, run, cwd, program, args),
    );
    run.setExitCode(process.exitCode);
    if (worktree.ownerKind === "manual") {
      return output.note(`Kept ${worktree.name}: it is a manual worktree, so it stays until you remove it.`);
    }
    // This gets no abort signal: the Ctrl-C that ended the command must not cancel what follows it.
    const result = await run.end({ onProgress: call.onProgress });
    output.warn(...(result.warnings ?? []));
    for (const line of describeLossless(output, worktree, result)) output.note(line);
    if (!result.removed) output.note(`It is in ${worktree.path}`);
  } finally {
    await run.release();
  }
}
