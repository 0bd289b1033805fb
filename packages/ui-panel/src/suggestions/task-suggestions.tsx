import { hasScope, type Scope, type TaskSuggestion } from "@openclaw/worktrees-core/protocol";
import { useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { useRead } from "../data/calls.ts";
import { type HostProps, HostProvider, useHost } from "../data/host.tsx";
import { refresher, useCatchUp } from "../data/live.ts";
import { ExplainContext } from "../ui/button.tsx";
import { FailureNotice } from "../ui/notice.tsx";
import { createFocusPasser } from "./pass-focus.ts";
import { SuggestionChip } from "./suggestion-chip.tsx";

export interface TaskSuggestionsProps extends HostProps {
  /** Shows only what this session's agent suggested. Default: that of every session. */
  sessionKey?: string | undefined;
  /** The connection's scopes. Starting needs `operator.admin`, and dismissing `operator.write`. Default: all. */
  scopes?: readonly string[];
  /** Pass false while the client reconnects. Default: true. */
  connected?: boolean;
  /** Called with the key of the session that a suggestion has started. */
  onStarted?(sessionKey: string, suggestion: TaskSuggestion): void;
}

/** A chip for each task that an agent has proposed with `spawn_task`. Draws nothing while there is none. */
export function TaskSuggestions({ client, methodPrefix, ...props }: TaskSuggestionsProps): ReactNode {
  return (
    <HostProvider client={client} methodPrefix={methodPrefix}>
      <Chips key={props.sessionKey} {...props} />
    </HostProvider>
  );
}

function Chips(props: Omit<TaskSuggestionsProps, keyof HostProps>): ReactNode {
  const { sessionKey, scopes, connected = true, onStarted } = props;
  const { client } = useHost();
  const cache = useQueryClient();
  const list = useRead("taskSuggestions.list", sessionKey ? { sessionKey } : {});
  // The Gateway does not list one that is being started, and its chip must stay to show how that ends.
  const [started, setStarted] = useState<TaskSuggestion[]>([]);
  const [resolved, setResolved] = useState<string[]>([]);
  const [reason, explain] = useState<string>();
  const [passFocus] = useState(createFocusPasser);
  useCatchUp(connected);
  useEffect(() => {
    const refresh = refresher(cache, "taskSuggestions.list");
    return client.subscribe(({ event, payload }) => {
      if (event !== "task.suggestion") return;
      if (payload.action === "resolved") setStarted((all) => all.filter(({ id }) => id !== payload.taskId));
      void refresh();
    });
  }, [cache, client]);

  function lack(scope: Scope): string | undefined {
    if (scopes && !hasScope(scopes, scope)) return `This needs the ${scope} scope.`;
    return connected ? undefined : "This has to wait until the connection is back.";
  }
  const byId = new Map([...started, ...(list.data?.suggestions ?? [])].map((one) => [one.id, one]));
  const shown = [...byId.values()].filter(({ id }) => !resolved.includes(id));
  const error = connected && list.error;
  if (shown.length === 0 && !error) return null;
  return (
    <ExplainContext value={explain}>
      <div className="ocw ocw-list" onClickCapture={() => explain(undefined)}>
        {error && (
          <FailureNotice title="Could not read the suggestions" error={error} onRetry={list.refetch} />
        )}
        {shown
          .sort((a, b) => a.createdAt - b.createdAt || a.id.localeCompare(b.id))
          .map((suggestion) => (
            <SuggestionChip
              key={suggestion.id}
              ref={passFocus}
              suggestion={suggestion}
              blocked={{ start: lack("operator.admin"), dismiss: lack("operator.write") }}
              onStarting={() => setStarted((all) => [...all, suggestion])}
              onResolved={(key) => {
                setResolved((all) => [...all, suggestion.id]);
                if (key) onStarted?.(key, suggestion);
              }}
            />
          ))}
        {reason && (
          <p className="ocw-hint" data-tone="warning" role="status">
            {reason}
          </p>
        )}
      </div>
    </ExplainContext>
  );
}
