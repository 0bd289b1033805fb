// Checking the params of `sessions.create`, beyond what their schema can say.

import { stat } from "node:fs/promises";
import { posix, win32 } from "node:path";
import { type AgentWorkspace, type MethodParams, sessionMethods } from "../protocol/index.ts";
import { type GatewayError, invalidRequest, missingScope } from "./errors.ts";
import { absolutePath } from "./paths.ts";
import type { HostParams, SessionHost } from "./session-host.ts";

export type CreateParams = MethodParams<"sessions.create">;

/** Stock OpenClaw's params that neither choose where a session runs nor start a turn. */
const STOCK_PARAMS = [
  "category",
  "contextWindow",
  "displayName",
  "emitCommandHooks",
  "fastMode",
  "fork",
  "forkFrom",
  "model",
  "parentSessionKey",
  "permissionMode",
  "spawnDepth",
  "succeedsParent",
  "thinkingLevel",
  "titleSource",
  "toolOverrides",
  "visibility",
];

function refuse(message: string, hint: string): GatewayError {
  return invalidRequest("INVALID_PARAMS", message, hint);
}

/** A key that nobody knows is refused, since a mistyped `worktree` would put the agent in the user's own checkout. */
export function hostParamsOf(params: CreateParams, host: SessionHost): HostParams {
  const ours = sessionMethods["sessions.create"].params.shape;
  const entries = Object.entries(params).filter(([name]) => !Object.hasOwn(ours, name));
  const allowed = [...STOCK_PARAMS, ...(host.params ?? [])];
  const [unknown] = entries.find(([name]) => !allowed.includes(name)) ?? [];
  if (unknown === undefined) return Object.fromEntries(entries);
  const hint = `Use only: ${[...Object.keys(ours), ...allowed].join(", ")}.`;
  throw refuse(`sessions.create has no param ${JSON.stringify(unknown.slice(0, 100))}.`, hint);
}

export function checkCombination(params: CreateParams, admin: boolean): void {
  if (!admin && (params.cwd ?? params.execNode) !== undefined) {
    throw missingScope("operator.admin", "A session with its own cwd or node");
  }
  if (
    !params.worktree &&
    (params.worktreeName ?? params.worktreeBaseRef ?? params.worktreeSource) !== undefined
  ) {
    throw refuse("worktreeName, worktreeBaseRef and worktreeSource need a worktree.", "Add worktree: true.");
  }
  if (params.worktreeSource && (params.cwd ?? params.worktreeBaseRef) !== undefined) {
    throw refuse("An empty worktree has no source and no base.", "Leave out cwd and worktreeBaseRef.");
  }
  if (params.execNode === undefined) return;
  if (params.worktree) throw refuse("A worktree cannot be made on a node.", "Leave out one of the two.");
  if (![posix, win32].some((style) => style.isAbsolute(params.cwd ?? ""))) {
    throw refuse("execNode needs an absolute cwd.", "Give the full path of the folder on that node.");
  }
}

export async function folderFor(params: CreateParams, agent: AgentWorkspace): Promise<string> {
  if (params.cwd === undefined) return agent.path;
  if (params.execNode !== undefined) return params.cwd;
  const cwd = absolutePath("cwd", params.cwd);
  if ((await stat(cwd).catch(() => undefined))?.isDirectory()) return cwd;
  throw invalidRequest("no-such-folder", `${cwd} is not a folder.`, "Give a folder that exists.");
}
