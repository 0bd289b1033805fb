import type { Worktree } from "@openclaw/worktrees-core/protocol";
import type { ReactNode } from "react";
import { useRead } from "../data/calls.ts";
import { RestoreButton } from "../remove/restore-button.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { DiffView } from "./diff-view.tsx";

export function DiffDialog({ worktree, onClose }: { worktree: Worktree; onClose(): void }): ReactNode {
  const { id, name, baseRef, status } = worktree;
  const diff = useRead("worktrees.diff", { id });
  return (
    <Dialog
      wide
      title={status === "removed" ? `Snapshot of ${name}` : `Changes in ${name}`}
      description={`Commits and uncommitted work since it left ${baseRef}.`}
      onClose={onClose}
    >
      <Loaded query={diff} what="the changes">
        {(data) => <DiffView diff={data} name={name} />}
      </Loaded>
      <div className="ocw-actions">
        <Button onClick={onClose}>Done</Button>
        {status === "removed" && (
          <RestoreButton worktree={worktree} variant="primary" onStart={onClose}>
            Restore
          </RestoreButton>
        )}
      </div>
    </Dialog>
  );
}
