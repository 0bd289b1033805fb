import { randomUUID } from "node:crypto";
import type { EventPayloads, MethodParams, MethodResult, TaskSuggestion } from "../protocol/index.ts";
import { GatewayError, invalidRequest } from "./errors.ts";
import type { Call } from "./method.ts";
import { absolutePath } from "./paths.ts";
import { NOT_A_SOURCE, type Sessions } from "./sessions.ts";

/** We keep this many waiting suggestions, and remember as many accepted ones. The oldest go first. */
const MAX_SUGGESTIONS = 100;

/** Follow-up work that an agent proposes. It lives in memory only, and nothing starts until it is accepted. */
export class Suggestions {
  private readonly waiting = new Map<string, TaskSuggestion>();
  /** The key of the session that each one started, so that a second click or a retry sends no second prompt. */
  private readonly accepted = new Map<string, Promise<string>>();

  constructor(
    private readonly sessions: Sessions,
    private readonly emit: (event: EventPayloads["task.suggestion"]) => void,
    private readonly now: () => number,
  ) {}

  list({ sessionKey, agentId }: MethodParams<"taskSuggestions.list">): MethodResult<"taskSuggestions.list"> {
    const suggestions = [...this.waiting.values()].filter(
      (one) => (sessionKey ?? one.sessionKey) === one.sessionKey && (agentId ?? one.agentId) === one.agentId,
    );
    return { suggestions: suggestions.reverse() };
  }

  async create(
    params: MethodParams<"taskSuggestions.create">,
  ): Promise<MethodResult<"taskSuggestions.create">> {
    const cwd = absolutePath("cwd", params.cwd);
    const agentId = params.agentId ?? (await this.sessions.entry(params.sessionKey)).agentId;
    const suggestion = { ...params, cwd, agentId, id: `task_${randomUUID()}`, createdAt: this.now() };
    this.offer(suggestion);
    return { taskId: suggestion.id, suggestion };
  }

  async accept(
    { taskId, cwd }: MethodParams<"taskSuggestions.accept">,
    call: Call,
  ): Promise<MethodResult<"taskSuggestions.accept">> {
    return { taskId, key: await (this.accepted.get(taskId) ?? this.take(taskId, cwd, call)) };
  }

  dismiss({ taskId }: MethodParams<"taskSuggestions.dismiss">): MethodResult<"taskSuggestions.dismiss"> {
    const dismissed = this.waiting.delete(taskId);
    if (dismissed) this.emit({ action: "resolved", taskId, resolution: "dismissed" });
    return { taskId, dismissed };
  }

  private offer(suggestion: TaskSuggestion): void {
    this.waiting.set(suggestion.id, suggestion);
    for (const taskId of dropOldest(this.waiting))
      this.emit({ action: "resolved", taskId, resolution: "expired" });
    this.emit({ action: "created", suggestion });
  }

  private take(taskId: string, cwd: string | undefined, call: Call): Promise<string> {
    const suggestion = this.waiting.get(taskId);
    if (!suggestion) {
      const message = `The suggestion ${taskId} was dismissed, has expired, or never existed.`;
      throw invalidRequest("UNKNOWN_TASK", message, "List the suggestions again.");
    }
    this.waiting.delete(taskId);
    const key = this.start(suggestion, cwd ?? suggestion.cwd, call).then(
      (started) => {
        this.emit({ action: "resolved", taskId, resolution: "accepted" });
        return started;
      },
      (error) => {
        this.accepted.delete(taskId);
        this.offer(suggestion);
        throw error;
      },
    );
    this.accepted.set(taskId, key);
    dropOldest(this.accepted);
    return key;
  }

  private async start({ agentId, title, prompt }: TaskSuggestion, cwd: string, call: Call): Promise<string> {
    const { key, runError } = await this.sessions
      .create({ agentId, label: title, message: prompt, worktree: true, cwd }, call)
      .catch((error) => {
        if (!(error instanceof GatewayError && NOT_A_SOURCE.some((code) => code === error.details.code)))
          throw error;
        const hint = "Accept it again, with the path of a git repository as cwd.";
        throw invalidRequest("TASK_WORKTREE_SOURCE_REQUIRED", error.message, hint);
      });
    if (!runError) return key;
    await this.sessions.delete({ key }, call);
    const details = { code: "TASK_NOT_STARTED", hint: "Fix the cause, then accept it again." };
    throw new GatewayError("UNAVAILABLE", runError.message, details);
  }
}

/** Drops the oldest entries beyond the limit, and returns their keys. */
function dropOldest(entries: Map<string, unknown>): string[] {
  const oldest = [...entries.keys()].slice(0, -MAX_SUGGESTIONS);
  for (const key of oldest) entries.delete(key);
  return oldest;
}
