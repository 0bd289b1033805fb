import type { HostParams, SessionEntry, SessionHost, SessionPlace } from "@openclaw/worktrees-core/gateway";
import type { OpenClaw } from "./openclaw.ts";
import type { SessionRow } from "./plugin-api.ts";
import { agentOf } from "./session-keys.ts";
import type { SessionRecord, SessionRecords } from "./session-records.ts";

/** A record is not for a later session with the same key, nor for one that someone has given another folder. */
function describes(record: SessionRecord, row: SessionRow): boolean {
  return record.createdAt === row.createdAt && (row.spawnedCwd ?? record.cwd) === record.cwd;
}

/** OpenClaw's sessions, as core wants to see a host's. */
export class OpenClawSessions implements SessionHost {
  constructor(
    private readonly openclaw: OpenClaw,
    private readonly records: SessionRecords,
    /** Releases the locks of a session whose turns OpenClaw has ended. */
    private readonly releaseTurns: (key: string) => Promise<void>,
  ) {}

  async get(key: string): Promise<SessionEntry | undefined> {
    const row = this.openclaw.session(key);
    if (!row) return undefined;
    const { sessionId, label, updatedAt, archivedAt } = row;
    const agentId = agentOf(key) ?? "";
    const entry = { key, sessionId, agentId, label, updatedAt, archivedAt };
    const record = await this.records.read(key);
    if (record && describes(record, row)) return { ...record, ...entry };
    const folder = row.spawnedCwd ?? this.openclaw.agent(agentId)?.path ?? "";
    return { ...entry, workspace: folder, cwd: folder };
  }

  async create(entry: SessionEntry, params: HostParams): Promise<void> {
    const { key, agentId, label, cwd, execNode } = entry;
    await this.openclaw.request("sessions.create", { ...params, key, agentId, label, cwd, execNode });
    if (!entry.worktree) return;
    try {
      await this.remember(entry);
    } catch (error) {
      // Core is about to take the checkout away, and no session may be left that points at it.
      await this.delete(key);
      throw error;
    }
  }

  async move(key: string, place: SessionPlace): Promise<void> {
    const record = await this.records.read(key);
    await this.setFolder(key, place.cwd);
    await this.remember({ ...record, ...place, key });
  }

  async send(key: string, message: string): Promise<void> {
    await this.openclaw.request("sessions.send", { key, message });
  }

  async setArchived(key: string, archived: boolean): Promise<void> {
    const expectedSessionId = this.openclaw.session(key)?.sessionId;
    await this.openclaw.request("sessions.patch", { key, archived, expectedSessionId });
    if (archived) await this.releaseTurns(key);
  }

  async delete(key: string): Promise<string[]> {
    const { archived } = await this.openclaw.request<{ archived: string[] }>("sessions.delete", { key });
    await this.releaseTurns(key);
    await this.records.delete(key);
    return archived;
  }

  /** A `/new` in the chat makes OpenClaw forget the folder, which would send the agent to the user's own checkout. */
  async keepFolder(key: string): Promise<void> {
    if (!this.records.has(key) || this.openclaw.session(key)?.spawnedCwd !== undefined) return;
    const entry = await this.get(key);
    if (entry?.worktree) await this.setFolder(key, entry.cwd);
  }

  private remember(record: SessionRecord): Promise<void> {
    return this.records.write({ ...record, createdAt: this.openclaw.session(record.key)?.createdAt });
  }

  private async setFolder(sessionKey: string, cwd: string): Promise<void> {
    const update = () => ({ spawnedCwd: cwd, sessionRoot: cwd });
    await this.openclaw.runtime.agent.session.patchSessionEntry({
      sessionKey,
      preserveActivity: true,
      update,
    });
  }
}
