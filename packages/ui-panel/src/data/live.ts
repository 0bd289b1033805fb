import type { MethodName } from "@openclaw/worktrees-core/protocol";
import { type QueryClient, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { useHost } from "./host.tsx";

const LIVE_METHODS: MethodName[] = [
  "worktrees.overview",
  "worktrees.details",
  "worktrees.cleanup.get",
  "worktrees.creates.list",
  "worktrees.checkpoints",
];

/** However many changes arrive during a read, one more read follows it: a busy host never starves the page. */
export function refresher(cache: QueryClient, method: MethodName): () => Promise<void> {
  const filter = { queryKey: [method] };
  // Only a read that someone still looks at can be waited for.
  const underWay = { ...filter, type: "active", fetchStatus: "fetching" } as const;
  let wanted = false;
  let running = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      // A read that is already under way is joined, not repeated, and may have begun before the change.
      wanted = cache.isFetching(underWay) > 0;
      await cache.invalidateQueries(wanted ? underWay : filter, { cancelRefetch: false });
    }
    running = false;
  };
}

/** Reads again after each change. */
export function useLiveUpdates(connected: boolean): void {
  const cache = useQueryClient();
  const { client } = useHost();
  useEffect(() => {
    const refreshers = LIVE_METHODS.map((method) => refresher(cache, method));
    return client.subscribe(({ event }) => {
      if (event === "worktrees.changed") for (const refresh of refreshers) void refresh();
    });
  }, [cache, client]);
  useCatchUp(connected);
}

/** Reads everything again after a reconnect, since events were missed meanwhile. */
export function useCatchUp(connected: boolean): void {
  const cache = useQueryClient();
  const wasConnected = useRef(connected);
  useEffect(() => {
    if (connected && !wasConnected.current) void cache.invalidateQueries();
    wasConnected.current = connected;
  }, [cache, connected]);
}

/** The time, renewed often enough for "3 min ago" to stay true. */
export function useNow(): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 30_000);
    return () => clearInterval(timer);
  }, []);
  return now;
}
