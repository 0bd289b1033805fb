export type { GatewayClient } from "@openclaw/worktrees-core/protocol";
export { TaskSuggestions, type TaskSuggestionsProps } from "./suggestions/task-suggestions.tsx";
export { type WorktreeChoice, WorktreeControl, type WorktreeControlProps } from "./worktree-control.tsx";
export { WorktreesPanel, type WorktreesPanelProps } from "./worktrees-panel.tsx";
