import type { CleanupChoice, GcResult, Worktree } from "@openclaw/worktrees-core/protocol";
import type { ReactNode } from "react";
import { useAction, useRead } from "../data/calls.ts";
import { type UnsavedLimits, usePanel } from "../panel-context.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { DialogActions } from "../ui/dialog-actions.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Notice } from "../ui/notice.tsx";
import { Progress } from "../ui/progress.tsx";
import { useDialogFailure } from "../use-dialog-failure.tsx";
import { describeCleanup } from "./outcome.tsx";
import { Preview } from "./preview.tsx";

function choiceOf({ removed, actions, cachesDropped }: GcResult): CleanupChoice {
  return {
    remove: removed,
    expire: actions.filter(({ reason }) => reason === "expired").map(({ id }) => id),
    dropCaches: cachesDropped.map(({ id }) => id),
  };
}

interface CleanupDialogProps {
  worktrees: Worktree[];
  unsaved: UnsavedLimits | undefined;
  onClose(): void;
}

export function CleanupDialog({ worktrees, unsaved, onClose }: CleanupDialogProps): ReactNode {
  const { blocked, notify } = usePanel();
  const plan = useRead("worktrees.cleanup.preview", unsaved?.limits ?? {});
  const save = useAction("worktrees.cleanup.set");
  const cleanup = useAction("worktrees.cleanup.confirm");
  const failure = useDialogFailure("Cleanup did not finish", { error: save.error ?? cleanup.error });
  const busy = save.isPending || cleanup.isPending;

  async function run(shown: GcResult): Promise<void> {
    if (unsaved) await save.mutateAsync(unsaved.limits).then(unsaved.onSaved);
    const result = await cleanup.mutateAsync(choiceOf(shown));
    onClose();
    notify(describeCleanup(result, shown, worktrees));
  }

  return (
    <Dialog
      title="Clean up"
      description="What a cleanup would take right now, and why. It takes nothing that is not listed here."
      busy={busy}
      onClose={onClose}
    >
      {unsaved && (
        <Notice tone="info" title="This uses the limits that you typed, and running it saves them." />
      )}
      <Loaded query={plan} what="what is due">
        {(data) => <Preview plan={data} worktrees={worktrees} />}
      </Loaded>
      {failure.view}
      <Progress action={cleanup} />
      <DialogActions busy={busy} onClose={onClose}>
        <Button
          variant="primary"
          blocked={blocked ?? (plan.isSuccess ? undefined : "Wait for the list of what is due.")}
          busy={busy}
          onClick={() => plan.data && run(plan.data).catch(failure.report)}
        >
          Run cleanup
        </Button>
      </DialogActions>
    </Dialog>
  );
}
