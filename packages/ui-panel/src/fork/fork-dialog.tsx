import { type ForkResult, listSome, MAX_FORKS, type Worktree } from "@openclaw/worktrees-core/protocol";
import { type ReactNode, type SubmitEvent, useState } from "react";
import { nameProblem } from "../create/fields.tsx";
import { useAction } from "../data/calls.ts";
import { usePanel } from "../panel-context.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { DialogActions } from "../ui/dialog-actions.tsx";
import { Progress } from "../ui/progress.tsx";
import { TextField } from "../ui/text-field.tsx";
import type { Toast } from "../ui/toasts.tsx";
import { useDialogFailure } from "../use-dialog-failure.tsx";

function describeFork(source: Worktree, { worktrees, notCopied, warnings }: ForkResult): Toast {
  return {
    tone: "success",
    title: `Forked ${source.name} into ${listSome(worktrees.map(({ name }) => name))}`,
    warnings: [
      ...warnings,
      ...worktrees.flatMap((fork) => fork.warnings),
      ...(notCopied.length > 0 ? [`Not copied: ${listSome(notCopied)}.`] : []),
    ],
  };
}

export function ForkDialog({ worktree, onClose }: { worktree: Worktree; onClose(): void }): ReactNode {
  const { blocked, notify, preferFocus } = usePanel();
  const [name, setName] = useState("");
  const [typedCount, setTypedCount] = useState("1");
  const fork = useAction("worktrees.fork");
  const failure = useDialogFailure(`Could not fork ${worktree.name}`, fork);
  const count = Number(typedCount);
  const isCount = Number.isInteger(count) && count >= 1 && count <= MAX_FORKS;
  const countProblem = isCount ? undefined : `Give a whole number from 1 to ${MAX_FORKS}.`;

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    fork.mutateAsync({ source: worktree.id, count, ...(name && { name }) }).then((result) => {
      if (result.worktrees[0]) preferFocus(result.worktrees[0].id);
      onClose();
      notify(describeFork(worktree, result));
    }, failure.report);
  }

  return (
    <Dialog
      title={`Fork ${worktree.name}`}
      description="Each fork is a new worktree with the same commits and uncommitted work. This one is not touched."
      busy={fork.isPending}
      isForm
      onClose={onClose}
    >
      <form className="ocw-stack" onSubmit={submit} onInput={failure.clear}>
        <TextField
          label="Name"
          placeholder="Automatic"
          hint="Several forks get it with a number, as in try-1 and try-2."
          problem={nameProblem(name)}
          value={name}
          onChange={setName}
        />
        <TextField
          label="How many"
          inputMode="numeric"
          hint="One for each approach that you want to try."
          problem={countProblem}
          value={typedCount}
          onChange={setTypedCount}
        />
        {failure.view}
        <Progress action={fork} />
        <DialogActions busy={fork.isPending} onClose={onClose}>
          <Button
            type="submit"
            variant="primary"
            blocked={blocked ?? nameProblem(name) ?? countProblem}
            busy={fork.isPending}
          >
            Fork
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
