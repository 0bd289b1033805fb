import type { MethodResult } from "@openclaw/worktrees-core/protocol";
import type { ReactNode } from "react";
import { CheckpointsDialog } from "./checkpoints/checkpoints-dialog.tsx";
import { CleanupDialog } from "./cleanup/cleanup-dialog.tsx";
import { CreateDialog } from "./create/create-dialog.tsx";
import { ForkDialog } from "./fork/fork-dialog.tsx";
import { LandDialog } from "./land/land-dialog.tsx";
import type { OpenDialog } from "./panel-context.ts";
import { PurgeDialog } from "./remove/purge-dialog.tsx";
import { RemoveDialog } from "./remove/remove-dialog.tsx";
import { RemoveManyDialog } from "./remove/remove-many-dialog.tsx";
import { ReviewDialog } from "./review/review-dialog.tsx";

interface CurrentDialogProps {
  dialog: OpenDialog;
  overview: MethodResult<"worktrees.overview">;
  onClose(): void;
}

export function CurrentDialog({ dialog, overview, onClose }: CurrentDialogProps): ReactNode {
  switch (dialog.kind) {
    case "create":
      return <CreateDialog overview={overview} draft={dialog.draft ?? {}} onClose={onClose} />;
    case "remove":
      return <RemoveDialog worktree={dialog.worktree} onClose={onClose} />;
    case "remove-many":
      return <RemoveManyDialog chosen={dialog.worktrees} onClose={onClose} />;
    case "remove-merged":
      return <RemoveManyDialog chosen="merged" onClose={onClose} />;
    case "purge":
      return <PurgeDialog worktrees={dialog.worktrees} onClose={onClose} />;
    case "review":
      return <ReviewDialog worktree={dialog.worktree} since={dialog.since} onClose={onClose} />;
    case "checkpoints":
      return <CheckpointsDialog worktree={dialog.worktree} onClose={onClose} />;
    case "fork":
      return <ForkDialog worktree={dialog.worktree} onClose={onClose} />;
    case "land":
      return <LandDialog worktree={dialog.worktree} onClose={onClose} />;
    case "cleanup":
      return <CleanupDialog worktrees={overview.worktrees} unsaved={dialog.unsaved} onClose={onClose} />;
  }
}
