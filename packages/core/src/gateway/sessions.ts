import { randomUUID } from "node:crypto";
import { dirname, relative, sep } from "node:path";
import type { Run, Worktrees } from "../api.ts";
import { hasCode } from "../errors.ts";
import type {
  AgentWorkspace,
  MethodParams,
  MethodResult,
  PreservedWorktree,
  Worktree,
} from "../protocol/index.ts";
import { invalidRequest, toGatewayError } from "./errors.ts";
import type { Call } from "./method.ts";
import { checkOut, discardCheckout, discardOwned, placeIn } from "./session-checkout.ts";
import type { SessionEntry, SessionHost, SessionPlace } from "./session-host.ts";
import { type CreateParams, checkCombination, folderFor, hostParamsOf } from "./session-params.ts";
import type { WorkspaceSource } from "./workspaces.ts";

export interface SessionRun {
  cwd: string;
  /** Releases the activity lock. The checkout stays for the next turn. Safe to call twice. */
  end(): Promise<void>;
}

export const NOT_A_SOURCE = ["no-such-folder", "not-a-repository", "no-commits"] as const;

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
    const hostParams = hostParamsOf(params, this.host);
    checkCombination(params, call.admin);
    const agent = await this.agent(params.agentId);
    const workspace = await folderFor(params, agent);
    const {
      key = `agent:${agent.agentId}:${randomUUID()}`,
      label,
      execNode,
      worktreeSource,
      message,
    } = params;
    const row = { key, sessionId: randomUUID(), agentId: agent.agentId, label, execNode, worktreeSource };
    const entry: SessionEntry = { ...row, workspace, cwd: workspace, updatedAt: this.now() };
    const store = (place?: SessionPlace) =>
      this.host.create({ ...entry, ...place }, hostParams, { scopes: call.scopes });

    const made = await this.withKeyReserved(key, async () => {
      if (await this.host.get(key)) {
        throw invalidRequest("SESSION_EXISTS", `The session ${key} exists.`, "Use it, or give another key.");
      }
      if (!params.worktree) return void (await store());
      const request = { ...entry, name: params.worktreeName, baseRef: params.worktreeBaseRef };
      return checkOut(this.worktrees, this.host, request, call, store);
    }).catch((error) => {
      throw hasCode(error, "invalid-base", ...NOT_A_SOURCE)
        ? toGatewayError(error, "INVALID_REQUEST")
        : error;
    });

    // The host may have given it an id and fields of its own.
    const stored = { ...entry, ...made?.place, ...(await this.host.get(key)) };
    const result = { ok: true as const, key, sessionId: stored.sessionId, entry: stored };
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
    // A host may have copied the entry from another session, whose worktree is not this one's to remove.
    const worktreePreserved = await this.discardAll({ ...entry, key }, call);
    return { ok: true, key, deleted: true, archived, worktreePreserved };
  }

  /** A session is archived before its worktree goes, and unarchived only once that is back. */
  async patch(params: MethodParams<"sessions.patch">, call: Call): Promise<MethodResult<"sessions.patch">> {
    const { key, archived, expectedSessionId } = params;
    const entry = await this.entry(key);
    if (!this.host.setArchived) {
      throw invalidRequest(
        "NOT_SUPPORTED",
        "This host cannot archive sessions.",
        "Delete the session instead.",
      );
    }
    if ((expectedSessionId ?? entry.sessionId) !== entry.sessionId) {
      throw invalidRequest(
        "SESSION_CHANGED",
        `${key} now has another session id.`,
        "Read the session again.",
      );
    }
    if (!archived) await (await this.runIn(entry, call)).end();
    await this.host.setArchived(key, archived);
    const worktreePreserved = archived ? await this.discardAll({ ...entry, key }, call) : undefined;
    return { ok: true, key, entry: { ...(await this.entry(key)) }, worktreePreserved };
  }

  async removeIfEnded(key: string, call: Call): Promise<PreservedWorktree[]> {
    if (this.making.has(key)) return [];
    const entry = await this.host.get(key);
    return entry && entry.archivedAt === undefined ? [] : discardOwned(this.worktrees, key, call);
  }

  async beginRun(key: string, call: Call): Promise<SessionRun> {
    const entry = await this.entry(key);
    if (entry.archivedAt === undefined) return this.runIn(entry, call);
    throw invalidRequest("SESSION_ARCHIVED", `The session ${key} is archived.`, "Unarchive it first.");
  }

  /** Returns the session's own worktree if that has to stay, or else the first of its subtasks' that does. */
  private async discardAll(entry: SessionEntry, call: Call): Promise<PreservedWorktree | undefined> {
    // A registry that cannot be read fails the removal too, which then reports it.
    const path = (await this.worktreeOf(entry).catch(() => undefined))?.path ?? entry.cwd;
    const own =
      entry.worktree && (await discardCheckout(this.worktrees, entry.key, { ...entry.worktree, path }, call));
    const others = await discardOwned(this.worktrees, entry.key, call, entry.worktree?.id).catch(() => []);
    return own ?? others[0];
  }

  private async runIn(entry: SessionEntry, call: Call): Promise<SessionRun> {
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
        await this.host.move(entry.key, place);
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
  private async startAfresh(entry: SessionEntry, call: Call): Promise<SessionRun> {
    const { key } = entry;
    const { worktree, place } = await this.withKeyReserved(key, () =>
      checkOut(this.worktrees, this.host, entry, call, (moved) => this.host.move(key, moved)),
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
