import type { OpenOptions } from "../api.ts";
import type { Caller } from "./method.ts";

/** Where a session runs. */
export interface SessionPlace {
  /** The folder that was asked for: the agent's workspace, or an explicit `cwd`. */
  workspace: string;
  /** The working directory of its runs: `workspace`, or the matching folder of its worktree. */
  cwd: string;
  worktree?: { id: string; branch: string; repoRoot: string };
}

export interface SessionEntry extends SessionPlace {
  key: string;
  sessionId: string;
  agentId: string;
  label?: string;
  /** The paired node that `cwd` is on. */
  execNode?: string;
  /** Its worktree began with no files, and not as a checkout of `workspace`. */
  worktreeSource?: "empty";
  /** When it was archived, for as long as it is. */
  archivedAt?: number;
  /** The time of its last activity, which the host keeps up to date. Idle cleanup counts from it. */
  updatedAt: number;
}

/** The params of `sessions.create` that mean nothing to us, unchecked. */
export type HostParams = Record<string, unknown>;

/** The host owns chats and agent runs. This is all that we ask of it. */
export interface SessionHost {
  /** `undefined` means that there is no such session. Throw when that is not certain. */
  get(key: string): Promise<SessionEntry | undefined>;
  /** Stores a new entry. It checks `params` itself, against the caller's scopes too. */
  create(entry: SessionEntry, params: HostParams, caller: Pick<Caller, "scopes">): Promise<void>;
  /** The names of the params that it takes besides stock OpenClaw's, such as `model`. */
  params?: readonly string[];
  /** Sets or clears `archivedAt`. Before it archives, it ends the session's runs and waits for them. */
  setArchived?(key: string, archived: boolean): Promise<void>;
  /** The session's worktree came back under another branch name or path, or had to be made anew. */
  move(key: string, place: SessionPlace): Promise<void>;
  /** Starts a turn, without waiting for its end. Rejects only when the turn did not start. */
  send(key: string, message: string, caller: Pick<Caller, "scopes">): Promise<void>;
  /** Ends the session's runs, waits for them, and deletes it. Returns the transcripts that it archived. */
  delete(key: string): Promise<string[]>;
}

/** For `openWorktrees`: a chat in use keeps its checkout, and so does a lookup that fails. */
export function sessionActivity(host: Pick<SessionHost, "get">): NonNullable<OpenOptions["ownerActivity"]> {
  return async ({ id, ownerKind, ownerId }) => {
    if (ownerKind !== "session" || ownerId === undefined) return undefined;
    const entry = await host.get(ownerId);
    return entry?.worktree?.id === id ? { lastActiveAt: entry.updatedAt } : undefined;
  };
}
