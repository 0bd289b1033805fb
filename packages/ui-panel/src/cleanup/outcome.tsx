import { describeLosses, type GcResult, listSome, type Worktree } from "@openclaw/worktrees-core/protocol";
import { counted } from "../format.ts";
import { Warnings } from "../ui/notice.tsx";
import type { Toast } from "../ui/toasts.tsx";
import { listIssues } from "./preview.tsx";

function sentence(start: string, named: { name: string }[]): string[] {
  const names = named.map(({ name }) => name);
  return names.length > 0 ? [`${start}: ${listSome(names, Infinity)}.`] : [];
}

/** Names all that a cleanup did, and whatever of the preview it did not do. */
export function describeCleanup(result: GcResult, shown: GcResult, worktrees: Worktree[]): Toast {
  const { actions, cachesDropped, issues } = result;
  const { removed = [], expired = [] } = Object.groupBy(actions, ({ reason }) =>
    reason === "expired" ? reason : "removed",
  );
  const dealtWith = new Set([...actions, ...issues].map(({ id }) => id));
  const done = [
    ...sentence(`Removed ${counted(removed.length, "worktree")}`, removed),
    ...sentence(`Deleted ${counted(expired.length, "expired snapshot")}`, expired),
    ...cachesDropped.map(({ name, paths }) => `Deleted the caches of ${name}: ${listSome(paths)}.`),
  ];
  const skipped = shown.actions.filter(({ id }) => !dealtWith.has(id));
  return {
    tone: "success",
    title: issues.length > 0 ? "Cleanup left some work undone" : "Cleanup finished",
    children: <Warnings warnings={done.length > 0 ? done : ["No worktree or snapshot was removed."]} />,
    warnings: [
      ...sentence("No longer due, or now in use", skipped),
      ...actions.flatMap(({ name, discarded = [], warnings = [] }) =>
        [...warnings, ...describeLosses({ discarded })].map((warning) => `${name}: ${warning}`),
      ),
      ...listIssues(result, worktrees).map((issue) => `Left in place: ${issue}`),
      ...result.warnings,
    ],
  };
}
