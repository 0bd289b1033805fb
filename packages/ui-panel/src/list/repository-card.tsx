import { FolderGit2, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { folderName } from "../format.ts";
import { usePanel } from "../panel-context.ts";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import type { Repository } from "./arrange.ts";
import { Row } from "./row.tsx";
import type { Selection } from "./selection.tsx";

interface RepositoryCardProps {
  repository: Repository;
  selection: Selection;
  now: number;
  onToggleOld(): void;
}

export function RepositoryCard({ repository, selection, now, onToggleOld }: RepositoryCardProps): ReactNode {
  const { repoRoot, total, rows, oldCount, isUnfolded } = repository;
  const { blocked, open } = usePanel();
  const name = folderName(repoRoot);
  return (
    <section className="ocw-card" aria-label={repoRoot} data-focus-key={repoRoot} tabIndex={-1}>
      <div className="ocw-repo">
        <FolderGit2 className="ocw-muted" />
        <h2 className="ocw-subtitle ocw-clip">{name}</h2>
        <Badge>{total}</Badge>
        <code className="ocw-muted ocw-clip" title={repoRoot}>
          {repoRoot}
        </code>
        <Button
          variant="icon"
          icon={Plus}
          aria-label={`Add a worktree to ${name}`}
          title="Add a worktree"
          blocked={blocked}
          onClick={() => open({ kind: "create", draft: { repoRoot } })}
        />
      </div>
      <ul>
        {rows.map((worktree) => (
          <Row
            key={worktree.id}
            worktree={worktree}
            now={now}
            selected={selection.has(worktree)}
            onSelect={selection.set}
          />
        ))}
      </ul>
      {oldCount > 0 && (
        <p className="ocw-repo-rest">
          <Button aria-expanded={isUnfolded} onClick={onToggleOld}>
            {isUnfolded ? `Hide ${oldCount} older restorable` : `Show ${oldCount} more restorable`}
          </Button>
        </p>
      )}
    </section>
  );
}
