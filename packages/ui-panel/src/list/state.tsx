import {
  describeState,
  type ListedWorktree,
  needsAttention,
  type WorktreeDetails,
  type WorktreeState,
} from "@openclaw/worktrees-core/protocol";
import { Archive, CircleCheck, LoaderCircle, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Tone } from "../ui/badge.tsx";

const WARNING = <TriangleAlert />;
const LOOKS: Record<WorktreeState, [Tone, ReactNode]> = {
  removed: ["neutral", <Archive key="mark" />],
  "setting-up": ["info", <LoaderCircle key="mark" className="ocw-spin" />],
  missing: ["danger", WARNING],
  running: ["success", <span key="mark" className="ocw-dot ocw-pulse" />],
  conflict: ["danger", WARNING],
  "setup-unfinished": ["warning", WARNING],
  failed: ["danger", WARNING],
  finished: ["info", <CircleCheck key="mark" />],
  idle: ["neutral", <span key="mark" className="ocw-dot" />],
};

/** The words that the `list` command uses. */
export function labelOf(worktree: ListedWorktree, details?: WorktreeDetails): string {
  const words = worktree.state === "removed" ? "restorable" : describeState(worktree, details);
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function lookOf(worktree: ListedWorktree, details: WorktreeDetails | undefined): [Tone, ReactNode] {
  if (describeState(worktree, details) === "running") return LOOKS.running;
  // An idle one needs attention when git has left a rebase or a merge unfinished.
  return worktree.state === "idle" && needsAttention(worktree) ? ["warning", WARNING] : LOOKS[worktree.state];
}
