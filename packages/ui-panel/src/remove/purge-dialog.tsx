import { formatBytes, type Worktree, type WorktreeDetails } from "@openclaw/worktrees-core/protocol";
import { CircleX } from "lucide-react";
import type { ReactNode } from "react";
import { useAction, useRead } from "../data/calls.ts";
import { counted, nameWithRepository } from "../format.ts";
import { usePanel } from "../panel-context.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { ItemGroup } from "../ui/item-group.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Progress } from "../ui/progress.tsx";
import { describeBatch, nameOrCount, useBatch } from "./batch.ts";

function describe(worktree: Worktree, details: WorktreeDetails | undefined): string {
  const { sizeBytes, cacheBytes, unpushedCommits, error } = details ?? {};
  const size = sizeBytes === undefined ? "an unknown amount" : formatBytes(sizeBytes);
  const caches = cacheBytes ? `, of which ${formatBytes(cacheBytes)} is caches` : "";
  const commits = unpushedCommits ? `, and ${counted(unpushedCommits, "unpushed commit")}` : "";
  return `${nameWithRepository(worktree)} holds ${size} outside the repository${caches}${commits}. ${error ?? ""}`;
}

export function PurgeDialog({ worktrees, onClose }: { worktrees: Worktree[]; onClose(): void }): ReactNode {
  const { blocked, notify } = usePanel();
  const contents = useRead("worktrees.details", { ids: worktrees.map(({ id }) => id) });
  const purge = useAction("worktrees.purge");
  const batch = useBatch(
    "Purging",
    async ({ id, removedAt }) => (await purge.mutateAsync({ id, removedAt })).warnings,
  );

  async function run(): Promise<void> {
    const result = await batch.mutateAsync(worktrees);
    onClose();
    notify(describeBatch(result, "Purged", "Could not purge"));
  }

  return (
    <Dialog
      title={`Purge ${nameOrCount(worktrees)}?`}
      description="A purge frees the name and the disk space. Nothing can be restored afterwards, and there is no Undo."
      busy={batch.isPending}
      onClose={onClose}
    >
      <Loaded query={contents} what="what would be deleted">
        {({ details }) => (
          <ItemGroup
            tone="danger"
            icon={CircleX}
            title="Deleted for good"
            explanation="Uncommitted changes, ignored files and checkpoints go with each snapshot."
            whole
            items={worktrees.map((worktree) =>
              describe(
                worktree,
                details.find(({ id }) => id === worktree.id),
              ),
            )}
          />
        )}
      </Loaded>
      <Progress action={batch} />
      <div className="ocw-actions">
        <Button
          variant="danger"
          blocked={blocked ?? (contents.isPending ? "Wait to see what would be deleted." : undefined)}
          busy={batch.isPending}
          onClick={run}
        >
          Purge for good
        </Button>
        {/* The safe button has the focus, so a repeated Enter never purges. */}
        <Button autoFocus onClick={onClose}>
          {batch.isPending ? "Continue in background" : "Cancel"}
        </Button>
      </div>
    </Dialog>
  );
}
