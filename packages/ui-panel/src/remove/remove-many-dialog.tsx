import { listSome, type Worktree } from "@openclaw/worktrees-core/protocol";
import { RotateCcw } from "lucide-react";
import type { ReactNode } from "react";
import { useAction } from "../data/calls.ts";
import { counted } from "../format.ts";
import { usePanel } from "../panel-context.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { DialogActions } from "../ui/dialog-actions.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Progress } from "../ui/progress.tsx";
import { describeBatch, nameOrCount, useBatch } from "./batch.ts";
import { ManyPlansView, useManyPlans } from "./many-plans.tsx";
import { warningsOf } from "./outcome.tsx";

function UndoAll({ worktrees }: { worktrees: Worktree[] }): ReactNode {
  const { blocked, notify } = usePanel();
  const undo = useAction("worktrees.removal.undo");
  const batch = useBatch("Restoring", async ({ id }) => (await undo.mutateAsync({ id })).warnings);
  async function run(): Promise<void> {
    notify(describeBatch(await batch.mutateAsync(worktrees), "Restored", "Could not restore"));
  }
  return (
    <Button icon={RotateCcw} autoFocus blocked={blocked} busy={batch.isPending} onClick={run}>
      Undo
    </Button>
  );
}

export function RemoveManyDialog({
  chosen,
  onClose,
}: {
  chosen: Worktree[] | "merged";
  onClose(): void;
}): ReactNode {
  const { blocked, notify } = usePanel();
  const plans = useManyPlans(chosen);
  const going = [...(plans.data?.going.keys() ?? [])];
  const remove = useAction("worktrees.removal.confirm");
  const batch = useBatch("Removing", async (worktree) => {
    const result = await remove.mutateAsync({
      id: worktree.id,
      planId: plans.data?.going.get(worktree)?.planId ?? "",
    });
    if (!result.removed) throw new Error(result.snapshotError);
    return warningsOf(result);
  });

  async function run(): Promise<void> {
    const result = await batch.mutateAsync(going);
    const { done } = result;
    const names = done.map(({ name }) => name);
    onClose();
    notify({
      ...describeBatch(result, "Removed", "Could not remove"),
      children: done.length > 1 && `Saved in snapshots: ${listSome(names, Infinity)}.`,
      actions: done.length > 0 && <UndoAll worktrees={done} />,
    });
  }

  return (
    <Dialog
      title={`Remove ${chosen === "merged" ? "the merged worktrees" : nameOrCount(chosen)}?`}
      description="The work of each is saved first, then its folder goes. You can restore them for 30 days."
      busy={batch.isPending}
      onClose={onClose}
    >
      <Loaded query={plans} what="what would be saved">
        {(data) => <ManyPlansView {...data} />}
      </Loaded>
      <Progress action={batch} />
      <DialogActions busy={batch.isPending} onClose={onClose}>
        {going.length > 0 && (
          <Button variant="primary" blocked={blocked} busy={batch.isPending} onClick={run}>
            Save and remove {counted(going.length, "worktree")}
          </Button>
        )}
      </DialogActions>
    </Dialog>
  );
}
