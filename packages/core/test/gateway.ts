import { createSessionGateway, sessionActivity } from "../src/gateway/index.ts";
import { openScene } from "./scene.ts";

export const READ = { scopes: ["operator.read"] };
export const WRITE = { scopes: ["operator.write"] };
export const ADMIN = { scopes: ["operator.admin"] };

/** A host that keeps its sessions in memory, and notes the turns that it is asked to start. */
function memoryHost() {
  const entries = new Map();
  const turns = [];
  return {
    entries,
    turns,
    get: async (key) => entries.get(key),
    create: async (entry) => void entries.set(entry.key, entry),
    move: async (key, place) => void Object.assign(entries.get(key), place),
    setArchived: async (key, archived) =>
      void Object.assign(entries.get(key), { archivedAt: archived ? 1 : undefined }),
    send: async (key, message) => void turns.push({ key, message }),
    async delete(key) {
      entries.delete(key);
      return [];
    },
  };
}

/** A gateway over a real repository, which is the workspace of the agent `main`. */
export function openGateway(files = {}) {
  const host = memoryHost();
  const scene = openScene(files, { ownerActivity: sessionActivity(host) });
  const workspaces = [{ agentId: "main", path: scene.repo }];
  const { worktrees, now } = scene;
  const gateway = createSessionGateway({ worktrees, workspaces: () => workspaces, host, now });
  return { ...scene, host, workspaces, gateway };
}
