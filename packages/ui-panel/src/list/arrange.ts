import type { ListedWorktree } from "@openclaw/worktrees-core/protocol";

/** A month of snapshots in one repository must not bury the live worktrees of the next. */
const RECENT_RESTORABLE = 3;

export interface Arranged {
  /** Those of one repository are together. */
  worktrees: ListedWorktree[];
  /** The ids of the older restorable ones, which can be folded away. */
  old: ReadonlySet<string>;
}

/**
 * The first list is put in order: live worktrees by last activity, then removed ones, the latest removal first.
 * After that, no row and no repository changes its place, since someone may be pointing at it. What is new goes
 * on top, and what is removed while the page is open is never folded away.
 */
export function createArranger(): (listed: ListedWorktree[]) => Arranged {
  /** The place of each worktree, by its id, and of each repository, by its path. The highest comes first. */
  const ranks = new Map<string, number>();
  let oldRemovals: Map<string, number | undefined> | undefined;
  const rankOf = (key: string): number => ranks.get(key) ?? 0;

  return (listed) => {
    const removalOf = ({ removedAt }: ListedWorktree): number => removedAt ?? Number.MAX_SAFE_INTEGER;
    const natural = listed.toSorted((a, b) => removalOf(b) - removalOf(a));
    const keys = new Set(natural.flatMap(({ id, repoRoot }) => [repoRoot, id]));
    for (const key of [...keys].reverse()) if (!ranks.has(key)) ranks.set(key, ranks.size);

    const removed = natural.filter(({ status }) => status === "removed");
    oldRemovals ??= new Map(
      [...Map.groupBy(removed, ({ repoRoot }) => repoRoot).values()]
        .flatMap((rows) => rows.slice(RECENT_RESTORABLE))
        .map(({ id, removedAt }) => [id, removedAt]),
    );
    return {
      worktrees: natural.sort(
        (a, b) => rankOf(b.repoRoot) - rankOf(a.repoRoot) || rankOf(b.id) - rankOf(a.id),
      ),
      old: new Set(
        removed.filter(({ id, removedAt }) => oldRemovals?.get(id) === removedAt).map(({ id }) => id),
      ),
    };
  };
}

export interface Repository {
  repoRoot: string;
  rows: ListedWorktree[];
  total: number;
  /** How many of `total` are older restorable ones. `rows` has them only if the repository is unfolded. */
  oldCount: number;
  isUnfolded: boolean;
}

export function groupByRepository({ worktrees, old }: Arranged, unfolded: ReadonlySet<string>): Repository[] {
  return Array.from(
    Map.groupBy(worktrees, ({ repoRoot }) => repoRoot),
    ([repoRoot, all]) => {
      const recent = all.filter(({ id }) => !old.has(id));
      const isUnfolded = unfolded.has(repoRoot);
      return {
        repoRoot,
        rows: isUnfolded ? all : recent,
        total: all.length,
        oldCount: all.length - recent.length,
        isUnfolded,
      };
    },
  );
}

export function firstRows(repositories: Repository[], limit: number): Repository[] {
  let room = limit;
  return repositories.flatMap((repository) => {
    if (room === 0) return [];
    const rows = repository.rows.slice(0, room);
    room -= rows.length;
    return [{ ...repository, rows }];
  });
}
