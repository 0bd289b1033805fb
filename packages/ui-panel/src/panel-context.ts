import type { Worktree } from "@openclaw/worktrees-core/protocol";
import { createContext, use } from "react";
import type { Toast } from "./ui/toasts.tsx";

export type OpenDialog =
  | { kind: "create"; repoRoot?: string }
  | { kind: "remove" | "purge" | "diff"; worktree: Worktree }
  | { kind: "cleanup" };

export interface Panel {
  /** Why nothing can be changed right now. */
  blocked: string | undefined;
  sessionHref: ((sessionKey: string) => string | undefined) | undefined;
  open(dialog: OpenDialog): void;
  notify(toast: Toast): void;
}

export const PanelContext = createContext<Panel | undefined>(undefined);

export function usePanel(): Panel {
  const panel = use(PanelContext);
  if (!panel) throw new Error("This component must be rendered inside a WorktreesPanel.");
  return panel;
}
