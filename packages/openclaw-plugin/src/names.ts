// What the plugin is called in OpenClaw. The page shares these, so they must stay safe in a browser.

export const PLUGIN_ID = "managed-worktrees";

/** OpenClaw reserves `worktrees.list` and its kin, so ours are `managed.worktrees.list` and so on. */
export const METHOD_PREFIX = "managed.";

export const CHANGED_EVENT = `plugin.${PLUGIN_ID}.changed`;
export const PROGRESS_EVENT = `plugin.${PLUGIN_ID}.progress`;
