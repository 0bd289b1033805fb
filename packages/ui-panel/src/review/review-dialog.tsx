import { type DiffParams, listSome, type Worktree } from "@openclaw/worktrees-core/protocol";
import { useQueryClient } from "@tanstack/react-query";
import { RefreshCw } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useRead } from "../data/calls.ts";
import { usePanel } from "../panel-context.ts";
import { RestoreButton } from "../remove/restore-button.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Notice } from "../ui/notice.tsx";
import { Segments } from "../ui/segments.tsx";
import { Commits } from "./commits.tsx";
import { FileBrowser } from "./file-browser.tsx";

const PARTS = {
  All: { params: {}, none: "No file differs." },
  Commits: { params: { only: "committed" }, none: "No commit changes a file." },
  Uncommitted: { params: { only: "uncommitted" }, none: "Nothing is uncommitted." },
} as const;

interface ReviewDialogProps {
  worktree: Worktree;
  /** The number of a checkpoint to compare with, and not the base. */
  since?: number | undefined;
  onClose(): void;
}

export function ReviewDialog({ worktree, since, onClose }: ReviewDialogProps): ReactNode {
  const { id, name, baseRef, status } = worktree;
  const { blocked, open } = usePanel();
  const cache = useQueryClient();
  const [part, setPart] = useState<keyof typeof PARTS>("All");
  const sides: DiffParams = since ? { id, from: { id, checkpoint: since } } : { id };
  const params = { ...sides, ...PARTS[part].params };
  const whole = useRead("worktrees.diff", { ...sides, patch: false }).data;
  const diff = useRead("worktrees.diff", { ...params, patch: false });
  const leave = since ? () => open({ kind: "checkpoints", worktree }) : onClose;

  return (
    <Dialog
      wide
      title={status === "removed" ? `Snapshot of ${name}` : `Changes in ${name}`}
      description={`Commits and uncommitted work since ${since ? `checkpoint ${since}` : `it left ${baseRef}`}.`}
      onClose={leave}
    >
      {!since && (
        <Segments<keyof typeof PARTS>
          label="Part of the work"
          value={part}
          onChange={setPart}
          options={[
            { value: "All" },
            { value: "Commits", count: whole?.commitCount },
            { value: "Uncommitted", count: whole?.uncommittedFiles },
          ]}
        />
      )}
      {whole?.operation && (
        <Notice
          tone="warning"
          title={`A ${whole.operation} is unfinished, so this may be only a part of the work.`}
        />
      )}
      {whole?.notSaved && whole.notSaved.length > 0 && (
        <Notice
          tone="info"
          title={`The checkpoint does not hold these, so they are not compared: ${listSome(whole.notSaved)}.`}
        />
      )}
      {whole && part !== "Uncommitted" && <Commits diff={whole} />}
      <Loaded query={diff} what="the changes">
        {({ files }) =>
          files.length > 0 ? (
            <FileBrowser key={part} files={files} params={params} />
          ) : (
            <Notice tone="neutral" title={PARTS[part].none} />
          )
        }
      </Loaded>
      <div className="ocw-actions">
        <Button
          icon={RefreshCw}
          busy={diff.isRefetching}
          onClick={() => cache.invalidateQueries({ queryKey: ["worktrees.diff"] })}
        >
          Refresh
        </Button>
        <Button onClick={leave}>Done</Button>
        {status === "removed" && (
          <RestoreButton worktree={worktree} variant="primary" onStart={onClose}>
            Restore
          </RestoreButton>
        )}
        {status === "active" && !since && Boolean(whole?.commitCount) && (
          <Button variant="primary" blocked={blocked} onClick={() => open({ kind: "land", worktree })}>
            Land…
          </Button>
        )}
      </div>
    </Dialog>
  );
}
