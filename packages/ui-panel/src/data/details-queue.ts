import type { GatewayClient, WorktreeDetails } from "@openclaw/worktrees-core/protocol";

const BATCH_SIZE = 4;

/** Null when the worktree no longer exists, or the caller stopped waiting. */
export type LoadDetails = (id: string, signal: AbortSignal) => Promise<WorktreeDetails | null>;

/**
 * Details cost the Gateway several git calls a worktree. So they are asked for one small batch at a time, and
 * a row that leaves the screen before its turn costs nothing.
 */
export function createDetailsQueue(client: GatewayClient): LoadDetails {
  let waiting: (PromiseWithResolvers<WorktreeDetails | null> & { id: string; signal: AbortSignal })[] = [];
  let draining = false;

  async function drain(): Promise<void> {
    for (;;) {
      for (const row of waiting) if (row.signal.aborted) row.resolve(null);
      waiting = waiting.filter((row) => !row.signal.aborted);
      const batch = waiting.splice(0, BATCH_SIZE);
      if (batch.length === 0) break;
      try {
        const { details } = await client.request("worktrees.details", { ids: batch.map((row) => row.id) });
        for (const row of batch) row.resolve(details.find(({ id }) => id === row.id) ?? null);
      } catch (error) {
        for (const row of batch) row.reject(error);
      }
    }
    draining = false;
  }

  return (id, signal) => {
    const row = { id, signal, ...Promise.withResolvers<WorktreeDetails | null>() };
    waiting.push(row);
    // The rows of one render all ask at once, so a short wait lets them share the first batch.
    if (!draining) setTimeout(drain);
    draining = true;
    return row.promise;
  };
}
