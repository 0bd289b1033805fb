import { hasScope } from "@openclaw/worktrees-core/protocol";
import { type ReactNode, useCallback, useMemo, useState } from "react";
import { CleanupSection } from "./cleanup/cleanup-section.tsx";
import { CreateRows } from "./create/create-rows.tsx";
import { useCreates } from "./create/use-creates.tsx";
import { CurrentDialog } from "./current-dialog.tsx";
import { useLeaveGuard, useOverview } from "./data/calls.ts";
import { type HostProps, HostProvider } from "./data/host.tsx";
import { useLiveUpdates } from "./data/live.ts";
import { Header } from "./header.tsx";
import { WorktreeList } from "./list/worktree-list.tsx";
import { type OpenDialog, PanelContext } from "./panel-context.ts";
import { ExplainContext } from "./ui/button.tsx";
import { useFocusKeeper } from "./ui/focus.ts";
import { FailureNotice, Loading, Notice } from "./ui/notice.tsx";
import { useToast } from "./ui/toasts.tsx";

export interface WorktreesPanelProps extends HostProps {
  /** Where a session's chat is. Without it, sessions are not links. */
  sessionHref?: ((sessionKey: string) => string | undefined) | undefined;
  /** The connection's scopes. Without `operator.admin` the actions are disabled. Default: all of them. */
  scopes?: readonly string[];
  /** Pass false while the client reconnects. Default: true. */
  connected?: boolean;
  /** What to do if the connection does not come back. */
  offlineHint?: string;
}

const READ_ONLY = "Every change to a worktree or a limit needs the operator.admin scope.";
const OFFLINE = "Actions are off until the connection is back.";

export function WorktreesPanel({ client, methodPrefix, ...props }: WorktreesPanelProps): ReactNode {
  return (
    <HostProvider client={client} methodPrefix={methodPrefix}>
      <Panel {...props} />
    </HostProvider>
  );
}

function Panel(props: Omit<WorktreesPanelProps, keyof HostProps>): ReactNode {
  const {
    sessionHref,
    scopes,
    connected = true,
    offlineHint = "If this lasts, check that the server is running.",
  } = props;
  useLiveUpdates(connected);
  useLeaveGuard();
  const overview = useOverview();
  const worktrees = overview.data?.worktrees;
  const [dialog, open] = useState<OpenDialog>();
  const [toast, notify] = useToast();
  const focus = useFocusKeeper();
  const readOnly = scopes !== undefined && !hasScope(scopes, "operator.admin");
  const blocked = readOnly ? READ_ONLY : connected ? undefined : OFFLINE;
  const creates = useCreates(worktrees, !blocked, notify);
  // A create that this Gateway runs has a row of its own, with its progress.
  const rows = useMemo(
    () => worktrees?.filter(({ id, status }) => status !== "creating" || !creates.some((it) => it.id === id)),
    [worktrees, creates],
  );
  const panel = useMemo(
    () => ({ blocked, connected, sessionHref, open, notify, preferFocus: focus.prefer }),
    [blocked, connected, sessionHref, notify, focus],
  );
  const explain = useCallback((title: string) => notify({ tone: "info", title }), [notify]);
  // A call that ends in the background must not close a dialog that was opened since.
  const close = (): void => open((current) => (current === dialog ? undefined : current));

  return (
    <PanelContext value={panel}>
      <ExplainContext value={explain}>
        <div className="ocw" ref={focus.ref}>
          {toast}
          <div className="ocw-panel ocw-stack">
            <Header worktrees={worktrees} />
            {!connected && (
              <div className="ocw-pinned">
                <Notice tone="warning" title="The server does not answer. Reconnecting…">
                  What you see may be out of date. {OFFLINE} {offlineHint}
                </Notice>
              </div>
            )}
            {readOnly && (
              <Notice tone="info" title="You can look, but not change anything">
                {READ_ONLY} Connect with that scope to make one.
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
            {rows && (
              <>
                <CleanupSection />
                <CreateRows creates={creates} worktrees={rows} />
                {(rows.length > 0 || creates.length === 0) && <WorktreeList worktrees={rows} />}
              </>
            )}
          </div>
          {dialog && overview.data && (
            <CurrentDialog dialog={dialog} overview={overview.data} onClose={close} />
          )}
        </div>
      </ExplainContext>
    </PanelContext>
  );
}
