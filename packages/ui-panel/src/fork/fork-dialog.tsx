import { MAX_FORKS, type Worktree } from "@openclaw/worktrees-core/protocol";
import { type ReactNode, type SubmitEvent, useState } from "react";
import { nameProblem } from "../create/fields.tsx";
import { useStart } from "../create/use-creates.tsx";
import { usePanel } from "../panel-context.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { DialogActions } from "../ui/dialog-actions.tsx";
import { TextField } from "../ui/text-field.tsx";
import { useDialogFailure } from "../use-dialog-failure.tsx";

export function ForkDialog({ worktree, onClose }: { worktree: Worktree; onClose(): void }): ReactNode {
  const { blocked } = usePanel();
  const [name, setName] = useState("");
  const [typedCount, setTypedCount] = useState("1");
  const fork = useStart("worktrees.creates.fork");
  const failure = useDialogFailure(`Could not fork ${worktree.name}`, fork);
  const count = Number(typedCount);
  const isCount = Number.isInteger(count) && count >= 1 && count <= MAX_FORKS;
  const countProblem = isCount ? undefined : `Give a whole number from 1 to ${MAX_FORKS}.`;

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    fork.run({ source: worktree.id, count, ...(name && { name }) }).then(onClose, failure.report);
  }

  return (
    <Dialog
      title={`Fork ${worktree.name}`}
      description="Each fork is a new worktree with the same commits and uncommitted work. This one is not touched."
      busy={fork.isSent}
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
        <DialogActions busy={fork.isSent} onClose={onClose}>
          <Button
            type="submit"
            variant="primary"
            blocked={blocked ?? nameProblem(name) ?? countProblem}
            busy={fork.isSent}
          >
            Fork
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
