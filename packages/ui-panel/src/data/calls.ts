import {
  type EventPayloads,
  type GatewayClient,
  type MethodName,
  type MethodParams,
  type MethodResult,
  OUTPUT_LIMIT,
  type Progress,
  type WorktreeDetails,
} from "@openclaw/worktrees-core/protocol";
import {
  hashKey,
  type UseMutationResult,
  type UseQueryOptions,
  type UseQueryResult,
  useIsMutating,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { withWarnings } from "./failure.ts";
import { useHost } from "./host.tsx";

/** An agent's edits raise no event, so the rows in view are read again this often. */
const DETAILS_INTERVAL_MS = 30_000;

/**
 * Nothing is kept once nobody looks: a preview that is out of date would mislead. Nor is it read again unasked, or
 * what is confirmed might not be what was seen.
 */
export function useRead<M extends MethodName>(
  method: M,
  params: MethodParams<M>,
  options?: Partial<UseQueryOptions<MethodResult<M>>>,
): UseQueryResult<MethodResult<M>> {
  const { client } = useHost();
  return useQuery({
    queryKey: [method, params],
    queryFn: () => client.request(method, params),
    gcTime: 0,
    refetchOnWindowFocus: false,
    ...options,
  });
}

/** No event tells of a run whose process was killed, so the list is also read again from time to time. */
export function useOverview(): UseQueryResult<MethodResult<"worktrees.overview">> {
  return useRead(
    "worktrees.overview",
    { includeCreating: true },
    { refetchInterval: DETAILS_INTERVAL_MS, refetchOnWindowFocus: true },
  );
}

export function useDetails(
  id: string,
  status: string,
  inView: boolean,
): UseQueryResult<WorktreeDetails | null> {
  const { loadDetails } = useHost();
  return useQuery({
    queryKey: ["worktrees.details", id, status],
    queryFn: ({ signal }) => loadDetails(id, signal),
    subscribed: inView,
    staleTime: DETAILS_INTERVAL_MS / 2,
    refetchInterval: DETAILS_INTERVAL_MS,
  });
}

export interface CallProgress {
  /** What the Gateway is doing now. */
  message?: string | undefined;
  /** The end of what the repository's scripts have printed. */
  output: string;
}

function withProgress(current: CallProgress, { message, output }: Progress): CallProgress {
  return output
    ? { ...current, output: (current.output + message).slice(-OUTPUT_LIMIT) }
    : { ...current, message };
}

/** Other calls may be running too, so an event is matched to its call by the method and the params. */
function followCall(
  client: GatewayClient,
  callKey: string,
  listener: (news: EventPayloads["worktrees.progress"]) => void,
): () => void {
  return client.subscribe(({ event, payload }) => {
    if (event === "worktrees.progress" && hashKey([payload.method, payload.params]) === callKey)
      listener(payload);
  });
}

/** The progress of a call that another component has just made. */
export function useProgress<M extends MethodName>(method: M, params: MethodParams<M>): CallProgress {
  const { client } = useHost();
  const [progress, setProgress] = useState<CallProgress>({ output: "" });
  const callKey = hashKey([method, params]);
  useEffect(
    () =>
      followCall(client, callKey, (news) => {
        if (!news.warning) setProgress((current) => withProgress(current, news.progress));
      }),
    [client, callKey],
  );
  return progress;
}

/** Stock OpenClaw's results have no field for warnings, so they arrive as events and are joined to the result here. */
export type Outcome<M extends MethodName> = MethodResult<M> & { warnings: string[] };

/** A call that changes something, with its progress. The list is up to date by the time it settles. */
export function useAction<M extends MethodName>(
  method: M,
): UseMutationResult<Outcome<M>, Error, MethodParams<M>> & { progress: CallProgress } {
  const { client } = useHost();
  const cache = useQueryClient();
  const [progress, setProgress] = useState<CallProgress>({ output: "" });

  async function call(params: MethodParams<M>): Promise<Outcome<M>> {
    const warnings: string[] = [];
    const stop = followCall(client, hashKey([method, params]), (news) => {
      if (news.warning) warnings.push(news.progress.message);
      else setProgress((current) => withProgress(current, news.progress));
    });
    try {
      const result = await client.request(method, params);
      const { warnings: own = [] } = result as { warnings?: string[] };
      return { ...result, warnings: [...warnings, ...own] };
    } catch (error) {
      // A cleanup that fails in part has still removed worktrees, and its warnings name what they lost.
      throw withWarnings(error as Error, warnings);
    } finally {
      stop();
    }
  }

  const mutation = useMutation({
    mutationFn: call,
    onMutate: () => setProgress({ output: "" }),
    onSettled: () => cache.invalidateQueries({ queryKey: ["worktrees.overview"] }),
  });
  return { ...mutation, progress };
}

/** The Gateway cancels a call when its connection ends, so the browser asks before the page is left during one. */
export function useLeaveGuard(): void {
  const isBusy = useIsMutating() > 0;
  useEffect(() => {
    if (!isBusy) return;
    const ask = (event: BeforeUnloadEvent): void => event.preventDefault();
    addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  }, [isBusy]);
}
