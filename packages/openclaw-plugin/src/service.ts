// The plugin while the Gateway runs: it opens the worktrees, answers the methods, and follows OpenClaw's sessions.

import { openWorktrees, type Worktrees } from "@openclaw/worktrees-core";
import {
  type Caller,
  createSessionGateway,
  invalidRequest,
  parseParams,
  type SessionGateway,
  sessionActivity,
  toGatewayError,
} from "@openclaw/worktrees-core/gateway";
import { sessionMethods } from "@openclaw/worktrees-core/protocol";
import { Cards } from "./cards.ts";
import { explain } from "./explain.ts";
import { PLUGIN_ID, PROGRESS_EVENT } from "./names.ts";
import { OpenClaw } from "./openclaw.ts";
import type {
  Dispatch,
  LifecycleEvent,
  Logger,
  MethodRequest,
  Runtime,
  ServiceContext,
} from "./plugin-api.ts";
import { Queues } from "./queues.ts";
import { OpenClawSessions } from "./session-host.ts";
import { agentOf, fullKey } from "./session-keys.ts";
import { SessionRecords } from "./session-records.ts";
import { Tools } from "./tools.ts";
import { Turns } from "./turns.ts";

type SessionMethod = keyof typeof sessionMethods;

function callerOf({ client, context, signal }: MethodRequest): Caller {
  const connIds = new Set(client?.connId ? [client.connId] : []);
  const send: Caller["send"] = ({ payload }) =>
    context.broadcastToConnIds?.(PROGRESS_EVENT, payload, connIds);
  return { scopes: client?.connect.scopes ?? [], signal, send };
}

export class Service {
  readonly turns: Turns;
  readonly tools: Tools;
  private readonly logger: Logger;
  private readonly openclaw: OpenClaw;
  private readonly records: SessionRecords;
  private readonly sessions: OpenClawSessions;
  private readonly worktrees: Worktrees;
  private readonly gateway: SessionGateway;
  private readonly cards: Cards;
  private readonly stopping = new AbortController();
  private readonly unsubscribe: (() => void) | undefined;
  /** A call of ours on a session must end before OpenClaw's notice of its effect is acted on. */
  private readonly sessionWork = new Queues();

  constructor(runtime: Runtime, dispatch: Dispatch, { stateDir, logger, gatewayEvents }: ServiceContext) {
    this.logger = {
      info: (message) => logger.info(`${PLUGIN_ID}: ${message}`),
      warn: (message) => logger.warn(`${PLUGIN_ID}: ${message}`),
    };
    this.openclaw = new OpenClaw(runtime, dispatch);
    this.records = new SessionRecords(stateDir);
    this.sessions = new OpenClawSessions(this.openclaw, this.records, (key) => this.turns.endAll(key));
    this.worktrees = openWorktrees({ stateDir, ownerActivity: sessionActivity(this.sessions) });
    this.gateway = createSessionGateway({
      worktrees: this.worktrees,
      workspaces: () => this.openclaw.workspaces(),
      host: this.sessions,
      signal: this.stopping.signal,
    });
    this.turns = new Turns(this.worktrees, this.gateway, this.sessions, this.logger);
    this.tools = new Tools(this.worktrees, this.sessions, this.turns);
    this.cards = new Cards(this.worktrees, this.openclaw, this.logger);

    this.worktrees.watch(() => gatewayEvents?.emit("changed", {}, { scope: "operator.read" }));
    this.worktrees.startScheduler({
      onResult: ({ outcome, removed }) => this.logger.info(`cleanup ${outcome}, ${removed.length} removed`),
      onError: (error) => this.logger.warn(`cleanup failed: ${explain(error)}`),
    });
    this.unsubscribe = gatewayEvents?.onSessionsChanged(({ sessionKey, phase }) => {
      if (phase === undefined) void this.followSession(sessionKey);
    });
    this.catchUp().catch((error) => this.logger.warn(explain(error)));
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    this.unsubscribe?.();
    await Promise.all([this.turns.endAll(), this.sessionWork.drain()]);
    await this.worktrees.close();
  }

  async answer(method: string, request: MethodRequest): Promise<void> {
    await this.call(method, request.params, callerOf(request)).then(
      (result) => request.respond(true, result),
      (error) => request.respond(false, undefined, toGatewayError(error).toJSON()),
    );
  }

  async followRun({ runId, sessionKey = "", data }: LifecycleEvent): Promise<void> {
    if (data.phase === "start") this.turns.markRunning(runId);
    if (!data.executionSettled) return;
    await this.turns.end(runId);
    // A worker that has yielded goes on once its subagents are done.
    if (!data.yielded)
      await this.cards.finishRunOf(sessionKey).catch((error) => this.logger.warn(explain(error)));
  }

  private async call(method: string, params: unknown, caller: Caller): Promise<unknown> {
    if (method === "workboard.dispatch") return this.cards.dispatch(params, caller.scopes, caller.signal);
    if (method in sessionMethods) return this.callOnSession(method as SessionMethod, params, caller);
    return this.gateway.call(method, params, caller);
  }

  private async callOnSession(method: SessionMethod, given: unknown, caller: Caller): Promise<unknown> {
    const params: { key?: string; agentId?: string; worktree?: boolean } = {
      ...parseParams(method, sessionMethods[method].params, given),
    };
    params.key &&= fullKey(params.key, params.agentId ?? this.openclaw.agent()?.agentId ?? "");
    if (method === "sessions.create") {
      this.openclaw.requireTurnHooks();
      params.worktree ??= true;
      const keysAgent = agentOf(params.key ?? "");
      params.agentId = params.agentId?.toLowerCase() ?? keysAgent;
      if ((keysAgent ?? params.agentId) !== params.agentId) {
        const hint = "Leave out agentId, or give that agent's key.";
        throw invalidRequest("INVALID_PARAMS", `${params.key} is a key of another agent.`, hint);
      }
    }
    const call = () => this.gateway.call(method as string, params, caller);
    return params.key === undefined ? call() : this.sessionWork.add(params.key, call);
  }

  /** Sessions may have been deleted or archived while the plugin was off. */
  private async catchUp(): Promise<void> {
    for await (const key of this.records.keys()) await this.followSession(key);
  }

  /** Brings our side up to date with what OpenClaw has done to a session by itself. */
  private async followSession(key: string): Promise<void> {
    if (agentOf(key) === undefined || this.stopping.signal.aborted) return;
    await this.sessionWork
      .add(key, async () => {
        const row = this.openclaw.session(key);
        if (row && row.archivedAt === undefined) return this.sessions.keepFolder(key);
        await this.turns.endAll(key);
        // Deleting takes an admin, so the teardown script may run. Archiving does not.
        const scopes = [row ? "operator.write" : "operator.admin"];
        for (const { path, reason } of await this.gateway.removeIfEnded(key, { scopes }))
          this.logger.warn(`The session ${key} has ended, but ${path} stays (${reason}).`);
        if (!row) await this.records.delete(key);
      })
      .catch((error) => this.logger.warn(explain(error)));
  }
}
