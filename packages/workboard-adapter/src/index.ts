export { type Dispatch, WorkboardAdapter } from "./adapter.ts";
export { accessFor, type Card, type CardWorkspace, parseCard, type WorkspaceAccess } from "./card.ts";
export { worktreesOf } from "./card-worktree.ts";
export { type ContainerRequest, SANDBOX_HASH_LABEL, sandboxHash } from "./container.ts";
export type { WorkboardHost } from "./host.ts";
export { Refusal, type RefusalCode } from "./refusal.ts";
export type { SandboxFacts } from "./sandbox.ts";
export { WORKBOARD_TOOLS } from "./tools.ts";
