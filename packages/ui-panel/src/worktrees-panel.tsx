import { hasScope, type MethodResult, type Worktree } from "@openclaw/worktrees-core/protocol";
import { GitBranch, Plus } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { CleanupDialog } from "./cleanup/cleanup-dialog.tsx";
import { CleanupSection } from "./cleanup/cleanup-section.tsx";
import { CreateDialog } from "./create/create-dialog.tsx";
import { useRead } from "./data/calls.ts";
import { type HostProps, HostProvider } from "./data/host.tsx";
import { useLiveUpdates } from "./data/live.ts";
import { DiffDialog } from "./diff/diff-dialog.tsx";
import { counted } from "./format.ts";
import { WorktreeList } from "./list/worktree-list.tsx";
import { type OpenDialog, PanelContext } from "./panel-context.ts";
import { PurgeDialog } from "./remove/purge-dialog.tsx";
import { RemoveDialog } from "./remove/remove-dialog.tsx";
import { Button } from "./ui/button.tsx";
import { FailureNotice, Loading, Notice } from "./ui/notice.tsx";
import { useToast } from "./ui/toasts.tsx";

export interface WorktreesPanelProps extends HostProps {
  /** Where a session's chat is. Without it, sessions are not links. */
  sessionHref?: ((sessionKey: string) => string | undefined) | undefined;
  /** The connection's scopes. Without `operator.admin` the actions are disabled. Default: all of them. */
  scopes?: readonly string[];
  /** Pass false while the client reconnects. Default: true. */
  connected?: boolean;
}

const READ_ONLY = "Creating, removing, restoring, purging and cleaning up need the operator.admin scope.";
const OFFLINE = "Actions are off until the connection is back.";

export function WorktreesPanel({ client, methodPrefix, ...props }: WorktreesPanelProps): ReactNode {
  return (
    <HostProvider client={client} methodPrefix={methodPrefix}>
      <Panel {...props} />
    </HostProvider>
  );
}

function headline(worktrees: Worktree[] | undefined): string {
  if (!worktrees?.length) return "A branch and a folder for each task, saved before it is removed.";
  const restorable = worktrees.filter(({ status }) => status === "removed").length;
  const repositories = counted(
    new Set(worktrees.map(({ repoRoot }) => repoRoot)).size,
    "repository",
    "repositories",
  );
  return `${worktrees.length - restorable} active and ${restorable} restorable in ${repositories}`;
}

function Panel({ sessionHref, scopes, connected = true }: Omit<WorktreesPanelProps, "client">): ReactNode {
  useLiveUpdates(connected);
  const overview = useRead("worktrees.overview", {});
  const [dialog, open] = useState<OpenDialog>();
  const [toast, notify] = useToast();
  const readOnly = scopes !== undefined && !hasScope(scopes, "operator.admin");
  const blocked = readOnly ? READ_ONLY : connected ? undefined : OFFLINE;
  const panel = useMemo(() => ({ blocked, sessionHref, open, notify }), [blocked, sessionHref, notify]);
  // A call that ends in the background must not close a dialog that was opened since.
  const close = (): void => open((current) => (current === dialog ? undefined : current));

  return (
    <PanelContext value={panel}>
      <div className="ocw">
        <div className="ocw-panel ocw-stack">
          <div className="ocw-header">
            <span className="ocw-mark">
              <GitBranch />
            </span>
            <div className="ocw-heading">
              <h1 className="ocw-title">Worktrees</h1>
              <p className="ocw-muted">{headline(overview.data?.worktrees)}</p>
            </div>
            <Button
              variant="primary"
              icon={Plus}
              blocked={blocked ?? (overview.data ? undefined : "The worktrees have not loaded yet.")}
              onClick={() => open({ kind: "create" })}
            >
              New worktree
            </Button>
          </div>
          {!connected && (
            <div className="ocw-pinned">
              <Notice tone="warning" title="Reconnecting…">
                What you see may be out of date. {OFFLINE} If this lasts, check that the server is running.
              </Notice>
            </div>
          )}
          {readOnly && (
            <Notice tone="info" title="You can look, but not change anything">
              {READ_ONLY} Connect with that scope to use them.
            </Notice>
          )}
          {overview.isPending && <Loading>Loading worktrees…</Loading>}
          {connected && overview.error && (
            <FailureNotice
              title="Could not load the worktrees"
              error={overview.error}
              onRetry={overview.refetch}
            />
          )}
          {overview.data && (
            <>
              <CleanupSection connected={connected} />
              <WorktreeList worktrees={overview.data.worktrees} />
            </>
          )}
        </div>
        {toast}
        {dialog && overview.data && (
          <CurrentDialog dialog={dialog} overview={overview.data} onClose={close} />
        )}
      </div>
    </PanelContext>
  );
}

interface CurrentDialogProps {
  dialog: OpenDialog;
  overview: MethodResult<"worktrees.overview">;
  onClose(): void;
}

function CurrentDialog({ dialog, overview, onClose }: CurrentDialogProps): ReactNode {
  switch (dialog.kind) {
    case "create":
      return <CreateDialog overview={overview} repoRoot={dialog.repoRoot} onClose={onClose} />;
    case "remove":
      return <RemoveDialog worktree={dialog.worktree} onClose={onClose} />;
    case "purge":
      return <PurgeDialog worktree={dialog.worktree} onClose={onClose} />;
    case "diff":
      return <DiffDialog worktree={dialog.worktree} onClose={onClose} />;
    case "cleanup":
      return <CleanupDialog worktrees={overview.worktrees} onClose={onClose} />;
  }
}
