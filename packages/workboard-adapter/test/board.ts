import { vi } from "vitest";
import { openScene } from "../../core/test/scene.ts";
import { SANDBOX_HASH_LABEL, sandboxHash, WorkboardAdapter } from "../src/index.ts";
import { inspect } from "./docker-inspect.ts";

export const FULL_HOST = { unrestricted: true };

export function cardFor(id, workspace, workspaceAccess = FULL_HOST) {
  return { id, metadata: { automation: { workspace: { kind: "worktree", ...workspace }, workspaceAccess } } };
}

export function containerFor(request) {
  return inspect(request, { [SANDBOX_HASH_LABEL]: sandboxHash(request) });
}

/** Facts that pass every check. */
export function confinedSandbox(workspace) {
  const request = {
    sessionKey: "agent:main:subagent:card",
    image: "sandbox:bookworm-slim",
    network: "none",
    mounts: [{ source: workspace, target: "/workspace", writable: true }],
    options: ["--read-only", "--cap-drop=ALL"],
  };
  return {
    sandboxed: true,
    backend: "docker",
    scope: "session",
    sandboxRequired: false,
    workspaceAccess: "rw",
    dangerousOptions: [],
    elevated: { global: false, agent: null },
    exec: { host: "auto", sessionHost: null, sessionNode: null },
    allowHostControl: false,
    sessionVisibility: "tree",
    allowedTools: ["workboard_heartbeat", "workboard_complete", "workboard_block", "read", "edit", "exec"],
    request,
    container: containerFor(request),
  };
}

/** An adapter over a real repository, with a board in memory. */
export function openBoard(files = {}) {
  const scene = openScene(files);
  const cards = new Map();
  const claimed = new Set();
  const host = {
    claim: vi.fn(async (id) => !claimed.has(id) && Boolean(claimed.add(id))),
    unclaim: vi.fn(async (id) => void claimed.delete(id)),
    setWorkspace: vi.fn(
      async (id, workspace) => void Object.assign(cards.get(id).metadata.automation, { workspace }),
    ),
    startRun: vi.fn(async () => {}),
    agentWorkspace: vi.fn(async () => scene.repo),
    sandbox: vi.fn(async () => confinedSandbox(scene.repo)),
  };
  const adapter = new WorkboardAdapter(scene.worktrees, host);
  return {
    ...scene,
    host,
    claimed,
    dispatch(card, caller = FULL_HOST) {
      cards.set(card.id, card);
      return adapter.dispatch(card, caller);
    },
    finish(card, caller = FULL_HOST) {
      claimed.delete(card.id);
      return adapter.finish(card, caller);
    },
  };
}
