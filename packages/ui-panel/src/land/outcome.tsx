import type { LandResult, Worktree } from "@openclaw/worktrees-core/protocol";
import { counted } from "../format.ts";
import type { Toast } from "../ui/toasts.tsx";

export function describeLanding({ name, path }: Worktree, result: LandResult): Toast {
  const { landed, into, commits, conflicts, keptBecause, warnings } = result;
  if (!landed) {
    return {
      tone: "warning",
      title: `${name} conflicts with ${into}, so nothing has landed`,
      children: `Resolve and stage these files in ${path}, then land it again. To give up, run git rebase --abort there.`,
      warnings: [...conflicts, ...warnings],
    };
  }
  return {
    tone: "success",
    title: `Landed ${counted(commits, "commit")} of ${name} on ${into}`,
    children: !keptBecause && "The worktree is removed, and can be restored.",
    warnings: [...(keptBecause ? [`The worktree stays: ${keptBecause}`] : []), ...warnings],
  };
}
