import { createHash } from "node:crypto";
import { realpath } from "node:fs/promises";
import { toWorktreeError, WorktreeError } from "@openclaw/worktrees-core";
import { toName } from "@openclaw/worktrees-core/protocol";
import { outcomeOf } from "../commands/remove.ts";
import type { Context } from "../context.ts";
import { reportCheckout } from "../terminal/outcomes.ts";
import { EXECUTABLE } from "../terminal/text.ts";
import { readHookInput } from "./hook-input.ts";

export async function createForHook(context: Context): Promise<void> {
  const input = await readHookInput(["cwd", "name"], context.signal);
  const worktrees = context.worktrees();
  const repoRoot = context.path(input.cwd);

  // "Fix login" and "fix/login" make the same name. Each is an owner of its own, so the second gets
  // the suffixed name.
  const digest = createHash("sha256").update(JSON.stringify(input.name)).digest("hex");
  const owner = { kind: "session", id: `claude-code:${digest.slice(0, 32)}` } as const;
  const plain = toName(input.name.normalize("NFKD").replace(/\p{Mark}/gu, ""));
  const suffixed = toName(`${plain.slice(0, 55) || "task"}-${digest.slice(0, 8)}`);
  const names = { name: plain || suffixed, fallbackName: suffixed };
  const checkout = await worktrees.create({ repoRoot, ...names, owner, runSetup: true, ...context.call });
  reportCheckout(context.output, checkout);
}

export async function removeForHook(context: Context): Promise<void> {
  const input = await readHookInput(["worktree_path"], context.signal);
  const worktrees = context.worktrees();
  const path = context.path(input.worktree_path);
  const worktree = await worktrees.get({ id: path });

  // Any path in a checkout finds it, but a hook that names a folder inside one means only that folder.
  const real = (folder: string) => realpath(folder).catch(() => folder);
  if ((await real(path)) !== (await real(worktree.path))) {
    const message = `${path} is inside the worktree ${worktree.name}, but is not a managed worktree itself.`;
    throw new WorktreeError("not-found", message, `To see their paths: ${EXECUTABLE} list`);
  }

  // This hook also fires when a subagent ends, and its parent then merges the branch.
  const result = await worktrees.remove({ id: worktree.id, keepBranch: "if-unmerged", ...context.call });
  const { lines, error } = outcomeOf(context.output, worktree, result);
  if (error) throw error;
  context.output.print(lines);
}

/** The plain words that a shell command starts with. The rest is left out, since it may hold a secret. */
function describeCommand({ tool_input }: Record<string, unknown>): string | undefined {
  const { command } = Object(tool_input);
  const start =
    typeof command === "string" && command.trim().match(/^[a-z]{1,20}( [a-z-]{1,20}){0,2}(?![\w=])/)?.[0];
  return start ? `before ${start}` : undefined;
}

/** It runs before each of an agent's commands, in any folder. So it prints nothing, and passes over other checkouts. */
export async function checkpointForHook(context: Context): Promise<void> {
  const input = await readHookInput(["cwd"], context.signal);
  const order = { cause: "hook", message: describeCommand(input), ifChanged: true } as const;
  try {
    const { warnings } = await context
      .worktrees()
      .checkpoint({ id: context.path(input.cwd), ...order, ...context.call });
    context.output.warn(...warnings);
  } catch (error) {
    if (toWorktreeError(error).code !== "not-found") throw error;
  }
}
