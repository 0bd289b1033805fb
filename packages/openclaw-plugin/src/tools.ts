// Carries out the agent tools. An agent names no path and no id: it reaches only the repository that it runs in,
// and only the worktrees of its own session.

import type { Worktree, Worktrees } from "@openclaw/worktrees-core";
import { parseParams } from "@openclaw/worktrees-core/gateway";
import { explain } from "./explain.ts";
import { borrowedWorktree, isLive } from "./find-worktree.ts";
import type { ToolContext } from "./plugin-api.ts";
import { Queues } from "./queues.ts";
import type { OpenClawSessions } from "./session-host.ts";
import { TOOL_SPECS, type ToolName } from "./tool-specs.ts";
import type { Turns } from "./turns.ts";

export const MAX_WORKTREES_PER_SESSION = 16;

interface ToolCall {
  key: string;
  folder: string;
  /** The worktree that the session runs in, if it runs in one. */
  current: Worktree | undefined;
  owned: Worktree[];
  isAdmin: boolean;
  signal: AbortSignal | undefined;
}

class ToolRefusal extends Error {}

function refuse(message: string): never {
  throw new ToolRefusal(message);
}

export class Tools {
  /** A model may make many calls at once, and the limit must hold for those too. */
  private readonly calls = new Queues();

  constructor(
    private readonly worktrees: Worktrees,
    private readonly sessions: OpenClawSessions,
    private readonly turns: Turns,
  ) {}

  async call(name: ToolName, args: unknown, context: ToolContext, signal?: AbortSignal): Promise<object> {
    const key = context.sessionKey ?? "";
    const work = async () => {
      const call = await this.describeCall(key, context, signal);
      return name === "worktree_create" ? this.create(args, call) : this.checkpoint(args, call);
    };
    return this.calls.add(key, work).catch((cause) => {
      throw cause instanceof ToolRefusal ? cause : new Error(explain(cause), { cause });
    });
  }

  private async describeCall(key: string, context: ToolContext, signal?: AbortSignal): Promise<ToolCall> {
    const [entry, all] = await Promise.all([this.sessions.get(key), this.worktrees.list()]);
    if (!entry) refuse(`There is no session ${key}. Call this tool from a turn of a session.`);
    const current = all.find(({ id }) => id === entry.worktree?.id) ?? borrowedWorktree(all, key, entry.cwd);
    const owned = all.filter(({ ownerKind, ownerId }) => ownerKind === "session" && ownerId === key);
    return { key, folder: entry.cwd, current, owned, isAdmin: context.senderIsOwner === true, signal };
  }

  private async create(args: unknown, call: ToolCall): Promise<object> {
    const { name, baseRef } = parseParams("worktree_create", TOOL_SPECS.worktree_create.args, args);
    const { key, current, owned, signal } = call;
    const earlier = owned.find((one) => one.name === name);
    if (earlier && earlier === current) refuse(`You run in ${name} already. Choose another name.`);
    if (owned.filter((one) => isLive(one) && one !== earlier).length >= MAX_WORKTREES_PER_SESSION)
      refuse(
        `A session may have ${MAX_WORKTREES_PER_SESSION} worktrees. Use one again, or have one removed.`,
      );
    const created = await this.worktrees.create({
      // The setup script comes from the source, so that must not be a worktree whose files the agent has written.
      repoRoot: current?.repoRoot ?? call.folder,
      baseRef: baseRef ?? (earlier ? undefined : (current?.branch ?? "HEAD")),
      name,
      owner: { kind: "session", id: key },
      runSetup: call.isAdmin,
      signal,
    });
    await this.turns.hold(key, created.id);
    const { path, branch, outcome, warnings } = created;
    return { name: created.name, path, branch, outcome, warnings };
  }

  private async checkpoint(args: unknown, { current, owned, signal }: ToolCall): Promise<object> {
    const { name, message } = parseParams("worktree_checkpoint", TOOL_SPECS.worktree_checkpoint.args, args);
    const worktree = name === undefined ? current : [current, ...owned].find((one) => one?.name === name);
    if (!worktree) {
      const what =
        name === undefined ? "does not run in a managed worktree" : `has no worktree named ${name}`;
      refuse(`This session ${what}. Give the name of one that worktree_create made.`);
    }
    const { number, warnings } = await this.worktrees.checkpoint({ id: worktree.id, message, signal });
    return { name: worktree.name, checkpoint: number, warnings };
  }
}
