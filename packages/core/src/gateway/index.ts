export { GatewayError, invalidRequest, toGatewayError } from "./errors.ts";
export {
  createGateway,
  createSessionGateway,
  type Gateway,
  type GatewayOptions,
  type SessionGateway,
  type SessionGatewayOptions,
} from "./gateway.ts";
export { type Caller, type Method, parseOrExplain, parseParams } from "./method.ts";
export { confine, realPathOf } from "./paths.ts";
export { liveWorktreesOf } from "./session-checkout.ts";
export {
  type HostParams,
  type SessionEntry,
  type SessionHost,
  type SessionPlace,
  sessionActivity,
} from "./session-host.ts";
export type { SessionRun } from "./sessions.ts";
export type { AgentTool, TurnOrigin } from "./spawn-task.ts";
export { configuredAgents, configuredWorkspaces, type WorkspaceSource, workspacesIn } from "./workspaces.ts";
