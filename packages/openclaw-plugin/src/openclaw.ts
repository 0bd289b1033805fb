import { configuredAgents, GatewayError } from "@openclaw/worktrees-core/gateway";
import type { AgentWorkspace } from "@openclaw/worktrees-core/protocol";
import { PLUGIN_ID } from "./names.ts";
import type { Dispatch, Runtime, SessionRow } from "./plugin-api.ts";
import { agentOf } from "./session-keys.ts";

/** The Gateway that has loaded the plugin. Its configuration is read at each call, since it changes while it runs. */
export class OpenClaw {
  constructor(
    readonly runtime: Runtime,
    private readonly dispatch: Dispatch,
  ) {}

  /** Calls one of OpenClaw's methods, with the scopes of the client that we are answering. */
  async request<Result>(method: string, params: object): Promise<Result> {
    const response = await this.dispatch(method, params);
    if (response.ok) return response.payload as Result;
    const { code, message, details = {} } = response.error;
    throw new GatewayError(code, message, details);
  }

  /** The default agent comes first. */
  workspaces(): AgentWorkspace[] {
    const config = this.runtime.config.current();
    return configuredAgents(config).map(({ id }) => {
      const agentId = id.toLowerCase();
      return { agentId, path: this.runtime.agent.resolveAgentWorkspaceDir(config, agentId) };
    });
  }

  /** Without an id, the default agent. */
  agent(id?: string): AgentWorkspace | undefined {
    return this.workspaces().find(({ agentId }) => id === undefined || agentId === id.toLowerCase());
  }

  session(sessionKey: string): SessionRow | undefined {
    return agentOf(sessionKey) ? this.runtime.agent.session.getSessionEntry({ sessionKey }) : undefined;
  }

  /** Without this setting OpenClaw skips our hooks, and a turn could run in an empty folder and report success. */
  requireTurnHooks(): void {
    if (this.runtime.config.current().plugins?.entries?.[PLUGIN_ID]?.hooks?.allowConversationAccess) return;
    throw new GatewayError(
      "UNAVAILABLE",
      "OpenClaw does not let the plugin restore a worktree before a turn.",
      {
        code: "HOOKS_NOT_ALLOWED",
        hint: `Run: openclaw config set plugins.entries.${PLUGIN_ID}.hooks.allowConversationAccess true`,
      },
    );
  }
}
