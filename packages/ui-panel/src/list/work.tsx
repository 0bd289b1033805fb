import type { Worktree, WorktreeDetails } from "@openclaw/worktrees-core/protocol";
import { ArrowUp, Check, Clock, Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { counted, timeLeft } from "../format.ts";
import { Badge } from "../ui/badge.tsx";

interface WorkProps {
  worktree: Worktree;
  /** Undefined while they load. */
  details: WorktreeDetails | null | undefined;
  now: number;
}

/** What a worktree holds that exists nowhere else, or how long a removed one can come back. */
export function Work({ worktree: { status, expiresAt }, details, now }: WorkProps): ReactNode {
  if (status === "removed") {
    return (
      expiresAt !== undefined && (
        <Badge icon={Clock} title={`Restorable until ${new Date(expiresAt).toLocaleString()}`}>
          {timeLeft(expiresAt, now)}
        </Badge>
      )
    );
  }
  if (details === undefined) return <span className="ocw-skeleton" />;
  const { changedFiles, unpushedCommits = 0 } = details ?? {};
  return (
    <>
      {Boolean(changedFiles) && (
        <Badge tone="warning" icon={Pencil} title="Files with uncommitted changes">
          {changedFiles} changed
        </Badge>
      )}
      {unpushedCommits > 0 && (
        <Badge tone="info" icon={ArrowUp} title={`${counted(unpushedCommits, "commit")} that no remote has`}>
          {unpushedCommits} unpushed
        </Badge>
      )}
      {changedFiles === 0 && unpushedCommits === 0 && <Badge icon={Check}>Clean</Badge>}
    </>
  );
}
