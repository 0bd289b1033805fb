import type { ListedWorktree } from "@openclaw/worktrees-core/protocol";
import { Plus, SearchX, Sprout } from "lucide-react";
import { memo, type ReactNode, useDeferredValue, useMemo, useState } from "react";
import { useOnInView } from "react-intersection-observer";
import { useNow } from "../data/live.ts";
import { counted } from "../format.ts";
import { usePanel } from "../panel-context.ts";
import { Button } from "../ui/button.tsx";
import { type Arranged, createArranger, firstRows, groupByRepository } from "./arrange.ts";
import { Empty } from "./empty.tsx";
import { applyFilter, type Filter, NO_FILTER } from "./filter.ts";
import { RepositoryCard } from "./repository-card.tsx";
import { SelectionBar, useSelection } from "./selection.tsx";
import { Toolbar } from "./toolbar.tsx";

/** Rows are drawn this many at a time, as the end comes near. Unlike a virtual list, this suits any host's scroller. */
const PAGE_SIZE = 30;

export function WorktreeList({ worktrees }: { worktrees: ListedWorktree[] }): ReactNode {
  const { blocked, open } = usePanel();
  const [arrange] = useState(createArranger);
  const arranged = useMemo(() => arrange(worktrees), [arrange, worktrees]);
  const [filter, setFilter] = useState(NO_FILTER);
  // The field shows each keystroke first; the rows follow when there is time.
  const applied = useDeferredValue(filter);

  if (worktrees.length === 0) {
    const text =
      "A worktree gives a task its own branch and folder, so several can run in one repository at once.";
    return (
      <Empty icon={Sprout} title="No worktrees yet" text={text}>
        <Button icon={Plus} blocked={blocked} onClick={() => open({ kind: "create" })}>
          Create the first one
        </Button>
      </Empty>
    );
  }
  return (
    <>
      <Toolbar worktrees={worktrees} filter={filter} onChange={setFilter} />
      <Matches arranged={arranged} filter={applied} onFilter={setFilter} />
    </>
  );
}

interface MatchesProps {
  arranged: Arranged;
  filter: Filter;
  onFilter(filter: Filter): void;
}

const Matches = memo(function Matches({ arranged, filter, onFilter }: MatchesProps): ReactNode {
  const now = useNow();
  const selection = useSelection(arranged.worktrees);
  const [unfolded, setUnfolded] = useState(new Set<string>());
  const [grown, setGrown] = useState({ filter, limit: PAGE_SIZE });
  const limit = grown.filter === filter ? grown.limit : PAGE_SIZE;
  const showMore = (): void => setGrown({ filter, limit: limit + PAGE_SIZE });
  const end = useOnInView((inView) => inView && showMore(), { rootMargin: "400px" });
  const browsing = filter.state === "All" && filter.search.trim() === "";
  const repositories = groupByRepository(
    { worktrees: applyFilter(arranged.worktrees, filter), old: browsing ? arranged.old : new Set() },
    unfolded,
  );
  const rows = repositories.flatMap((repository) => repository.rows);

  function toggleOld(repoRoot: string): void {
    const next = new Set(unfolded);
    if (!next.delete(repoRoot)) next.add(repoRoot);
    setUnfolded(next);
  }

  if (repositories.length === 0) {
    return (
      <Empty icon={SearchX} title="Nothing matches" text="Try fewer words, or another state or owner.">
        <Button onClick={() => onFilter(NO_FILTER)}>Show all worktrees</Button>
      </Empty>
    );
  }
  return (
    <div className="ocw-list">
      <SelectionBar rows={rows.filter(({ status }) => status !== "creating")} selection={selection} />
      {firstRows(repositories, limit).map((repository) => (
        <RepositoryCard
          key={repository.repoRoot}
          repository={repository}
          selection={selection}
          now={now}
          onToggleOld={() => toggleOld(repository.repoRoot)}
        />
      ))}
      {rows.length > limit && (
        <Button key={limit} ref={end} onClick={showMore}>
          Show more of the {counted(rows.length - limit, "other")}
        </Button>
      )}
    </div>
  );
});
