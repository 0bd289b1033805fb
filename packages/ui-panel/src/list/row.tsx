import type { ListedWorktree } from "@openclaw/worktrees-core/protocol";
import { memo, type ReactNode } from "react";
import { useInView } from "react-intersection-observer";
import { useDetails } from "../data/calls.ts";
import { failureOf } from "../data/failure.ts";
import { timeAgo } from "../format.ts";
import { usePanel } from "../panel-context.ts";
import { Owner } from "./owner.tsx";
import { RowActions } from "./row-actions.tsx";
import type { Selection } from "./selection.tsx";
import { SetupButton } from "./setup-button.tsx";
import { Size } from "./size.tsx";
import { labelOf, lookOf } from "./state.tsx";
import { Work } from "./work.tsx";

const MISSING =
  "Its folder is gone. Restore brings back its commits and what was staged, and Remove saves them.";

interface RowProps {
  worktree: ListedWorktree;
  now: number;
  selected: boolean;
  onSelect: Selection["set"];
}

export const Row = memo(function Row({ worktree, now, selected, onSelect }: RowProps): ReactNode {
  const { id, name, status, state, branch, baseRef, path, lastActiveAt } = worktree;
  const { connected } = usePanel();
  const { ref, inView } = useInView();
  const query = useDetails(id, status, inView && connected);
  const details = query.data ?? undefined;
  const [tone, mark] = lookOf(worktree, details);
  // One notice at the top tells of a lost connection, and the rows do not repeat it.
  const unread = connected && query.error && !query.isFetching ? failureOf(query.error).message : undefined;
  const problem = status === "missing" ? MISSING : (details?.error ?? unread);
  const origin = baseRef ? `${branch} ← ${baseRef}` : branch;

  return (
    <li
      ref={ref}
      className="ocw-row"
      data-status={status}
      aria-label={name}
      data-focus-key={id}
      tabIndex={-1}
    >
      <label className="ocw-row-select ocw-check">
        <input
          type="checkbox"
          aria-label={`Select ${name}`}
          disabled={status === "creating"}
          checked={selected}
          onChange={() => onSelect([worktree], !selected)}
        />
      </label>
      <div className="ocw-row-name">
        <div className="ocw-row-heading">
          <span className="ocw-row-title" title={path}>
            {name}
          </span>
          <span className="ocw-row-status ocw-inline" data-tone={tone}>
            {mark}
            {labelOf(worktree, details)}
          </span>
        </div>
        <code className="ocw-muted">{origin}</code>
      </div>
      <Owner worktree={worktree} />
      <span className="ocw-row-work">
        <Work
          worktree={worktree}
          details={query.isPending && connected ? undefined : (details ?? null)}
          now={now}
        />
      </span>
      <Size id={id} wholeBytes={details?.sizeBytes} />
      <span className="ocw-row-when" title={`Last active ${new Date(lastActiveAt).toLocaleString()}`}>
        {timeAgo(lastActiveAt, now)}
      </span>
      {status !== "creating" && <RowActions worktree={worktree} details={details} />}
      {problem && (
        <p className="ocw-row-below ocw-hint" data-tone="danger">
          {problem}
        </p>
      )}
      {state === "setup-unfinished" && (
        <p className="ocw-row-below ocw-hint" data-tone="warning">
          Its setup script failed or was cut short. <SetupButton worktree={worktree} />
        </p>
      )}
    </li>
  );
});
