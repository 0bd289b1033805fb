import type { StartedCreate, Worktree } from "@openclaw/worktrees-core/protocol";
import { useEffect, useMemo, useRef } from "react";
import { useRead } from "../data/calls.ts";
import { CopyPath } from "../list/copy-path.tsx";
import type { Toast } from "../ui/toasts.tsx";

const PROGRESS_INTERVAL_MS = 300;

export function isUnderWay({ state }: StartedCreate): boolean {
  return state === "running" || state === "cancelling";
}

function ready({ name, path, baseRef }: Worktree): Toast {
  return {
    tone: "success",
    title: `${name} is ready`,
    children: `It starts from ${baseRef}.`,
    actions: <CopyPath path={path}>Copy path</CopyPath>,
  };
}

/**
 * The creates that need a row of their own: those under way, and those that failed or ended with warnings. The
 * Gateway keeps them, so a reload loses none. One that ends well while the page is open is announced.
 */
export function useCreates(
  worktrees: Worktree[] | undefined,
  enabled: boolean,
  notify: (toast: Toast) => void,
): StartedCreate[] {
  const creates = useRead(
    "worktrees.creates.list",
    {},
    { enabled, refetchInterval: ({ state }) => state.data?.creates.some(isUnderWay) && PROGRESS_INTERVAL_MS },
  ).data?.creates;

  const announced = useRef<Set<string>>(undefined);
  useEffect(() => {
    if (!creates) return;
    const done = creates.filter(({ state }) => state === "done").map(({ id }) => id);
    announced.current ??= new Set(done);
    for (const worktree of worktrees ?? []) {
      if (worktree.status !== "active" || !done.includes(worktree.id) || announced.current.has(worktree.id))
        continue;
      announced.current.add(worktree.id);
      notify(ready(worktree));
    }
  }, [creates, worktrees, notify]);

  // One that is done keeps its row until the list has caught up, so that the focus can pass from one to the other.
  return useMemo(() => {
    const isUnlisted = (id: string): boolean =>
      worktrees?.some((it) => it.id === id && it.status === "creating") ?? false;
    return (creates ?? []).flatMap((create) => {
      if (create.state !== "done" || create.warnings.length > 0) return create;
      return isUnlisted(create.id) ? { ...create, state: "running" as const } : [];
    });
  }, [creates, worktrees]);
}
