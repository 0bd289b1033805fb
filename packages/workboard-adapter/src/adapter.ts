import type { CallOptions, LosslessResult, Run, Worktrees } from "@openclaw/worktrees-core";
import { type BoundAccess, checkBound, folderOf } from "./bound.ts";
import {
  type Card,
  type CardWorkspace,
  parseCard,
  sourceOf,
  type WorkspaceAccess,
  workspaceOf,
} from "./card.ts";
import { cardWorktree, worktreesOf } from "./card-worktree.ts";
import type { WorkboardHost } from "./host.ts";
import { Refusal, refuseUnless, refusingAs } from "./refusal.ts";

export type Dispatch =
  { started: true; workspace: CardWorkspace; warnings: string[] } | { started: false; reason: Refusal };

interface Prepared {
  workspace: CardWorkspace;
  warnings: string[];
}

/** A card gets only what both its stored access and the caller allow. */
function limitsOn(card: Card, caller: WorkspaceAccess): BoundAccess[] {
  const stored = card.metadata?.automation?.workspaceAccess;
  const limits = [caller, stored ?? caller].filter(
    (access): access is BoundAccess => access.unrestricted !== true,
  );
  refuseUnless(
    stored !== undefined || limits.length > 0 || workspaceOf(card) === undefined,
    "access-unknown",
    "The card does not record who chose its workspace. Check the path, and save the workspace again.",
  );
  return limits;
}

export class WorkboardAdapter {
  /** The activity locks of the cards that this process started. */
  private readonly runs = new Map<string, Run>();

  constructor(
    private readonly worktrees: Worktrees,
    private readonly host: WorkboardHost,
  ) {}

  /** Claims one of the host's cards and starts its run. A card that does not start is left unclaimed. */
  async dispatch(given: unknown, caller: WorkspaceAccess, options: CallOptions = {}): Promise<Dispatch> {
    try {
      const card = parseCard(given);
      const limits = limitsOn(card, caller);
      if (limits.length > 0) await checkBound(this.worktrees, this.host, card, limits);
      refuseUnless(
        !this.runs.has(card.id) && (await this.host.claim(card.id)),
        "already-claimed",
        "The card is being worked on. Wait for that run to end.",
      );
      return { started: true, ...(await this.start(card, limits, options)) };
    } catch (reason) {
      if (reason instanceof Refusal) return { started: false, reason };
      throw reason;
    }
  }

  /**
   * Call it when a card's run has ended, with the card as it is now; a restart in between does no harm.
   * The worktree goes only if nothing would be lost. Returns `undefined` when the card has no checkout.
   */
  finish(card: { id: string }, caller: WorkspaceAccess): Promise<LosslessResult | undefined> {
    return this.endRun(card.id, workspaceOf(card), caller.unrestricted);
  }

  private async endRun(
    cardId: string,
    workspace: CardWorkspace | undefined,
    runTeardown: boolean,
  ): Promise<LosslessResult | undefined> {
    const run = this.runs.get(cardId);
    this.runs.delete(cardId);
    // The worktree is looked up by its owner, so that whoever can edit a card cannot aim this at another one.
    const worktree =
      run?.worktree ??
      (await worktreesOf(this.worktrees, cardId)).find(({ path }) => path === workspace?.path);
    if (!worktree) return undefined;
    const options = { owner: { kind: "workboard", id: cardId } as const, runTeardown };
    let result = await run?.end(options);
    if (!run && worktree.status !== "removed") {
      result = await this.worktrees.removeIfLossless({ id: worktree.id, ...options });
    }
    if (result?.removed !== false && workspace?.path === worktree.path) {
      await this.host.setWorkspace(cardId, { kind: "worktree", ...sourceOf(workspace) });
    }
    return result;
  }

  private async start(card: Card, limits: BoundAccess[], options: CallOptions): Promise<Prepared> {
    let prepared: Prepared | undefined;
    try {
      return await refusingAs("start-failed", async () => {
        prepared = await this.prepare(card, limits, options);
        // A card with no workspace stays so, and so follows its agent's.
        if (workspaceOf(card)) await this.host.setWorkspace(card.id, prepared.workspace);
        await this.host.startRun(card, prepared.workspace.path);
        return prepared;
      });
    } catch (reason) {
      await this.endRun(card.id, prepared?.workspace, limits.length === 0).finally(() =>
        this.host.unclaim(card.id, reason as Refusal),
      );
      throw reason;
    }
  }

  private async prepare(card: Card, limits: BoundAccess[], options: CallOptions): Promise<Prepared> {
    if (limits.length > 0) {
      // We check once more, since the config or the container may have changed while the claim was made.
      const path = await checkBound(this.worktrees, this.host, card, limits);
      return { workspace: { kind: "dir", path }, warnings: [] };
    }
    const workspace = workspaceOf(card) ?? { kind: "dir", path: await folderOf(this.host, card) };
    if (workspace.kind === "dir") return { workspace, warnings: [] };
    const source = sourceOf(workspace);
    return refusingAs("worktree-failed", async () => {
      const { id, warnings } = await cardWorktree(this.worktrees, card.id, source, options);
      const run = await this.worktrees.beginRun({ id });
      this.runs.set(card.id, run);
      const { path, branch } = run.worktree;
      const origin = { sourcePath: source.path, ...(source.branch && { sourceBranch: source.branch }) };
      return { workspace: { kind: "worktree", path, branch, ...origin }, warnings };
    });
  }
}
