import type { Worktree } from "@openclaw/worktrees-core/protocol";
import { RotateCcw } from "lucide-react";
import type { ReactNode } from "react";
import { useAction, useProgress } from "../data/calls.ts";
import { CopyPath } from "../list/copy-path.tsx";
import { usePanel } from "../panel-context.ts";
import { Button, type ButtonProps } from "../ui/button.tsx";
import { FailureText } from "../ui/notice.tsx";
import { Progress } from "../ui/progress.tsx";

type RestoreMethod = "worktrees.restore" | "worktrees.removal.undo";

/** A restore may run the setup script, which can take minutes, so its steps and output are shown. */
function RestoreProgress({ method, id }: { method: RestoreMethod; id: string }): ReactNode {
  return <Progress action={{ isPending: true, progress: useProgress(method, { id }) }} />;
}

interface RestoreButtonProps extends ButtonProps {
  worktree: Worktree;
  /** Also stages again what was staged. */
  undo?: boolean;
  onStart?(): void;
}

export function RestoreButton({ worktree, undo, onStart, ...button }: RestoreButtonProps): ReactNode {
  const { blocked, notify } = usePanel();
  const { id, name } = worktree;
  const method = undo ? "worktrees.removal.undo" : "worktrees.restore";
  const restore = useAction(method);

  async function run(): Promise<void> {
    onStart?.();
    notify({
      tone: "info",
      title: `Restoring ${name}`,
      children: <RestoreProgress method={method} id={id} />,
    });
    try {
      const { path, warnings } = await restore.mutateAsync({ id });
      notify({
        tone: "success",
        warnings,
        title: `Restored ${name}`,
        children: "It is back at its old path.",
        actions: <CopyPath path={path}>Copy path</CopyPath>,
      });
    } catch (error) {
      const children = <FailureText error={error as Error} />;
      notify({ tone: "danger", title: `Could not restore ${name}`, children });
    }
  }

  return <Button {...button} icon={RotateCcw} blocked={blocked} busy={restore.isPending} onClick={run} />;
}
