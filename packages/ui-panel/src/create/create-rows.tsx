import type { StartedCreate } from "@openclaw/worktrees-core/protocol";
import { useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useAction } from "../data/calls.ts";
import { nameWithRepository } from "../format.ts";
import { usePanel } from "../panel-context.ts";
import { Button } from "../ui/button.tsx";
import { FailureText, Loading, Notice, Warnings } from "../ui/notice.tsx";
import { Output } from "../ui/output.tsx";
import { isUnderWay } from "./use-creates.tsx";

function CreateRow({ create }: { create: StartedCreate }): ReactNode {
  const { id, name, repoRoot, baseRef, state, message, output, error, warnings } = create;
  const { blocked, open, notify } = usePanel();
  const cache = useQueryClient();
  const action = useAction("worktrees.creates.dismiss");
  const where = nameWithRepository(create);

  function dismiss(): void {
    action.mutateAsync({ id }).then(
      ({ creates }) => cache.setQueryData(["worktrees.creates.list", {}], { creates }),
      (cause) =>
        notify({ tone: "danger", title: `Could not reach ${name}`, children: <FailureText error={cause} /> }),
    );
  }
  const word = isUnderWay(create) ? "Cancel" : "Dismiss";
  const dismissal = (
    <Button aria-label={`${word} ${name}`} blocked={blocked} busy={state === "cancelling"} onClick={dismiss}>
      {word}
    </Button>
  );
  const retry = (
    <Button blocked={blocked} onClick={() => open({ kind: "create", draft: { repoRoot, name, baseRef } })}>
      Try again
    </Button>
  );

  return (
    <li aria-label={`Creating ${name}`} tabIndex={-1} data-focus-key={id}>
      {isUnderWay(create) ? (
        <Notice tone="info" title={`Creating ${where}`} actions={dismissal}>
          <Loading>{state === "cancelling" ? "Undoing it…" : (message ?? "Checking out…")}</Loading>
          <Output output={output} />
        </Notice>
      ) : (
        <Notice
          tone={error ? "danger" : "warning"}
          title={error ? `Could not create ${where}` : `Created ${where}, with warnings`}
          actions={
            <span className="ocw-inline">
              {error && retry}
              {dismissal}
            </span>
          }
        >
          {error && <FailureText error={Object.assign(new Error(), error)} />}
          <Warnings warnings={warnings} />
        </Notice>
      )}
    </li>
  );
}

export function CreateRows({ creates }: { creates: StartedCreate[] }): ReactNode {
  if (creates.length === 0) return null;
  return (
    <ul className="ocw-stack" aria-label="New worktrees">
      {creates.toReversed().map((create) => (
        <CreateRow key={create.id} create={create} />
      ))}
    </ul>
  );
}
