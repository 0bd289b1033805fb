import {
  listSome,
  type MethodParams,
  type StartedCreate,
  type Worktree,
} from "@openclaw/worktrees-core/protocol";
import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useMemo, useRef } from "react";
import { useAction, useRead } from "../data/calls.ts";
import { CopyPath } from "../list/copy-path.tsx";
import { usePanel } from "../panel-context.ts";
import type { Toast } from "../ui/toasts.tsx";

const PROGRESS_INTERVAL_MS = 300;

export function isUnderWay({ state }: StartedCreate): boolean {
  return state === "running" || state === "cancelling";
}

/** Starts a create or a fork. `run` resolves once that has a row, which the focus then goes to. */
export function useStart<M extends "worktrees.creates.start" | "worktrees.creates.fork">(
  method: M,
): { isSent: boolean; error: Error | null; reset(): void; run(params: MethodParams<M>): Promise<void> } {
  const { preferFocus } = usePanel();
  const cache = useQueryClient();
  const { mutateAsync, isPending, isSuccess, error, reset } = useAction(method);
  async function run(params: MethodParams<M>): Promise<void> {
    const { id } = await mutateAsync(params);
    await cache.invalidateQueries({ queryKey: ["worktrees.creates.list"] });
    preferFocus(id);
  }
  return { isSent: isPending || isSuccess, error, reset, run };
}

export function sourceName(fork: { source: string }, worktrees: Worktree[]): string {
  return worktrees.find(({ id }) => id === fork.source)?.name ?? fork.source;
}

function describeReady(
  { fork }: StartedCreate,
  { name, path, baseRef }: Worktree,
  worktrees: Worktree[],
): Toast {
  if (fork)
    return { tone: "success", title: `Forked ${sourceName(fork, worktrees)} into ${listSome(fork.names)}` };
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
    const done = creates.filter(({ state }) => state === "done");
    announced.current ??= new Set(done.map(({ id }) => id));
    for (const create of done) {
      const worktree = !announced.current.has(create.id) && worktrees?.find(({ id }) => id === create.id);
      if (!worktrees || !worktree || worktree.status !== "active") continue;
      announced.current.add(create.id);
      notify(describeReady(create, worktree, worktrees));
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
