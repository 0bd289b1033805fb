// What the command line and the page both say of a result. Like names.ts and limits.ts, this file has no schema, so
// that a command which uses it does not build any as it starts.

import type { Checkpoint } from "./checkpoints.ts";
import type { ChangedFile } from "./diff.ts";
import type { WorktreeDetails } from "./inspection.ts";
import type { ListedWorktree, WorktreeState } from "./state.ts";

type StateFacts = Pick<ListedWorktree, "state" | "exitCode" | "operation">;

const NEEDING_ATTENTION: WorktreeState[] = ["missing", "conflict", "setup-unfinished", "failed", "finished"];

/** Whether nothing more will happen in a worktree until a person looks at it. */
export function needsAttention({ state, operation }: StateFacts): boolean {
  return NEEDING_ATTENTION.includes(state) || (state === "idle" && operation !== undefined);
}

/** The state in words. The details, if they have been read, say more about a worktree that is at rest. */
export function describeState(
  { state, exitCode, operation }: StateFacts,
  details: Partial<WorktreeDetails> = {},
): string {
  if (state === "failed") return exitCode === undefined ? "interrupted" : `failed (exit ${exitCode})`;
  if (state === "conflict") return "in conflict";
  if (state !== "idle" && state !== "finished") return state.replace("-", " ");
  if (details.running) return "running";
  if (operation) return `${operation} unfinished`;
  if (details.lock) return "locked";
  return details.merged ? "merged" : state;
}

const CAUSES: Record<Checkpoint["cause"], string> = {
  manual: "",
  run: "during a run",
  hook: "before an agent's command",
  rewind: "before a rewind",
  land: "before landing",
};

/** A checkpoint's message, or else why it was taken. */
export function describeCheckpoint({ message, cause }: Checkpoint): string {
  return message ?? CAUSES[cause];
}

const MODE_NAMES: Record<string, string> = {
  "100644": "644",
  "100755": "755",
  "120000": "link",
  "160000": "repository",
};
const OMISSIONS = { large: "too large to show", unreadable: "unreadable" };

function describeMode({ oldMode, mode }: ChangedFile): string | undefined {
  if (oldMode && mode && oldMode !== mode) return `mode ${MODE_NAMES[oldMode]} → ${MODE_NAMES[mode]}`;
  const only = mode ?? oldMode ?? "";
  if (only === "100755") return oldMode ? undefined : "executable";
  return only === "100644" ? undefined : MODE_NAMES[only];
}

/** What there is to say of a file besides its lines, such as "new" and "binary". */
export function marksOf(file: ChangedFile): string[] {
  return [
    file.change !== "modified" && (file.change === "added" ? "new" : file.change),
    file.omitted ? OMISSIONS[file.omitted] : describeMode(file),
    file.binary && !file.omitted && "binary",
    file.conflicted && "in conflict",
    file.indexOnly && "staged only",
    file.setAside && "set aside",
  ].filter((mark) => typeof mark === "string");
}

/** The `paths` of a diff, for names that a person or an agent gives without saying which are directories. */
export function asFilesOrDirectories(names: string[] | undefined): string[] | undefined {
  return names?.flatMap((name) => [name, `${name}/`]);
}
