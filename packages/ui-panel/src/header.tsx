import type { Worktree } from "@openclaw/worktrees-core/protocol";
import { GitBranch, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { counted } from "./format.ts";
import { usePanel } from "./panel-context.ts";
import { Button } from "./ui/button.tsx";

function headline(worktrees: Worktree[] | undefined): string {
  if (!worktrees?.length) return "A branch and a folder for each task, saved before it is removed.";
  const restorable = worktrees.filter(({ status }) => status === "removed").length;
  const repositories = counted(
    new Set(worktrees.map(({ repoRoot }) => repoRoot)).size,
    "repository",
    "repositories",
  );
  return `${worktrees.length - restorable} active and ${restorable} restorable in ${repositories}`;
}

export function Header({ worktrees }: { worktrees: Worktree[] | undefined }): ReactNode {
  const { blocked, open } = usePanel();
  return (
    <div className="ocw-header">
      <span className="ocw-mark">
        <GitBranch />
      </span>
      <div className="ocw-heading">
        <h1 className="ocw-title">Worktrees</h1>
        <p className="ocw-muted">{headline(worktrees)}</p>
      </div>
      <Button
        variant="primary"
        icon={Plus}
        data-focus-key="home"
        blocked={blocked ?? (worktrees ? undefined : "The worktrees have not loaded yet.")}
        onClick={() => open({ kind: "create" })}
      >
        New worktree
      </Button>
    </div>
  );
}
