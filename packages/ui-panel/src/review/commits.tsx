import type { WorktreeDiff } from "@openclaw/worktrees-core/protocol";
import type { ReactNode } from "react";
import { useNow } from "../data/live.ts";
import { counted, timeAgo } from "../format.ts";
import { spellOutUnseen } from "./lines.ts";

/** A worktree's own commits, the newest first. */
export function Commits({ diff: { commits, commitCount } }: { diff: WorktreeDiff }): ReactNode {
  const now = useNow();
  if (commits.length === 0) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard
    <ul className="ocw-entries ocw-commits" aria-label="Commits" tabIndex={0}>
      {commits.map(({ id, subject, author, at }) => (
        <li key={id} className="ocw-entry">
          <code className="ocw-muted">{id.slice(0, 7)}</code>
          <span className="ocw-entry-text">{spellOutUnseen(subject)}</span>
          <span className="ocw-hint">
            {spellOutUnseen(author)}, {timeAgo(at, now)}
          </span>
        </li>
      ))}
      {commitCount > commits.length && (
        <li className="ocw-entry">and {counted(commitCount - commits.length, "older commit")}</li>
      )}
    </ul>
  );
}
