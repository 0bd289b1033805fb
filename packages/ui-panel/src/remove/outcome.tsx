import { describeLosses, type RemoveResult, type Worktree } from "@openclaw/worktrees-core/protocol";
import type { Toast } from "../ui/toasts.tsx";
import { RestoreButton } from "./restore-button.tsx";

/** What a removal warned of and dropped and, without a snapshot, the refs that hold the commits. */
export function warningsOf(result: RemoveResult): string[] {
  return [...result.warnings, ...describeLosses(result)];
}

export function describeRemoval(worktree: Worktree, result: RemoveResult): Toast {
  const { name } = worktree;
  const warnings = warningsOf(result);
  if (!result.snapshotRef) return { tone: "warning", title: `Removed ${name} without a snapshot`, warnings };
  return {
    tone: "success",
    title: `Removed ${name}`,
    children: "Its work is saved in a snapshot.",
    warnings,
    // The button that opened the dialog is gone, so the keyboard continues from here.
    actions: (
      <RestoreButton worktree={worktree} undo autoFocus>
        Undo
      </RestoreButton>
    ),
  };
}
