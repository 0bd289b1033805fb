import type { Worktree } from "@openclaw/worktrees-core/protocol";
import { RotateCcw } from "lucide-react";
import type { ReactNode } from "react";
import { CopyPath } from "../list/copy-path.tsx";
import { usePanel } from "../panel-context.ts";
import { Button, type ButtonProps } from "../ui/button.tsx";
import { useToastAction } from "../use-toast-action.tsx";

interface RestoreButtonProps extends ButtonProps {
  worktree: Worktree;
  /** Also stages again what was staged. */
  undo?: boolean;
  onStart?(): void;
}

export function RestoreButton({ worktree, undo, onStart, ...button }: RestoreButtonProps): ReactNode {
  const { blocked } = usePanel();
  const { id, name } = worktree;
  const { busy, run } = useToastAction(undo ? "worktrees.removal.undo" : "worktrees.restore");

  function restore(): void {
    onStart?.();
    void run(
      { id },
      {
        during: `Restoring ${name}`,
        failed: `Could not restore ${name}`,
        done: ({ path }) => ({
          title: `Restored ${name}`,
          children: `It is at ${path}.`,
          actions: <CopyPath path={path}>Copy path</CopyPath>,
        }),
      },
    );
  }

  return <Button {...button} icon={RotateCcw} blocked={blocked} busy={busy} onClick={restore} />;
}
