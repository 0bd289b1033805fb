import { toGatewayError } from "@openclaw/worktrees-core/gateway";

/** An error's cause and its next step, for a place that shows only text: a chat, a tool's result or the log. */
export function explain(error: unknown): string {
  const { message, details } = toGatewayError(error);
  return `${message.replace(/^WorktreeError: /, "")} ${details.hint ?? ""}`.trim();
}
