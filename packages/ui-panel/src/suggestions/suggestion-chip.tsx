import type { TaskSuggestion } from "@openclaw/worktrees-core/protocol";
import { GitBranch, Lightbulb, X } from "lucide-react";
import { type ReactNode, type Ref, type SubmitEvent, useState } from "react";
import { useAction } from "../data/calls.ts";
import { failureOf, withHint } from "../data/failure.ts";
import { Button } from "../ui/button.tsx";
import { FailureNotice } from "../ui/notice.tsx";
import { Progress } from "../ui/progress.tsx";
import { TextField } from "../ui/text-field.tsx";

const NO_SOURCE = "TASK_WORKTREE_SOURCE_REQUIRED";
const HINTS = {
  [NO_SOURCE]: "Give the path of a git repository, then try again.",
  TASK_NOT_STARTED: "Fix the cause, then try again.",
  UNKNOWN_TASK: "Dismiss it.",
};

interface SuggestionChipProps {
  ref: Ref<HTMLFormElement>;
  suggestion: TaskSuggestion;
  /** Why it cannot be started, and why it cannot be dismissed. */
  blocked: Record<"start" | "dismiss", string | undefined>;
  onStarting(): void;
  /** With the key of the new session, unless it was dismissed. */
  onResolved(sessionKey?: string): void;
}

export function SuggestionChip({
  ref,
  suggestion,
  blocked,
  onStarting,
  onResolved,
}: SuggestionChipProps): ReactNode {
  const { id: taskId, title, tldr, prompt, cwd } = suggestion;
  const accept = useAction("taskSuggestions.accept");
  const dismiss = useAction("taskSuggestions.dismiss");
  // It is asked for only once the suggested folder has turned out to be in no repository.
  const [folder, setFolder] = useState<string>();

  function start(event: SubmitEvent): void {
    event.preventDefault();
    onStarting();
    accept.mutateAsync({ taskId, ...(folder?.trim() && { cwd: folder.trim() }) }).then(
      ({ key }) => onResolved(key),
      (error) => failureOf(error).details?.code === NO_SOURCE && setFolder(folder ?? cwd),
    );
  }

  return (
    <form ref={ref} tabIndex={-1} className="ocw-card ocw-chip" aria-label={title} onSubmit={start}>
      <div className="ocw-entry">
        <Lightbulb />
        <div className="ocw-entry-text">
          <strong>{title}</strong>
          <p className="ocw-muted">{tldr}</p>
        </div>
        <Button
          type="submit"
          variant="primary"
          icon={GitBranch}
          blocked={blocked.start}
          busy={accept.isPending}
        >
          {accept.isError ? "Try again" : "Start in a worktree"}
        </Button>
        <Button
          variant="icon"
          icon={X}
          title="Dismiss"
          aria-label="Dismiss"
          blocked={blocked.dismiss ?? (accept.isPending ? "It is being started." : undefined)}
          busy={dismiss.isPending}
          onClick={() => dismiss.mutate({ taskId }, { onSuccess: () => onResolved() })}
        />
      </div>
      {/* An agent wrote the prompt, and whoever starts it should be able to read it first. */}
      <details className="ocw-hint">
        <summary>Prompt, to run in {cwd}</summary>
        <p className="ocw-verbatim">{prompt}</p>
      </details>
      {accept.error && <FailureNotice title="Could not start it" error={withHint(accept.error, HINTS)} />}
      {dismiss.error && <FailureNotice title="Could not dismiss it" error={dismiss.error} />}
      {folder !== undefined && (
        <TextField
          label="Repository"
          hint="The full path of a git repository."
          value={folder}
          onChange={setFolder}
        />
      )}
      <Progress action={accept} />
    </form>
  );
}
