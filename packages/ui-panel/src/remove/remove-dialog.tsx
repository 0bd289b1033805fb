import type { RemoveResult, Worktree } from "@openclaw/worktrees-core/protocol";
import { type ReactNode, useState } from "react";
import { useAction, useRead } from "../data/calls.ts";
import { failureOf } from "../data/failure.ts";
import { usePanel } from "../panel-context.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { FailureNotice, Notice, Warnings } from "../ui/notice.tsx";
import { Progress } from "../ui/progress.tsx";
import { useDialogFailure } from "../use-dialog-failure.tsx";
import { describeRemoval } from "./outcome.tsx";
import { Losses, Plan } from "./plan.tsx";

/** A preview that fails with one of these tells nothing of whether the worktree can be saved. */
const UNRELATED_CODES = [undefined, "not-live", "not-found", "invalid-config", "TOO_MANY_CALLS"];

function SnapshotFailure({ result }: { result: RemoveResult }): ReactNode {
  return <Warnings warnings={[result.snapshotError ?? "", ...result.warnings]} />;
}

export function RemoveDialog({ worktree, onClose }: { worktree: Worktree; onClose(): void }): ReactNode {
  const { id, name } = worktree;
  const { blocked, notify } = usePanel();
  const [unsaved, setUnsaved] = useState<RemoveResult>();
  const plan = useRead("worktrees.removal.preview", { id });
  const planCode = plan.error ? failureOf(plan.error).details?.code : undefined;
  const cannotSave = unsaved !== undefined || !UNRELATED_CODES.includes(planCode);
  const losses = useRead("worktrees.removal.preview", { id, force: true }, { enabled: cannotSave });
  const shown = cannotSave ? losses : plan;
  const obstacle = shown.isSuccess ? shown.data.obstacle : undefined;
  const remove = useAction("worktrees.removal.confirm");
  const title = `Could not remove ${name}`;
  const failure = useDialogFailure(title, remove);

  function lookAgain(): void {
    void plan.refetch();
    if (cannotSave) void losses.refetch();
  }

  async function run(force: boolean, planId: string): Promise<void> {
    try {
      const result = await remove.mutateAsync({ id, force, planId });
      if (result.removed) {
        onClose();
        return notify(describeRemoval(worktree, result));
      }
      setUnsaved(result);
      failure.notifyIfClosed({ tone: "danger", title, children: <SnapshotFailure result={result} /> });
    } catch (error) {
      failure.report(error as Error);
    }
    // The next confirmation is for what the worktree holds now, which a teardown script may have changed too.
    lookAgain();
  }

  /** A removal goes by the plan that is on the screen. Without one, its button reads the plan again. */
  const confirming = (force: boolean, { data, isFetching, isSuccess }: typeof plan) => ({
    blocked:
      blocked ?? obstacle ?? (isFetching ? "Wait for the list of what is saved and dropped." : undefined),
    busy: remove.isPending,
    onClick: () => (isSuccess ? run(force, data.planId) : lookAgain()),
  });

  return (
    <Dialog
      title={cannotSave ? `${name} could not be saved` : `Remove ${name}?`}
      description={
        cannotSave
          ? "Nothing was removed. Fix the cause and try again, or remove it without a snapshot."
          : "Its work is saved first, then its folder goes. You can restore it for 30 days."
      }
      busy={remove.isPending}
      onClose={onClose}
    >
      {obstacle && (
        <Notice
          tone="warning"
          title="It cannot be removed yet"
          actions={<Button onClick={lookAgain}>Check again</Button>}
        >
          <p>{obstacle}</p>
        </Notice>
      )}
      {unsaved && (
        <Notice tone="danger" title="The snapshot failed">
          <SnapshotFailure result={unsaved} />
        </Notice>
      )}
      {cannotSave && !unsaved && plan.error && (
        <FailureNotice title="Its work cannot be read" error={plan.error} />
      )}
      <Loaded query={shown} what={cannotSave ? "what would be lost" : "what would be saved"}>
        {(data) =>
          cannotSave ? (
            <Losses plan={data} hasSource={planCode !== "source-unavailable"} />
          ) : (
            <Plan plan={data} />
          )
        }
      </Loaded>
      {failure.view}
      <Progress action={remove} />
      {/* The safe button keeps its place and the focus, so a repeated click or Enter never forces. */}
      <div className="ocw-actions">
        {cannotSave && (
          <Button variant="danger" {...confirming(true, losses)}>
            Remove without a snapshot
          </Button>
        )}
        <Button onClick={onClose}>{remove.isPending ? "Continue in background" : "Cancel"}</Button>
        <Button {...confirming(false, plan)} {...(!cannotSave && { variant: "primary" })}>
          {cannotSave ? "Try again" : "Save and remove"}
        </Button>
      </div>
    </Dialog>
  );
}
