import { randomUUID } from "node:crypto";
import { stat } from "node:fs/promises";
import { dirname, posix, relative, sep, win32 } from "node:path";
import type { Run, Worktrees } from "../api.ts";
import { hasCode } from "../errors.ts";
import type { AgentWorkspace, MethodParams, MethodResult, Worktree } from "../protocol/index.ts";
import { invalidRequest, missingScope, toGatewayError } from "./errors.ts";
import type { Call } from "./method.ts";
import { checkOut, discard, placeIn } from "./session-checkout.ts";
import type { SessionEntry, SessionHost } from "./session-host.ts";
import { absolutePath, type WorkspaceSource } from "./workspaces.ts";

type CreateParams = MethodParams<"sessions.create">;

export interface SessionRun {
  cwd: string;
  /** Releases the activity lock. The checkout stays for the next turn. Safe to call twice. */
  end(): Promise<void>;
}

const BAD_SOURCE = ["invalid-base", "no-such-folder", "not-a-repository", "no-commits"] as const;

function checkCombination(params: CreateParams, admin: boolean): void {
  const refuse = (message: string, hint: string) => invalidRequest("INVALID_PARAMS", message, hint);
  if (!admin && (params.cwd ?? params.execNode) !== undefined) {
    throw missingScope("operator.admin", "A session with its own cwd or node");
  }
  if (!params.worktree && (params.worktreeName ?? params.worktreeBaseRef) !== undefined) {
    throw refuse("worktreeName and worktreeBaseRef need a worktree.", "Add worktree: true.");
  }
  if (params.execNode === undefined) return;
  if (params.worktree) throw refuse("A worktree cannot be made on a node.", "Leave out one of the two.");
  if (![posix, win32].some((style) => style.isAbsolute(params.cwd ?? ""))) {
    throw refuse("execNode needs an absolute cwd.", "Give the full path of the folder on that node.");
  }
}

async function folderFor(params: CreateParams, agent: AgentWorkspace): Promise<string> {
  if (params.cwd === undefined) return agent.path;
  if (params.execNode !== undefined) return params.cwd;
  const cwd = absolutePath("cwd", params.cwd);
  if ((await stat(cwd).catch(() => undefined))?.isDirectory()) return cwd;
  throw invalidRequest("no-such-folder", `${cwd} is not a folder.`, "Give a folder that exists.");
}

/** The worktree side of the host's sessions. */
export class Sessions {
  /** Keys whose session or worktree is being made, so that two calls cannot each make one. */
  private readonly making = new Set<string>();

  constructor(
    private readonly worktrees: Worktrees,
    private readonly host: SessionHost,
    private readonly workspaces: WorkspaceSource,
    private readonly now: () => number,
  ) {}

  async create(params: CreateParams, call: Call): Promise<MethodResult<"sessions.create">> {
    checkCombination(params, call.admin);
    const agent = await this.agent(params.agentId);
    const workspace = await folderFor(params, agent);
    const { key = `agent:${agent.agentId}:${randomUUID()}`, label, execNode, message } = params;
    const row = { key, sessionId: randomUUID(), agentId: agent.agentId, label, execNode };
    const entry: SessionEntry = { ...row, workspace, cwd: workspace, updatedAt: this.now() };

    const made = await this.withKeyReserved(key, async () => {
      if (await this.host.get(key)) {
        throw invalidRequest("SESSION_EXISTS", `The session ${key} exists.`, "Use it, or give another key.");
      }
      if (!params.worktree) return void (await this.host.create(entry));
      const request = { key, workspace, name: params.worktreeName, baseRef: params.worktreeBaseRef };
      return checkOut(this.worktrees, request, call, (place) => this.host.create({ ...entry, ...place }));
    }).catch((error) => {
      throw hasCode(error, ...BAD_SOURCE) ? toGatewayError(error, "INVALID_REQUEST") : error;
    });

    const result = { ok: true as const, key, sessionId: row.sessionId, entry: { ...entry, ...made?.place } };
    const created = { ...result, worktree: made?.worktree, runStarted: false };
    if (message === undefined) return created;
    return this.host.send(key, message, { scopes: call.scopes }).then(
      () => ({ ...created, runStarted: true }),
      (error) => ({ ...created, runError: toGatewayError(error).toJSON() }),
    );
  }

