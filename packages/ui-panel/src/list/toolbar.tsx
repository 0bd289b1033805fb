import type { ListedWorktree } from "@openclaw/worktrees-core/protocol";
import { ChevronDown, Search } from "lucide-react";
import { type ReactNode, useId } from "react";
import { applyFilter, type Filter, STATE_FILTERS } from "./filter.ts";
import { OWNER_LABELS } from "./owner.tsx";

interface ToolbarProps {
  worktrees: ListedWorktree[];
  filter: Filter;
  onChange(filter: Filter): void;
}

export function Toolbar({ worktrees, filter, onChange }: ToolbarProps): ReactNode {
  const group = useId();
  const matches = applyFilter(worktrees, { ...filter, state: "All" });
  return (
    <search className="ocw-toolbar">
      <div className="ocw-search">
        <Search />
        <input
          className="ocw-input"
          type="search"
          aria-label="Search worktrees"
          placeholder="Search by name, branch, repository, owner or state"
          spellCheck={false}
          value={filter.search}
          onChange={(event) => onChange({ ...filter, search: event.target.value })}
        />
      </div>
      <div className="ocw-segments" role="radiogroup" aria-label="State">
        {(Object.keys(STATE_FILTERS) as Filter["state"][]).map((state) => (
          <label key={state} className="ocw-segment">
            <input
              type="radio"
              name={group}
              checked={filter.state === state}
              onChange={() => onChange({ ...filter, state })}
            />
            {state} <span className="ocw-muted">{matches.filter(STATE_FILTERS[state]).length}</span>
          </label>
        ))}
      </div>
      <div className="ocw-select">
        <select
          className="ocw-input"
          aria-label="Owner"
          value={filter.owner}
          onChange={(event) => onChange({ ...filter, owner: event.target.value as Filter["owner"] })}
        >
          <option value="any">Any owner</option>
          {Object.entries(OWNER_LABELS).map(([kind, label]) => (
            <option key={kind} value={kind}>
              {label}
            </option>
          ))}
        </select>
        <ChevronDown />
      </div>
    </search>
  );
}
