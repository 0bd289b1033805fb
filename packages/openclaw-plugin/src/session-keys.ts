// OpenClaw's session keys, which are lowercase and have the form `agent:<agent id>:<rest>`.

/** The key's agent. Keys such as `global` name none, and the plugin leaves those sessions alone. */
export function agentOf(key: string): string | undefined {
  return /^agent:([^:]+):./s.exec(key)?.[1];
}

/** The key as OpenClaw will store it. A worktree's owner must be spelled the way that the hooks spell it. */
export function fullKey(given: string, agentId: string): string {
  const key = given.trim().toLowerCase();
  return agentOf(key) ? key : `agent:${agentId}:${key}`;
}

export function workerKey(agentId: string, boardId: string, cardId: string): string {
  return fullKey(`subagent:workboard-${boardId}-${cardId}`, agentId);
}

export function isWorkerOf(key: string, cardId: string): boolean {
  return /^agent:[^:]+:subagent:workboard-/.test(key) && key.endsWith(`-${cardId.toLowerCase()}`);
}
