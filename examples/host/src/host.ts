import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { openWorktrees, type Worktrees } from "@openclaw/worktrees-core";
import {
  createSessionGateway,
  type SessionEntry,
  type SessionGateway,
  type SessionHost,
  sessionActivity,
} from "@openclaw/worktrees-core/gateway";
import { type Card, WorkboardAdapter, type WorkboardHost } from "@openclaw/worktrees-workboard-adapter";

export interface HostCard extends Card {
  prompt: string;
  claimed?: boolean;
}

export interface Host {
  worktrees: Worktrees;
  gateway: SessionGateway;
  sessions: SessionHost;
  board: WorkboardAdapter;
  cards: Map<string, HostCard>;
  /** The answer to the latest turn of each session and card. */
  replies: Map<string, Promise<string>>;
}

async function runAgent(cwd: string, prompt: string): Promise<string> {
  const agent = fileURLToPath(new URL("./agent.js", import.meta.url));
  return (await promisify(execFile)(process.execPath, [agent, prompt], { cwd })).stdout.trim();
}

/** A host with one agent, which keeps its sessions and cards in memory. */
export function startHost(stateDir: string, workspace: string): Host {
  const entries = new Map<string, SessionEntry>();
  const cards = new Map<string, HostCard>();
  const replies = new Map<string, Promise<string>>();
  const update = <Row>(rows: Map<string, Row>, key: string, fields: Partial<Row>) =>
    void Object.assign(rows.get(key) ?? {}, fields);

  const sessions: SessionHost = {
    get: async (key) => entries.get(key),
    create: async (entry) => void entries.set(entry.key, entry),
    move: async (key, place) => update(entries, key, place),
    async setArchived(key, archived) {
      await Promise.allSettled([replies.get(key)]);
      update(entries, key, { archivedAt: archived ? Date.now() : undefined });
    },
    async send(key, message, caller) {
      const run = await gateway.beginRun(key, caller);
      update(entries, key, { updatedAt: Date.now() });
      replies.set(key, runAgent(run.cwd, message).finally(run.end));
    },
    async delete(key) {
      await Promise.allSettled([replies.get(key)]);
      entries.delete(key);
      return [];
    },
  };

  const workboard: WorkboardHost<HostCard> = {
    async claim(id) {
      if (cards.get(id)?.claimed) return false;
      update(cards, id, { claimed: true });
      return true;
    },
    unclaim: async (id) => update(cards, id, { claimed: false }),
    setWorkspace: async (id, next) =>
      void Object.assign(cards.get(id)?.metadata?.automation ?? {}, { workspace: next }),
    agentWorkspace: async () => workspace,
    async startRun({ id, prompt }, cwd) {
      const card = cards.get(id);
      if (!card) throw new Error(`The card ${id} was deleted.`);
      const finish = async () => {
        await board.finish(card, { unrestricted: true });
        card.claimed = false;
      };
      replies.set(id, runAgent(cwd, prompt).finally(finish));
    },
  };

  const worktrees = openWorktrees({ stateDir, ownerActivity: sessionActivity(sessions) });
  const workspaces = () => [{ agentId: "main", path: workspace }];
  const gateway = createSessionGateway({ worktrees, workspaces, host: sessions });
  const board = new WorkboardAdapter(worktrees, workboard);
  worktrees.startScheduler({ onError: console.error });
  return { worktrees, gateway, sessions, board, cards, replies };
}
