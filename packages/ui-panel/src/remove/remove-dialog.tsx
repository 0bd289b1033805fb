import type { Worktree } from "@openclaw/worktrees-core/protocol";
import { type ReactNode, useState } from "react";
import { type Outcome, useAction, useRead } from "../data/calls.ts";
import { usePanel } from "../panel-context.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Notice, Warnings } from "../ui/notice.tsx";
import { Progress } from "../ui/progress.tsx";
import type { Toast } from "../ui/toasts.tsx";
import { useDialogFailure } from "../use-dialog-failure.tsx";
import { Losses, Plan } from "./plan.tsx";
import { RestoreButton } from "./restore-button.tsx";

type Removal = Outcome<"worktrees.remove">;

/** The warnings name what was dropped and, without a snapshot, the refs that hold the commits. */
function removed(worktree: Worktree, { snapshotRef, warnings }: Removal): Toast {
  const { name } = worktree;
  if (!snapshotRef) return { tone: "warning", title: `Removed ${name} without a snapshot`, warnings };
  return {
    tone: "success",
    title: `Removed ${name}`,
    children: "Its work is saved in a snapshot.",
    warnings,
    // The button that opened the dialog is gone, so the keyboard continues from here.
    actions: (
      <RestoreButton worktree={worktree} undo autoFocus>
        Undo
      </RestoreButton>
    ),
  };
}

function SnapshotFailure({ removal }: { removal: Removal }): ReactNode {
  return (
    <>
      <p className="ocw-verbatim">{removal.snapshotError}</p>
      <Warnings warnings={removal.warnings} />
    </>
  );
}

export function RemoveDialog({ worktree, onClose }: { worktree: Worktree; onClose(): void }): ReactNode {
  const { id, name } = worktree;
  const { blocked, notify } = usePanel();
  const plan = useRead("worktrees.removal.preview", { id });
  const remove = useAction("worktrees.remove");
  const title = `Could not remove ${name}`;
  const failure = useDialogFailure(title, remove);
  const [unsaved, setUnsaved] = useState<Removal>();
  const snapshotError = unsaved?.snapshotError;
  const obstacle = plan.isSuccess ? plan.data.obstacle : undefined;

  function run(force: boolean): void {
    remove.mutateAsync({ id, force }).then((result) => {
      if (result.removed) {
        onClose();
        notify(removed(worktree, result));
      } else {
        setUnsaved(result);
        failure.notifyIfClosed({ tone: "danger", title, children: <SnapshotFailure removal={result} /> });
      }
    }, failure.report);
  }

  const call = { blocked: blocked ?? obstacle, busy: remove.isPending };
  return (
    <Dialog
      title={snapshotError ? `${name} could not be saved` : `Remove ${name}?`}
      description={
        snapshotError
          ? "Nothing was removed. Fix the cause and try again, or remove it without a snapshot."
          : "Its work is saved first, then its folder and branch go. You can restore it for 30 days."
      }
      busy={remove.isPending}
      onClose={onClose}
    >
      {obstacle && (
        <Notice
          tone="warning"
          title="It cannot be removed yet"
          actions={
            <Button busy={plan.isFetching} onClick={() => plan.refetch()}>
              Check again
            </Button>
          }
        >
          <p>{obstacle}</p>
        </Notice>
      )}
      {snapshotError ? (
        <>
          <Notice tone="danger" title="The snapshot failed">
            <SnapshotFailure removal={unsaved} />
          </Notice>
          <Losses plan={plan.data} />
        </>
      ) : (
        <Loaded query={plan} what="what would be saved">
          {(data) => <Plan plan={data} />}
        </Loaded>
      )}
      {failure.view}
      <Progress action={remove} />
      {/* The safe button keeps its place and the focus, so a repeated click or Enter never forces. */}
      <div className="ocw-actions">
        {snapshotError && (
          <Button variant="danger" {...call} onClick={() => run(true)}>
            Remove without a snapshot
          </Button>
        )}
        <Button onClick={onClose}>{remove.isPending ? "Continue in background" : "Cancel"}</Button>
        <Button
          {...call}
          {...(!snapshotError && { variant: "primary" })}
          blocked={
            call.blocked ?? (plan.isPending ? "Wait for the list of what is saved and dropped." : undefined)
          }
          onClick={() => run(false)}
        >
          {snapshotError ? "Try again" : "Save and remove"}
        </Button>
      </div>
    </Dialog>
  );
}
