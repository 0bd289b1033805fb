import type { ListedWorktree } from "@openclaw/worktrees-core/protocol";
import { ChevronDown, Search } from "lucide-react";
import type { ReactNode } from "react";
import { Segments } from "../ui/segments.tsx";
import { applyFilter, type Filter, STATE_FILTERS } from "./filter.ts";
import { OWNER_LABELS } from "./owner.tsx";

interface ToolbarProps {
  worktrees: ListedWorktree[];
  filter: Filter;
  onChange(filter: Filter): void;
}

export function Toolbar({ worktrees, filter, onChange }: ToolbarProps): ReactNode {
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
      <Segments
        label="State"
        value={filter.state}
        onChange={(state) => onChange({ ...filter, state })}
        options={Object.entries(STATE_FILTERS).map(([state, test]) => ({
          value: state as Filter["state"],
          count: matches.filter(test).length,
        }))}
      />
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
