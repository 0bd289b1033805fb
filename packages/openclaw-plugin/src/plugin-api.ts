// The part of OpenClaw's plugin interface that this plugin uses.

import type { registerWorktreeCommands } from "@openclaw/worktrees-cli";
import type { ErrorShape, Scope } from "@openclaw/worktrees-core/protocol";

/** Calls one of OpenClaw's methods as the client whose request is being answered. It works at no other time. */
export type Dispatch = (
  method: string,
  params: object,
) => Promise<{ ok: true; payload: unknown } | { ok: false; error: ErrorShape }>;

export interface MethodRequest {
  params: unknown;
  client: { connId?: string; connect: { scopes?: string[] } } | null;
  signal?: AbortSignal;
  context: { broadcastToConnIds?(event: string, payload: unknown, connIds: Set<string>): void };
  respond(ok: boolean, payload?: unknown, error?: ErrorShape): void;
}

export interface Logger {
  info(message: string): void;
  warn(message: string): void;
}

export interface ServiceContext {
  stateDir: string;
  logger: Logger;
  gatewayEvents?: {
    emit(event: string, payload: object, options: { scope: Scope }): void;
    onSessionsChanged(listener: (event: { sessionKey: string; phase?: string }) => void): () => void;
  };
}

export interface SessionRow {
  sessionId: string;
  /** It is written once, so it tells a session from an earlier one with the same key. */
  createdAt?: number;
  updatedAt: number;
  archivedAt?: number;
  label?: string;
  /** The working directory of its turns. */
  spawnedCwd?: string;
  sessionRoot?: string;
}

export interface Config {
  plugins?: { entries?: Record<string, { hooks?: { allowConversationAccess?: boolean } }> };
}

export interface Runtime {
  config: { current(): Config };
  state: { resolveStateDir(): string };
  agent: {
    resolveAgentWorkspaceDir(config: Config, agentId: string): string;
    session: {
      getSessionEntry(target: { sessionKey: string }): SessionRow | undefined;
      patchSessionEntry(patch: {
        sessionKey: string;
        preserveActivity: boolean;
        update(): Partial<SessionRow>;
      }): Promise<unknown>;
    };
  };
  sandbox: {
    prepareWorkspaceAuthority(request: {
      config: Config;
      agentId: string;
      sessionKey: string;
      workspaceDir: string;
      confinedToolNames: readonly string[];
    }): Promise<{ sandboxed: boolean; workspaceAccess: string; confinementError?: string }>;
  };
}

export interface TurnContext {
  runId?: string;
  sessionKey?: string;
  /** The folder that OpenClaw chose for the turn. For a subagent it is the agent's workspace, wherever that runs. */
  workspaceDir?: string;
}

export type Verdict = { outcome: "pass" } | { outcome: "block"; reason: string; message: string };

interface HookResults {
  before_model_resolve: undefined;
  before_prompt_build: { prependContext: string } | undefined;
  before_agent_run: Verdict;
  agent_end: undefined;
}

export interface LifecycleEvent {
  runId: string;
  sessionKey?: string;
  /** A run may report its end more than once. `executionSettled` marks the last time. */
  data: { phase?: string; executionSettled?: boolean; yielded?: boolean };
}

export interface ToolContext extends Omit<TurnContext, "runId"> {
  sandboxed?: boolean;
  senderIsOwner?: boolean;
  fsPolicy?: { workspaceOnly?: boolean };
}

export interface Tool {
  name: string;
  description: string;
  parameters: object;
  execute(
    callId: string,
    args: unknown,
    signal?: AbortSignal,
  ): Promise<{ content: { type: "text"; text: string }[]; details: object }>;
}

export interface PluginApi {
  runtime: Runtime;
  on<Hook extends keyof HookResults>(
    hook: Hook,
    handler: (event: unknown, turn: TurnContext) => Promise<HookResults[Hook]>,
    options?: { timeoutMs: number },
  ): void;
  agent: {
    events: {
      registerAgentEventSubscription(subscription: {
        id: string;
        streams: string[];
        handle(event: LifecycleEvent): Promise<void>;
      }): void;
    };
  };
  registerTool(factory: (context: ToolContext) => Tool | null, options: { name: string }): void;
  registerGatewayMethod(
    name: string,
    handler: (request: MethodRequest) => Promise<void>,
    options: { scope: Scope },
  ): void;
  registerService(service: {
    id: string;
    start(context: ServiceContext): Promise<void>;
    stop(): Promise<void>;
  }): void;
  registerCli(
    mount: (context: { program: Parameters<typeof registerWorktreeCommands>[0] }) => Promise<void>,
    options: { descriptors: { name: string; description: string; hasSubcommands: boolean }[] },
  ): void;
}
