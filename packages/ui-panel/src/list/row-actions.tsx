import type { ListedWorktree, WorktreeDetails } from "@openclaw/worktrees-core/protocol";
import { CircleX, FileDiff, GitFork, GitMerge, History, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { usePanel } from "../panel-context.ts";
import { RestoreButton } from "../remove/restore-button.tsx";
import { Button, type ButtonProps } from "../ui/button.tsx";
import { CopyPath } from "./copy-path.tsx";

interface RowActionsProps {
  worktree: ListedWorktree;
  details: WorktreeDetails | undefined;
}

function removalObstacle({ worktree: { name, state }, details }: RowActionsProps): string | undefined {
  if (state === "running" || details?.running)
    return `A run is using ${name}. Try again when the run has ended.`;
  if (details?.lock?.kind === "foreign") return `${name} is locked. Run git worktree unlock on it first.`;
  return undefined;
}

function icon(title: string, label: string): ButtonProps {
  return { variant: "icon", title, "aria-label": label };
}

export function RowActions(props: RowActionsProps): ReactNode {
  const { worktree } = props;
  const { name, status, path } = worktree;
  const { blocked, open } = usePanel();
  const review = (
    <Button
      {...icon("View changes", `View changes in ${name}`)}
      icon={FileDiff}
      onClick={() => open({ kind: "review", worktree })}
    />
  );
  const restore = <RestoreButton {...icon("Restore", `Restore ${name}`)} worktree={worktree} />;
  if (status === "removed") {
    return (
      <div key="removed" className="ocw-row-actions">
        {restore}
        {review}
        <Button
          {...icon("Purge", `Purge ${name}`)}
          icon={CircleX}
          blocked={blocked}
          onClick={() => open({ kind: "purge", worktrees: [worktree] })}
        />
      </div>
    );
  }
  const gone = status === "missing" ? `The folder of ${name} is gone.` : undefined;
  return (
    <div className="ocw-row-actions">
      {gone ? restore : <CopyPath variant="icon" aria-label={`Copy the path of ${name}`} path={path} />}
      {review}
      <Button
        {...icon("Checkpoints", `Checkpoints of ${name}`)}
        icon={History}
        onClick={() => open({ kind: "checkpoints", worktree })}
      />
      <Button
        {...icon("Fork", `Fork ${name}`)}
        icon={GitFork}
        blocked={blocked ?? gone}
        onClick={() => open({ kind: "fork", worktree })}
      />
      <Button
        {...icon("Land", `Land ${name}`)}
        icon={GitMerge}
        blocked={blocked ?? gone ?? removalObstacle(props)}
        onClick={() => open({ kind: "land", worktree })}
      />
      <Button
        {...icon("Remove", `Remove ${name}`)}
        icon={Trash2}
        blocked={blocked ?? removalObstacle(props)}
        onClick={() => open({ kind: "remove", worktree })}
      />
    </div>
  );
}
