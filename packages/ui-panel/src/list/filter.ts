import { type ListedWorktree, needsAttention, type OwnerKind } from "@openclaw/worktrees-core/protocol";
import { folderName } from "../format.ts";
import { labelOf } from "./state.tsx";

export const STATE_FILTERS = {
  All: () => true,
  Active: ({ status }) => status !== "removed",
  "Needs attention": needsAttention,
  Restorable: ({ status }) => status === "removed",
} satisfies Record<string, (worktree: ListedWorktree) => boolean>;

export interface Filter {
  search: string;
  state: keyof typeof STATE_FILTERS;
  owner: OwnerKind | "any";
}

export const NO_FILTER: Filter = { search: "", state: "All", owner: "any" };

function matches(worktree: ListedWorktree, search: string): boolean {
  const { name, branch, baseRef, repoRoot, ownerKind, ownerId, path } = worktree;
  // Paths have most of their folders in common, so only a whole one, pasted in, counts as a match.
  if ([path, repoRoot].includes(search.trim())) return true;
  const text = [name, branch, baseRef, folderName(repoRoot), ownerKind, ownerId].join("\n").toLowerCase();
  // A state matches from the start of a word, or "finished" would find "setup unfinished".
  const state = ` ${labelOf(worktree).toLowerCase()}`;
  const words = search.toLowerCase().split(/\s+/);
  return words.every((word) => text.includes(word) || state.includes(` ${word}`));
}

/** Every word of the search must be somewhere in the row. */
export function applyFilter(worktrees: ListedWorktree[], { search, state, owner }: Filter): ListedWorktree[] {
  return worktrees.filter(
    (worktree) =>
      STATE_FILTERS[state](worktree) &&
      (owner === "any" || worktree.ownerKind === owner) &&
      (search === "" || matches(worktree, search)),
  );
}
