// Runs a card of OpenClaw's Workboard through our adapter:
// 1. The adapter checks the caller's access, then makes and locks the card's worktree.
// 2. The card is pointed at that checkout as a plain folder, and Workboard starts it. So the claim, the worker's
//    prompt and the card's status all stay Workboard's own.
// 3. The card gets back a `worktree` workspace that names its source, which the next dispatch needs. After a
//    crash between steps 2 and 3, that dispatch takes the source from the worktree's record.
// 4. When the worker's run ends, the adapter removes the worktree if nothing would be lost.

import type { Worktrees } from "@openclaw/worktrees-core";
import { GatewayError, invalidRequest, parseParams } from "@openclaw/worktrees-core/gateway";
import { textSchema } from "@openclaw/worktrees-core/protocol";
import {
  accessFor,
  type Card,
  type CardWorkspace,
  Refusal,
  WORKBOARD_TOOLS,
  WorkboardAdapter,
  type WorkboardHost,
  worktreesOf,
} from "@openclaw/worktrees-workboard-adapter";
import * as z from "zod/mini";
import { explain } from "./explain.ts";
import { worktreesOfCard } from "./find-worktree.ts";
import type { OpenClaw } from "./openclaw.ts";
import type { Logger } from "./plugin-api.ts";
import { workerKey } from "./session-keys.ts";

interface BoardCard extends Card {
  status: string;
  updatedAt: number;
}

/** What is learned while a card is being dispatched. */
interface Launch {
  workspace?: CardWorkspace;
  run?: { sessionKey: string; runId: string };
  warnings: string[];
}

const paramsSchema = z.strictObject({ id: textSchema });

function refusal({ code, message }: Refusal): object {
  return { started: false, reason: { code, message } };
}

export class Cards implements WorkboardHost<BoardCard> {
  private readonly adapter: WorkboardAdapter;
  private readonly launches = new Map<string, Launch>();

  constructor(
    private readonly worktrees: Worktrees,
    private readonly openclaw: OpenClaw,
    private readonly logger: Logger,
  ) {
    this.adapter = new WorkboardAdapter(worktrees, this);
  }

  async dispatch(params: unknown, scopes: readonly string[], signal?: AbortSignal): Promise<object> {
    const { id } = parseParams("workboard.dispatch", paramsSchema, params);
    this.openclaw.requireTurnHooks();
    const card = await this.find(id);
    if (card.status === "running" || this.launches.has(id))
      return refusal(
        new Refusal("already-claimed", "The card is being worked on. Wait for that run to end."),
      );
    const launch: Launch = { warnings: [] };
    this.launches.set(id, launch);
    try {
      const roots = this.openclaw.workspaces().map(({ path }) => path);
      const access = accessFor(scopes, roots);
      const mended = access.unrestricted ? await this.withOwnWorktree(card) : card;
      const result = await this.adapter.dispatch(mended, access, { signal });
      if (!result.started) return refusal(result.reason);
      return { ...result, ...launch.run, warnings: [...result.warnings, ...launch.warnings] };
    } finally {
      this.launches.delete(id);
    }
  }

  /** Step 4, for any session. Only a full-host dispatch makes a worktree, so its teardown script may run. */
  async finishRunOf(key: string): Promise<void> {
    for (const { name, path, ownerId: id = "" } of worktreesOfCard(await this.worktrees.list(), key)) {
      const card = { id, metadata: { automation: { workspace: { kind: "worktree", path } } } };
      const result = await this.adapter.finish(card, { unrestricted: true });
      if (result) this.logger.info(`${name}: ${result.cleanup.outcome}`);
    }
  }

  /** Workboard claims a card as it starts it, and `dispatch` keeps a second call of ours out until then. */
  async claim(cardId: string): Promise<boolean> {
    return this.launches.has(cardId);
  }

  async unclaim(): Promise<void> {
    // A start that failed has left no claim, or has had Workboard block the card with the reason.
  }

