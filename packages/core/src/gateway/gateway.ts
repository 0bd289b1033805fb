import { EventEmitter } from "node:events";
import type { Worktrees } from "../api.ts";
import {
  createMethods,
  type EventName,
  type GatewayEvent,
  type MethodName,
  type MethodParams,
  type MethodResult,
  type PreservedWorktree,
  sessionMethods,
  suggestionMethods,
  worktreeMethods,
} from "../protocol/index.ts";
import { createHandlers } from "./creates.ts";
import { invalidRequest } from "./errors.ts";
import { type Caller, defineMethods, describeCall, type Method } from "./method.ts";
import type { SessionHost } from "./session-host.ts";
import { type SessionRun, Sessions } from "./sessions.ts";
import { type AgentTool, canActOnSuggestions, spawnTaskTool, type TurnOrigin } from "./spawn-task.ts";
import { Suggestions } from "./suggestions.ts";
import type { WorkspaceSource } from "./workspaces.ts";
import { worktreeHandlers } from "./worktree-methods.ts";

export interface GatewayOptions {
  worktrees: Worktrees;
  /** Default: none, so only an admin can read branches. */
  workspaces?: WorkspaceSource;
  /** Abort it when the host stops. That cancels the creates that clients have left running. */
  signal?: AbortSignal;
}

export interface Gateway {
  methods: ReadonlyMap<string, Method>;
  events: readonly EventName[];
  /** Rejects only with a `GatewayError`. */
  call<M extends MethodName>(method: M, params: MethodParams<M>, caller: Caller): Promise<MethodResult<M>>;
  call(method: string, params: unknown, caller: Caller): Promise<unknown>;
  /** Gives the events to pass on to every client with read scope, until the returned function is called. */
  subscribe(listener: (event: GatewayEvent) => void): () => void;
}

export interface SessionGatewayOptions extends GatewayOptions {
  workspaces: WorkspaceSource;
  host: SessionHost;
  now?: () => number;
}

export interface SessionGateway extends Gateway {
  /** Call it before each turn. It restores the checkout if cleanup removed it, and holds it until `end`. */
  beginRun(key: string, caller: Caller): Promise<SessionRun>;
  /** For a session that the host archived or deleted by itself: saves and removes its worktrees. Gives those that stay. */
  removeIfEnded(key: string, caller: Caller): Promise<PreservedWorktree[]>;
  /** Records activity other than a run, where cleanup in other processes sees it too. */
  touch(key: string): Promise<void>;
  /** The tools to offer the agent for one turn. */
  tools(key: string, origin: TurnOrigin): AgentTool[];
}

function dispatcher(methods: Gateway["methods"]): Gateway["call"] {
  return (async (name: string, params: unknown, caller: Caller) => {
    const method = methods.get(name);
    if (method) return method.call(params, caller);
    const hint = `Use one of: ${[...methods.keys()].join(", ")}.`;
    throw invalidRequest("UNKNOWN_METHOD", `Unknown method: ${name.slice(0, 100)}`, hint);
  }) as Gateway["call"];
}

/** The `worktrees.*` methods. */
export function createGateway({ worktrees, workspaces = () => [], signal }: GatewayOptions): Gateway {
  const methods = new Map([
    ...defineMethods(worktreeMethods, worktreeHandlers(worktrees, workspaces)),
    ...defineMethods(createMethods, createHandlers(worktrees, signal)),
  ]);
  return {
    methods,
    events: ["worktrees.changed", "worktrees.progress"],
    call: dispatcher(methods),
    subscribe: (listener) => worktrees.watch(() => listener({ event: "worktrees.changed", payload: {} })),
  };
}

/** The `worktrees.*` methods with `sessions.*` and `taskSuggestions.*`, for a host that runs agents. */
export function createSessionGateway(options: SessionGatewayOptions): SessionGateway {
  const { worktrees, workspaces, host, now = Date.now } = options;
  const base = createGateway(options);
  const news = new EventEmitter<{ event: [GatewayEvent] }>().setMaxListeners(0);
  const sessions = new Sessions(worktrees, host, workspaces, now);
  const suggestions = new Suggestions(
    sessions,
    (payload) => news.emit("event", { event: "task.suggestion", payload }),
    now,
  );
  const methods = new Map([
    ...base.methods,
    ...defineMethods(sessionMethods, {
      "sessions.create": (params, call) => sessions.create(params, call),
      "sessions.patch": (params, call) => sessions.patch(params, call),
      "sessions.delete": (params, call) => sessions.delete(params, call),
    }),
    ...defineMethods(suggestionMethods, {
      "taskSuggestions.list": async (params) => suggestions.list(params),
      "taskSuggestions.create": (params) => suggestions.create(params),
      "taskSuggestions.accept": (params, call) => suggestions.accept(params, call),
      "taskSuggestions.dismiss": async (params) => suggestions.dismiss(params),
    }),
  ]);
  return {
    methods,
    events: [...base.events, "task.suggestion"],
    call: dispatcher(methods),
    subscribe(listener) {
      const stop = base.subscribe(listener);
      news.on("event", listener);
      return () => {
        news.off("event", listener);
        stop();
      };
    },
    beginRun: (key, caller) => sessions.beginRun(key, describeCall("sessions.run", { key }, caller)),
    removeIfEnded: (key, caller) =>
      sessions.removeIfEnded(key, describeCall("sessions.end", { key }, caller)),
    touch: (key) => sessions.touch(key),
    tools: (key, origin) => (canActOnSuggestions(origin) ? [spawnTaskTool(key, sessions, suggestions)] : []),
  };
}
