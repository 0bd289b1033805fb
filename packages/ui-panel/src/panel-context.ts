import type { CleanupLimits, Worktree } from "@openclaw/worktrees-core/protocol";
import { createContext, use } from "react";
import type { Toast } from "./ui/toasts.tsx";

/** What the fields of a new worktree start with. */
export type CreateDraft = Partial<Record<"repoRoot" | "name" | "baseRef", string | undefined>>;

/** Limits that were typed and not yet saved. */
export interface UnsavedLimits {
  limits: Partial<CleanupLimits>;
  onSaved(): void;
}

export type OpenDialog =
  | { kind: "create"; draft?: CreateDraft }
  | { kind: "remove" | "checkpoints" | "fork" | "land"; worktree: Worktree }
  | { kind: "review"; worktree: Worktree; since?: number }
  | { kind: "remove-many" | "purge"; worktrees: Worktree[] }
  | { kind: "remove-merged" }
  | { kind: "cleanup"; unsaved: UnsavedLimits | undefined };

export interface Panel {
  /** Why nothing can be changed right now. */
  blocked: string | undefined;
  connected: boolean;
  sessionHref: ((sessionKey: string) => string | undefined) | undefined;
  open(dialog: OpenDialog): void;
  notify(toast: Toast): void;
  /** Gives the focus to this worktree's row when the open dialog closes. */
  preferFocus(id: string): void;
}

export const PanelContext = createContext<Panel | undefined>(undefined);

export function usePanel(): Panel {
  const panel = use(PanelContext);
  if (!panel) throw new Error("This component must be rendered inside a WorktreesPanel.");
  return panel;
}