  /** Only `startRun` writes to a card. After the run there is no client, and OpenClaw allows no call without one. */
  async setWorkspace(cardId: string, workspace: CardWorkspace): Promise<void> {
    const launch = this.launches.get(cardId);
    if (launch) launch.workspace = workspace;
  }

  /** Steps 2 and 3. */
  async startRun(card: BoardCard, cwd: string): Promise<void> {
    const { id, updatedAt } = card;
    const launch = this.launches.get(id) ?? { warnings: [] };
    const start = async () => {
      const { sessionKey, runId } = await this.openclaw.request<Required<Launch>["run"]>(
        "workboard.cards.start",
        { id },
      );
      launch.run = { sessionKey, runId };
    };
    // Saving a workspace gives the card the caller's access, so a workspace-bound card must stay as it is.
    if (launch.workspace?.kind !== "worktree") return start();

    const save = (workspace: unknown, expectedUpdatedAt?: number) =>
      this.openclaw.request("workboard.cards.update", { id, expectedUpdatedAt, patch: { workspace } });
    await save({ kind: "dir", path: cwd }, updatedAt);
    try {
      await start();
    } finally {
      await save(launch.run ? launch.workspace : card.metadata?.automation?.workspace).catch((error) => {
        const warning = `The card ${id} still names ${cwd} as its folder. Set its workspace again. ${explain(error)}`;
        launch.warnings.push(warning);
        this.logger.warn(warning);
      });
    }
  }

  async agentWorkspace(card: BoardCard): Promise<string | undefined> {
    return this.openclaw.agent(card.agentId)?.path;
  }

  async requireSandbox(card: BoardCard, workspaceDir: string): Promise<void> {
    const { config, sandbox } = this.openclaw.runtime;
    const agentId = this.openclaw.agent(card.agentId)?.agentId ?? "";
    const { sandboxed, workspaceAccess, confinementError } = await sandbox.prepareWorkspaceAuthority({
      config: config.current(),
      agentId,
      sessionKey: workerKey(agentId, String(card.metadata?.automation?.boardId ?? "default"), card.id),
      workspaceDir,
      confinedToolNames: WORKBOARD_TOOLS,
    });
    if (!sandboxed)
      throw new Refusal(
        "not-sandboxed",
        "The card's agent has no sandbox. Turn it on, or have an admin set the card.",
      );
    if (confinementError)
      throw new Refusal("not-confined", `The sandbox lets a run out: ${confinementError}`);
    if (workspaceAccess !== "rw")
      throw new Refusal("sandbox-read-only", "The sandbox is read-only. Set its workspaceAccess to rw.");
  }

  /** A card that step 2 has left with its own checkout as a plain folder, as step 3 would have made it. */
  private async withOwnWorktree(card: BoardCard): Promise<BoardCard> {
    const automation = card.metadata?.automation;
    const folder = automation?.workspace;
    // Whoever set a workspace-bound card's folder must not reach the source through it.
    if (folder?.kind !== "dir" || !automation?.workspaceAccess?.unrestricted) return card;
    const own = (await worktreesOf(this.worktrees, card.id)).find(({ path }) => path === folder.path);
    if (!own) return card;
    const { path, branch, repoRoot: sourcePath, baseRef: sourceBranch } = own;
    const workspace = { kind: "worktree", path, branch, sourcePath, sourceBranch } as const;
    return { ...card, metadata: { ...card.metadata, automation: { ...automation, workspace } } };
  }

  private async find(id: string): Promise<BoardCard> {
    const { cards } = await this.openclaw
      .request<{ cards: BoardCard[] }>("workboard.cards.list", {})
      .catch((error: GatewayError) => {
        const hint = "Check that Workboard is on: openclaw plugins enable workboard";
        throw new GatewayError(error.code, error.message, { hint, ...error.details });
      });
    const card = cards.find((one) => one.id === id);
    if (card) return card;
    const hint = "Give a whole id from: openclaw workboard list --json";
    throw invalidRequest("UNKNOWN_CARD", `There is no card ${id}.`, hint);
  }
}
