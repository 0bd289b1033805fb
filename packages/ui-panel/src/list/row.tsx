import { formatBytes, type Worktree, type WorktreeDetails } from "@openclaw/worktrees-core/protocol";
import { Archive, CircleX, FileDiff, Trash2, TriangleAlert } from "lucide-react";
import { memo, type ReactNode } from "react";
import { useInView } from "react-intersection-observer";
import { useDetails } from "../data/calls.ts";
import { failureOf } from "../data/failure.ts";
import { timeAgo } from "../format.ts";
import { usePanel } from "../panel-context.ts";
import { RestoreButton } from "../remove/restore-button.tsx";
import type { Tone } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { CopyPath } from "./copy-path.tsx";
import { Owner } from "./owner.tsx";
import { Work } from "./work.tsx";

const MISSING = "Its folder is gone. Remove it to save its commits and free the name.";

function stateOf(worktree: Worktree, details: WorktreeDetails | null | undefined): [string, Tone, ReactNode] {
  if (worktree.status === "removed") return ["Restorable", "neutral", <Archive key="mark" />];
  if (worktree.status === "missing") return ["Missing", "danger", <TriangleAlert key="mark" />];
  if (details?.running) return ["Running", "success", <span key="mark" className="ocw-dot ocw-pulse" />];
  return [details ? "Idle" : "", "neutral", <span key="mark" className="ocw-dot" />];
}

function removalObstacle(details: WorktreeDetails | null | undefined): string | undefined {
  if (details?.running) return "A run is using this worktree. Remove it when the run has ended.";
  if (details?.lock?.kind === "foreign")
    return "This worktree is locked. Run git worktree unlock on it first.";
  return undefined;
}

export const Row = memo(function Row({ worktree, now }: { worktree: Worktree; now: number }): ReactNode {
  const { id, name, status, branch, baseRef, path, lastActiveAt } = worktree;
  const { blocked, open } = usePanel();
  const { ref, inView } = useInView();
  const query = useDetails(id, status, inView);
  const details = query.data ?? (query.isError ? null : query.data);
  const [state, tone, mark] = stateOf(worktree, details);
  const unread = query.error && !query.data ? failureOf(query.error).message : details?.error;
  const problem = status === "missing" ? MISSING : unread;

  return (
    <li ref={ref} className="ocw-row" data-status={status} aria-label={name}>
      <span className="ocw-row-state" data-tone={tone}>
        {mark}
      </span>
      <div className="ocw-row-name">
        <div className="ocw-inline">
          <span className="ocw-row-title ocw-clip" title={path}>
            {name}
          </span>
          <span className="ocw-row-status" data-tone={tone}>
            {state}
          </span>
        </div>
        <code className="ocw-muted ocw-clip" title={`${branch} from ${baseRef}`}>
          {branch} ← {baseRef}
        </code>
      </div>
      <Owner worktree={worktree} />
      <span className="ocw-row-work">
        <Work worktree={worktree} details={details} now={now} />
      </span>
      <span className="ocw-row-size">
        {details?.sizeBytes !== undefined && formatBytes(details.sizeBytes)}
      </span>
      <span className="ocw-row-when" title={`Last active ${new Date(lastActiveAt).toLocaleString()}`}>
        {timeAgo(lastActiveAt, now)}
      </span>
      <div className="ocw-row-actions">
        {status === "removed" && (
          <RestoreButton worktree={worktree} variant="icon" aria-label={`Restore ${name}`} title="Restore" />
        )}
        <CopyPath path={path} variant="icon" aria-label={`Copy the path of ${name}`} />
        <Button
          variant="icon"
          icon={FileDiff}
          aria-label={`View changes in ${name}`}
          title="View changes"
          onClick={() => open({ kind: "diff", worktree })}
        />
        {status === "removed" ? (
          <Button
            variant="icon"
            icon={CircleX}
            aria-label={`Purge ${name}`}
            title="Purge"
            blocked={blocked}
            onClick={() => open({ kind: "purge", worktree })}
          />
        ) : (
          <Button
            variant="icon"
            icon={Trash2}
            aria-label={`Remove ${name}`}
            title="Remove"
            blocked={blocked ?? removalObstacle(details)}
            onClick={() => open({ kind: "remove", worktree })}
          />
        )}
      </div>
      {problem && (
        <p className="ocw-row-problem ocw-hint" data-tone="danger">
          {problem}
        </p>
      )}
    </li>
  );
});
