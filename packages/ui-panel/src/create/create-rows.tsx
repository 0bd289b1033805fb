import { listSome, type StartedCreate, type Worktree } from "@openclaw/worktrees-core/protocol";
import { useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useAction } from "../data/calls.ts";
import { nameWithRepository } from "../format.ts";
import { type OpenDialog, usePanel } from "../panel-context.ts";
import { Button } from "../ui/button.tsx";
import { FailureText, Loading, Notice, Warnings } from "../ui/notice.tsx";
import { Output } from "../ui/output.tsx";
import { isUnderWay, sourceName } from "./use-creates.tsx";

/** The row's name, and its title for each way that the create can stand. */
function titlesOf(
  create: StartedCreate,
  worktrees: Worktree[],
): Record<"label" | "running" | "failed" | "done", string> {
  const { fork, name } = create;
  const where = nameWithRepository(create);
  if (!fork)
    return {
      label: `Creating ${name}`,
      running: `Creating ${where}`,
      failed: `Could not create ${where}`,
      done: `Created ${where}`,
    };
  const source = sourceName(fork, worktrees);
  const label = `Forking ${source}`;
  return {
    label,
    running: label,
    failed: `Could not fork ${source}`,
    done: `Forked ${source} into ${listSome(fork.names)}`,
  };
}

function CreateRow({ create, worktrees }: { create: StartedCreate; worktrees: Worktree[] }): ReactNode {
  const { id, name, repoRoot, baseRef, fork, state, message, output, error, warnings } = create;
  const { blocked, open, notify } = usePanel();
  const cache = useQueryClient();
  const action = useAction("worktrees.creates.dismiss");
  const titles = titlesOf(create, worktrees);
  const source = worktrees.find((it) => it.id === fork?.source);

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
  const again: OpenDialog | undefined = fork
    ? source && { kind: "fork", worktree: source }
    : { kind: "create", draft: { repoRoot, name, baseRef } };
  const retry = again && (
    <Button blocked={blocked} onClick={() => open(again)}>
      Try again
    </Button>
  );

  return (
    <li aria-label={titles.label} tabIndex={-1} data-focus-key={id}>
      {isUnderWay(create) ? (
        <Notice tone="info" title={titles.running} actions={dismissal}>
          <Loading>{state === "cancelling" ? "Undoing it…" : (message ?? "Checking out…")}</Loading>
          <Output output={output} />
        </Notice>
      ) : (
        <Notice
          tone={error ? "danger" : "warning"}
          title={error ? titles.failed : `${titles.done}, with warnings`}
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

export function CreateRows({
  creates,
  worktrees,
}: {
  creates: StartedCreate[];
  worktrees: Worktree[];
}): ReactNode {
  if (creates.length === 0) return null;
  return (
    <ul className="ocw-stack" aria-label="New worktrees">
      {creates.toReversed().map((create) => (
        <CreateRow key={create.id} create={create} worktrees={worktrees} />
      ))}
    </ul>
  );
}
