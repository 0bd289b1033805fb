import { listSome, type RemovalPlan, type Worktree } from "@openclaw/worktrees-core/protocol";
import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { Save, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { failureOf } from "../data/failure.ts";
import { useHost } from "../data/host.tsx";
import { counted, nameWithRepository } from "../format.ts";
import { ItemGroup } from "../ui/item-group.tsx";
import { Notice } from "../ui/notice.tsx";

export interface ManyPlans {
  going: Map<Worktree, RemovalPlan>;
  /** Each with its reason. */
  staying: Map<Worktree, string>;
}

/** Asks for one plan at a time, since each examines a whole checkout. */
export function useManyPlans(chosen: Worktree[] | "merged"): UseQueryResult<ManyPlans> {
  const { client } = useHost();
  async function read({ signal }: { signal: AbortSignal }): Promise<ManyPlans> {
    const plans: ManyPlans = { going: new Map(), staying: new Map() };
    const worktrees =
      chosen === "merged" ? (await client.request("worktrees.removal.merged", {})).worktrees : chosen;
    for (const worktree of worktrees) {
      signal.throwIfAborted();
      await client.request("worktrees.removal.preview", { id: worktree.id }).then(
        (plan) =>
          plan.obstacle ? plans.staying.set(worktree, plan.obstacle) : plans.going.set(worktree, plan),
        (error) => plans.staying.set(worktree, failureOf(error).message),
      );
    }
    return plans;
  }
  const queryKey = ["plans", chosen === "merged" ? chosen : chosen.map(({ id }) => id)];
  return useQuery({ queryKey, queryFn: read, gcTime: 0, refetchOnWindowFocus: false });
}

function summarize({
  saved,
  kept,
  setAside,
  caches,
  discarded,
  unpushedCommits,
  operation,
}: RemovalPlan): string {
  const paths = [...saved, ...kept, ...setAside];
  const parts = [
    unpushedCommits > 0 && counted(unpushedCommits, "unpushed commit"),
    operation && `the unfinished ${operation}`,
    paths.length > 0 && `saves ${listSome(paths, 3)}`,
    caches.length > 0 && `keeps ${listSome(caches, 3)} for up to 7 days`,
    discarded.length > 0 && `drops ${listSome(discarded, 3)}`,
  ];
  return parts.filter(Boolean).join("; ") || "nothing to save";
}

export function ManyPlansView({ going, staying }: ManyPlans): ReactNode {
  return (
    <>
      {going.size + staying.size === 0 && (
        <Notice tone="neutral" title="No worktree is merged, clean and free." />
      )}
      <ItemGroup
        tone="success"
        icon={Save}
        title="Saved, then removed"
        explanation="One that changes before its turn stays."
        whole
        items={Array.from(going, ([worktree, plan]) => `${nameWithRepository(worktree)}: ${summarize(plan)}`)}
      />
      <ItemGroup
        tone="warning"
        icon={TriangleAlert}
        title="Staying"
        explanation="Remove on its row shows what can be done."
        items={Array.from(staying, ([worktree, reason]) => `${nameWithRepository(worktree)}: ${reason}`)}
      />
    </>
  );
}
