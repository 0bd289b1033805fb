import type { Worktree } from "@openclaw/worktrees-core/protocol";
import { CircleX, GitMerge, Trash2 } from "lucide-react";
import { type ReactNode, useCallback, useState } from "react";
import { usePanel } from "../panel-context.ts";
import { Button } from "../ui/button.tsx";

export interface Selection {
  has(worktree: Worktree): boolean;
  set(worktrees: Worktree[], selected: boolean): void;
}

/** A row leaves the selection when it is removed or restored, so that a second click cannot purge it. */
function keyOf({ id, removedAt }: Worktree): string {
  return `${id} ${removedAt}`;
}

export function useSelection(worktrees: Worktree[]): Selection {
  const [keys, setKeys] = useState<string[]>([]);
  const present = new Set(worktrees.map(keyOf));
  if (keys.some((key) => !present.has(key))) setKeys(keys.filter((key) => present.has(key)));
  const set = useCallback((changed: Worktree[], selected: boolean) => {
    const changedKeys = new Set(changed.map(keyOf));
    setKeys((current) => [
      ...current.filter((key) => !changedKeys.has(key)),
      ...(selected ? changedKeys : []),
    ]);
  }, []);
  const selected = new Set(keys);
  return { has: (worktree) => selected.has(keyOf(worktree)), set };
}

/** `rows` are those that the filter shows. Nothing is done to a selected row that it hides. */
export function SelectionBar({ rows, selection }: { rows: Worktree[]; selection: Selection }): ReactNode {
  const { blocked, open } = usePanel();
  const chosen = rows.filter(selection.has);
  const { live, removed } = Object.groupBy(chosen, ({ status }) => (status === "removed" ? status : "live"));
  const isAll = chosen.length === rows.length;
  return (
    <div
      className="ocw-selection"
      data-focus-stop={chosen.length > 0 || undefined}
      data-focus-key="selection"
      tabIndex={-1}
    >
      <label className="ocw-check">
        <input
          type="checkbox"
          aria-label="Select all"
          checked={isAll}
          ref={(box) => {
            if (box) box.indeterminate = chosen.length > 0 && !isAll;
          }}
          onChange={() => selection.set(rows, !isAll)}
        />
        <span aria-live="polite">{chosen.length > 0 ? `${chosen.length} selected` : "Select all"}</span>
      </label>
      {live && (
        <Button
          icon={Trash2}
          blocked={blocked}
          onClick={() => open({ kind: "remove-many", worktrees: live })}
        >
          Remove {live.length}
        </Button>
      )}
      {removed && (
        <Button icon={CircleX} blocked={blocked} onClick={() => open({ kind: "purge", worktrees: removed })}>
          Purge {removed.length}
        </Button>
      )}
      {chosen.length > 0 ? (
        <Button onClick={() => selection.set(chosen, false)}>Clear</Button>
      ) : (
        <Button icon={GitMerge} blocked={blocked} onClick={() => open({ kind: "remove-merged" })}>
          Remove merged
        </Button>
      )}
    </div>
  );
}
