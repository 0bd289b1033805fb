import type { Card, CardWorkspace } from "./card.ts";
import type { Refusal } from "./refusal.ts";
import type { SandboxFacts } from "./sandbox.ts";

/** The host owns the board and the agent runs. */
export interface WorkboardHost<HostCard extends Card = Card> {
  /** Takes the card in one step. False when someone else has it. */
  claim(cardId: string): Promise<boolean>;
  /** Gives back a card whose run did not start. */
  unclaim(cardId: string, reason: Refusal): Promise<void>;
  /** Stores `metadata.automation.workspace`. */
  setWorkspace(cardId: string, workspace: CardWorkspace): Promise<void>;
  /** Starts the subagent, without waiting for its end. Rejects only when it did not start. */
  startRun(card: HostCard, cwd: string): Promise<void>;
  /** The configured workspace of the agent that would run the card. */
  agentWorkspace(card: HostCard): Promise<string | undefined>;
  /** Read afresh on each call. Without it or `requireSandbox`, no workspace-bound card starts. */
  sandbox?(card: HostCard): Promise<SandboxFacts>;
  /** For a host that checks sandboxes itself. It throws a `Refusal` unless the run stays inside `workspace`. */
  requireSandbox?(card: HostCard, workspace: string): Promise<void>;
}
