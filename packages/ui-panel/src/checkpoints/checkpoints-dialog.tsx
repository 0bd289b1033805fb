import { listSome, type RewindResult, type Worktree } from "@openclaw/worktrees-core/protocol";
import { RotateCcw } from "lucide-react";
import type { ReactNode } from "react";
import { useAction, useRead } from "../data/calls.ts";
import { usePanel } from "../panel-context.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Progress } from "../ui/progress.tsx";
import type { Toast } from "../ui/toasts.tsx";
import { useDialogFailure } from "../use-dialog-failure.tsx";
import { useToastAction } from "../use-toast-action.tsx";
import { CheckpointList } from "./checkpoint-list.tsx";
import { TakeCheckpoint } from "./take-checkpoint.tsx";

function describeRewind(
  worktree: Worktree,
  { to, undo, leftAlone, warnings }: RewindResult,
): Omit<Toast, "tone"> {
  const untouched = leftAlone.length > 0 ? ` Left as they were: ${listSome(leftAlone)}.` : "";
  return {
    title: `${worktree.name} is back at checkpoint ${to.number}`,
    children: `What it held before is checkpoint ${undo.number}.${untouched}`,
    warnings,
    actions: <UndoRewind worktree={worktree} number={undo.number} />,
  };
}

function UndoRewind({ worktree, number }: { worktree: Worktree; number: number }): ReactNode {
  const { blocked } = usePanel();
  const { busy, run } = useToastAction("worktrees.rewind");
  const words = {
    during: `Rewinding ${worktree.name}`,
    failed: `Could not rewind ${worktree.name}`,
    done: (result: RewindResult) => describeRewind(worktree, result),
  };
  return (
    <Button
      icon={RotateCcw}
      blocked={blocked}
      busy={busy}
      onClick={() => run({ id: worktree.id, number }, words)}
    >
      Undo
    </Button>
  );
}

export function CheckpointsDialog({ worktree, onClose }: { worktree: Worktree; onClose(): void }): ReactNode {
  const { id, name } = worktree;
  const { blocked, open, notify } = usePanel();
  const list = useRead("worktrees.checkpoints", { id });
  const rewind = useAction("worktrees.rewind");
  const failure = useDialogFailure(`Could not rewind ${name}`, rewind);

  async function run(number: number): Promise<void> {
    const result = await rewind.mutateAsync({ id, number });
    onClose();
    notify({ tone: "success", ...describeRewind(worktree, result) });
  }

  return (
    <Dialog
      title={`Checkpoints of ${name}`}
      description="A rewind puts back the files, the staging and the commits. It takes a checkpoint first, so it can be undone."
      busy={rewind.isPending}
      isForm
      onClose={onClose}
    >
      <TakeCheckpoint id={id} onTaken={list.refetch} />
      {failure.view}
      <Progress action={rewind} />
      <Loaded query={list} what="the checkpoints">
        {({ checkpoints }) => (
          <CheckpointList
            checkpoints={checkpoints}
            blocked={blocked ?? (rewind.isPending ? "A rewind is under way." : undefined)}
            onCompare={(since) => open({ kind: "review", worktree, since })}
            onRewind={(number) => run(number).catch(failure.report)}
          />
        )}
      </Loaded>
    </Dialog>
  );
}
