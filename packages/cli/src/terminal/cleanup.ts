import type { GcResult } from "@openclaw/worktrees-core";
import { count } from "@openclaw/worktrees-core/protocol";
import { pathList } from "./text.ts";

const REASONS = {
  idle: "it was idle too long",
  count: "there are too many worktrees",
  size: "the worktrees take too much space",
};

/** What a cleanup took away, or would. */
export function describeCleanup(result: GcResult, dryRun?: boolean): string[] {
  const removed = dryRun ? "Would remove" : "Removed";
  const tally = (amount: number, noun: string) => (amount > 0 ? [`${removed} ${count(amount, noun)}.`] : []);
  return [
    ...result.actions.flatMap(({ name, reason, discarded = [] }) =>
      reason === "expired"
        ? `${removed} the expired snapshot of ${name}.`
        : [`${removed} ${name}: ${REASONS[reason]}.`, ...pathList("Dropped", discarded)],
    ),
    ...result.cachesDropped.flatMap(({ name, paths }) =>
      pathList(`${removed} caches from the snapshot of ${name}`, paths),
    ),
    ...tally(result.templatesRetired, "unused template"),
    ...tally(result.orphansDeleted, "leftover"),
  ];
}
