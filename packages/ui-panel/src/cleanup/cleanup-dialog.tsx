import { gcResultSchema, type MethodResult, type Worktree } from "@openclaw/worktrees-core/protocol";
import type { ReactNode } from "react";
import { useAction, useRead } from "../data/calls.ts";
import { failureOf } from "../data/failure.ts";
import { counted } from "../format.ts";
import { usePanel } from "../panel-context.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Notice, Warnings } from "../ui/notice.tsx";
import { Progress } from "../ui/progress.tsx";
import { useDialogFailure } from "../use-dialog-failure.tsx";
import { Issues, Preview } from "./preview.tsx";

function summary({ removed, snapshotsPruned }: MethodResult<"worktrees.gc">): string {
  return `Removed ${counted(removed.length, "worktree")} and deleted ${counted(snapshotsPruned, "expired snapshot")}.`;
}

export function CleanupDialog({ worktrees, onClose }: { worktrees: Worktree[]; onClose(): void }): ReactNode {
  const { blocked, notify } = usePanel();
  const plan = useRead("worktrees.cleanup.preview", {});
  const gc = useAction("worktrees.gc");
  const failure = useDialogFailure("Cleanup did not finish", gc);
  // A pass that left anything in place answers with an error that carries its whole result.
  const { details, warnings } = gc.error ? failureOf(gc.error) : {};
  const partial = gcResultSchema.safeParse(details).data;

  function run(): void {
    gc.mutateAsync({}).then((result) => {
      onClose();
      notify({
        tone: "success",
        title: "Cleanup finished",
        children: summary(result),
        warnings: result.warnings,
      });
    }, failure.report);
  }

  return (
    <Dialog
      title="Clean up"
      description="What a cleanup would take right now, and why."
      busy={gc.isPending}
      onClose={onClose}
    >
      {partial ? (
        <>
          <Notice tone="warning" title="Cleanup left some work undone">
            {summary(partial)}
            <Warnings warnings={warnings} />
          </Notice>
          <Issues result={partial} worktrees={worktrees} />
        </>
      ) : (
        <>
          <Loaded query={plan} what="what is due">
            {(data) => <Preview plan={data} worktrees={worktrees} />}
          </Loaded>
          {failure.view}
        </>
      )}
      <Progress action={gc} />
      <div className="ocw-actions">
        <Button onClick={onClose}>
          {gc.isPending ? "Continue in background" : partial ? "Done" : "Cancel"}
        </Button>
        <Button variant="primary" blocked={blocked} busy={gc.isPending} onClick={run}>
          Run cleanup
        </Button>
      </div>
    </Dialog>
  );
}
