import { formatBytes, type Worktree, type WorktreeDetails } from "@openclaw/worktrees-core/protocol";
import type { ReactNode } from "react";
import { useAction, useDetails } from "../data/calls.ts";
import { counted } from "../format.ts";
import { usePanel } from "../panel-context.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Notice } from "../ui/notice.tsx";
import { Progress } from "../ui/progress.tsx";
import { useDialogFailure } from "../use-dialog-failure.tsx";

function Contents({ details }: { details: WorktreeDetails }): ReactNode {
  const { sizeBytes, cacheBytes, unpushedCommits, error } = details;
  const size = sizeBytes === undefined ? "an unknown amount" : formatBytes(sizeBytes);
  const caches = cacheBytes ? `, of which ${formatBytes(cacheBytes)} is caches` : "";
  const work = unpushedCommits
    ? `uncommitted changes, ignored files and ${counted(unpushedCommits, "unpushed commit")}`
    : "uncommitted changes and ignored files";
  return (
    <Notice tone="warning" title={`It holds ${size} outside the repository${caches}.`}>
      <p>Its {work} go with it.</p>
      {error && <p className="ocw-muted">{error}</p>}
    </Notice>
  );
}

export function PurgeDialog({ worktree, onClose }: { worktree: Worktree; onClose(): void }): ReactNode {
  const { id, name, status } = worktree;
  const { blocked, notify } = usePanel();
  const details = useDetails(id, status, true);
  const purge = useAction("worktrees.purge");
  const failure = useDialogFailure(`Could not purge ${name}`, purge);

  function run(): void {
    purge.mutateAsync({ id }).then(({ keptBytes, warnings }) => {
      onClose();
      const children = `Its snapshot of ${formatBytes(keptBytes)} is deleted, and its name is free.`;
      notify({ tone: "success", title: `Purged ${name}`, children, warnings });
    }, failure.report);
  }

  return (
    <Dialog
      title={`Purge ${name}?`}
      description="Its snapshot is deleted for good. It cannot be restored afterwards, and there is no Undo."
      busy={purge.isPending}
      onClose={onClose}
    >
      <Loaded query={details} what="what the snapshot holds">
        {(data) => data && <Contents details={data} />}
      </Loaded>
      {failure.view}
      <Progress action={purge} />
      <div className="ocw-actions">
        <Button
          variant="danger"
          blocked={blocked ?? (details.isPending ? "Wait to see what the snapshot holds." : undefined)}
          busy={purge.isPending}
          onClick={run}
        >
          Purge for good
        </Button>
        {/* The safe button has the focus, so a repeated Enter never purges. */}
        <Button autoFocus onClick={onClose}>
          {purge.isPending ? "Continue in background" : "Cancel"}
        </Button>
      </div>
    </Dialog>
  );
}
