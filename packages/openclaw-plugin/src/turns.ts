// Keeps a turn's worktree in place:
// 1. Before OpenClaw looks at the turn's folder, restore the worktree if it was removed, and take its lock.
// 2. If that fails, or OpenClaw has already chosen another folder, refuse the turn. OpenClaw would otherwise run
//    it in a new empty folder, or in the user's own checkout, and report success.
// 3. When the turn ends, release the lock.

import type { Worktrees } from "@openclaw/worktrees-core";
import { type Caller, liveWorktreesOf, type SessionGateway } from "@openclaw/worktrees-core/gateway";
import { explain } from "./explain.ts";
import { borrowedWorktree } from "./find-worktree.ts";
import { clearPlaceholder, returnSeeds } from "./placeholder.ts";
import type { Logger, TurnContext } from "./plugin-api.ts";
import type { OpenClawSessions } from "./session-host.ts";

export interface TurnStart {
  /** Why the turn must not run. */
  refusal?: string;
  /** What the agent should know of a restore. */
  warnings: string[];
}

interface Turn {
  key: string;
  start: Promise<TurnStart>;
  releases: (() => Promise<void>)[];
  /** Ends a turn that OpenClaw prepared and then never ran, since nothing reports the end of such a one. */
  abandoned: NodeJS.Timeout;
  ended?: Promise<void>;
}

const MAX_WAIT_FOR_RUN_MS = 15 * 60_000;

export class Turns {
  private readonly byRunId = new Map<string, Turn>();

  constructor(
    private readonly worktrees: Worktrees,
    private readonly gateway: SessionGateway,
    private readonly sessions: OpenClawSessions,
    private readonly logger: Logger,
  ) {}

  /** Steps 1 and 2. Each hook of a turn calls it, and they all get the first one's answer. */
  async begin({ runId = "", sessionKey: key, workspaceDir }: TurnContext): Promise<TurnStart> {
    if (key === undefined) return { warnings: [] };
    // OpenClaw tries a failed run again under the same id.
    const ending = this.byRunId.get(runId)?.ended;
    if (ending) await ending;
    const known = this.byRunId.get(runId);
    if (known) return known.start;
    const releases: Turn["releases"] = [];
    const warnings: string[] = [];
    const start = this.enter(key, workspaceDir, releases, warnings).then(
      (refusal) => ({ refusal, warnings }),
      (error) => ({ refusal: `The session's worktree is not ready. ${explain(error)}`, warnings }),
    );
    const abandoned = setTimeout(() => this.end(runId), MAX_WAIT_FOR_RUN_MS).unref();
    this.byRunId.set(runId, { key, start, releases, abandoned });
    return start;
  }

  markRunning(runId: string): void {
    clearTimeout(this.byRunId.get(runId)?.abandoned);
  }

  /** Holds one more worktree until the session's turn ends, if it has one under way. */
  async hold(key: string, id: string): Promise<void> {
    const turn = [...this.byRunId.values()].find((one) => one.key === key && !one.ended);
    if (!turn) return;
    const { release } = await this.worktrees.beginRun({ id, runSetup: false });
    if (turn.ended) await release();
    else turn.releases.push(release);
  }

  /** Step 3. Safe to call twice. */
  async end(runId: string): Promise<void> {
    const turn = this.byRunId.get(runId);
    if (!turn) return;
    clearTimeout(turn.abandoned);
    turn.ended ??= turn.start.then(async () => {
      for (const release of turn.releases) await release().catch((error) => this.logger.warn(explain(error)));
      this.byRunId.delete(runId);
    });
    await turn.ended;
  }

  /** Ends the turns of one session, or of all. */
  async endAll(key?: string): Promise<void> {
    const turns = [...this.byRunId].filter(([, turn]) => key === undefined || turn.key === key);
    await Promise.all(turns.map(([runId]) => this.end(runId)));
  }

  /** Returns the reason to refuse the turn, if there is one. */
  private async enter(
    key: string,
    chosenFolder: string | undefined,
    releases: Turn["releases"],
    warnings: string[],
  ): Promise<string | undefined> {
    const entry = await this.sessions.get(key);
    const folder = entry?.cwd ?? chosenFolder ?? "";
    const all = await this.worktrees.list().catch((error) => {
      // A fault in our registry must not stop the sessions that have nothing to do with us.
      if (entry?.worktree) throw error;
      this.logger.warn(explain(error));
    });
    if (!all) return undefined;
    const worktree = entry?.worktree
      ? all.find(({ id }) => id === entry.worktree?.id)
      : borrowedWorktree(all, key, folder);
    const isAway = worktree && worktree.status !== "active";
    const seeds = isAway && (await clearPlaceholder(this.worktrees.stateDir, worktree, folder));

    // OpenClaw has not yet said who sent the turn, so no script of the repository may run.
    if (entry?.worktree) {
      const send: Caller["send"] = ({ event, payload }) => {
        if (event === "worktrees.progress" && payload.warning) warnings.push(payload.progress.message);
      };
      const run = await this.gateway.beginRun(key, { scopes: ["operator.write"], send });
      releases.push(run.end);
      await this.sessions.keepFolder(key);
      if ((chosenFolder ?? run.cwd) !== run.cwd) {
        const moved = `This turn would have run in ${chosenFolder}, but the session's worktree is ${run.cwd}.`;
        return [...warnings, moved, "The session now points there, so send the message again."].join(" ");
      }
    } else if (worktree) {
      const run = await this.worktrees.beginRun({ id: worktree.id, runSetup: false });
      releases.push(run.release);
      warnings.push(...run.worktree.warnings);
    }
    if (seeds) await returnSeeds(seeds, folder).catch((error) => this.logger.warn(explain(error)));
    await this.holdSubtasks(key, entry?.worktree?.id, releases);
    return undefined;
  }

  /** The turn can go on without these, so a failure is only logged. */
  private async holdSubtasks(
    key: string,
    ownId: string | undefined,
    releases: Turn["releases"],
  ): Promise<void> {
    for (const { id } of await liveWorktreesOf(this.worktrees, key)) {
      if (id === ownId) continue;
      await this.worktrees.beginRun({ id, runSetup: false }).then(
        (run) => releases.push(run.release),
        (error) => this.logger.warn(explain(error)),
      );
    }
  }
}