  async delete({ key }: { key: string }, call: Call): Promise<MethodResult<"sessions.delete">> {
    const entry = await this.host.get(key);
    if (!entry) return { ok: true, key, deleted: false, archived: [] };
    const archived = await this.host.delete(key);
    // A registry that cannot be read fails the removal too, which then reports it.
    const path = (await this.worktreeOf(entry).catch(() => undefined))?.path ?? entry.cwd;
    const worktreePreserved =
      entry.worktree && (await discard(this.worktrees, key, { ...entry.worktree, path }, call));
    return { ok: true, key, deleted: true, archived, worktreePreserved };
  }

  async beginRun(key: string, call: Call): Promise<SessionRun> {
    const entry = await this.entry(key);
    if (!entry.worktree) return { cwd: entry.cwd, end: async () => {} };
    if (!(await this.worktreeOf(entry))) return this.startAfresh(entry, call);
    const run = await this.worktrees.beginRun({
      id: entry.worktree.id,
      runSetup: call.admin,
      ...call.options,
    });
    call.warn("restore", run.worktree.warnings);
    return this.toSessionRun(run, async () => {
      // An undone removal can put the checkout back beside its old path, which `cwd` still names.
      const [, ...folders] = relative(dirname(run.worktree.path), entry.cwd).split(sep);
      const place = await placeIn(run.worktree, entry.workspace, folders.join(sep));
      if (place.cwd !== entry.cwd || run.worktree.branch !== entry.worktree?.branch)
        await this.host.move(key, place);
      return place.cwd;
    });
  }

  async touch(key: string): Promise<void> {
    const worktree = await this.worktreeOf(await this.entry(key));
    if (worktree) await this.worktrees.touch({ id: worktree.id });
  }

  async entry(key: string): Promise<SessionEntry> {
    const entry = await this.host.get(key);
    if (entry) return entry;
    throw invalidRequest("UNKNOWN_SESSION", `There is no session ${key}.`, "Create it first.");
  }

  /** A chat can outlive its snapshot. It then goes on in a new worktree, never in the user's own checkout. */
  private async startAfresh({ key, workspace }: SessionEntry, call: Call): Promise<SessionRun> {
    const { worktree, place } = await this.withKeyReserved(key, () =>
      checkOut(this.worktrees, { key, workspace }, call, (moved) => this.host.move(key, moved)),
    );
    call.warn("restore", ["The session's snapshot has expired, so it goes on in a new worktree."]);
    return this.toSessionRun(await this.worktrees.beginRun({ id: worktree.id }), async () => place.cwd);
  }

  private async toSessionRun(run: Run, prepare: () => Promise<string>): Promise<SessionRun> {
    try {
      return { cwd: await prepare(), end: () => run.release() };
    } catch (error) {
      await run.release();
      throw error;
    }
  }

  private async worktreeOf({ worktree }: SessionEntry): Promise<Worktree | undefined> {
    if (!worktree) return undefined;
    return this.worktrees.get({ id: worktree.id }).catch((error) => {
      if (hasCode(error, "not-found")) return undefined;
      throw error;
    });
  }

  private async agent(agentId: string | undefined): Promise<AgentWorkspace> {
    const agent = (await this.workspaces()).find((one) => agentId === undefined || one.agentId === agentId);
    if (agent) return agent;
    const message = agentId === undefined ? "No agent has a workspace." : `There is no agent ${agentId}.`;
    throw invalidRequest("UNKNOWN_AGENT", message, "Name an agent that has a configured workspace.");
  }

  private async withKeyReserved<T>(key: string, work: () => Promise<T>): Promise<T> {
    if (this.making.has(key)) {
      throw invalidRequest("SESSION_BUSY", `Another call is setting up ${key}.`, "Wait for it to finish.");
    }
    this.making.add(key);
    return work().finally(() => this.making.delete(key));
  }
}
