import { formatBytes, type GcResult, listSome, type Worktree } from "@openclaw/worktrees-core/protocol";
import { CircleX, HardDrive, History, Hourglass, Layers, Moon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { counted, nameWithRepository } from "../format.ts";
import { ItemGroup } from "../ui/item-group.tsx";
import { Notice } from "../ui/notice.tsx";

const RESTORABLE = "Removed, and restorable for 30 days. Caches go sooner.";
const GROUPS = [
  { key: "idle", tone: "info", icon: Moon, title: "Idle for over 7 days", explanation: RESTORABLE },
  { key: "count", tone: "warning", icon: Layers, title: "Over the count limit", explanation: RESTORABLE },
  { key: "size", tone: "warning", icon: HardDrive, title: "Over the size limit", explanation: RESTORABLE },
  {
    key: "expired",
    tone: "danger",
    icon: CircleX,
    title: "Expired snapshots",
    explanation: "Deleted for good.",
  },
  {
    key: "restored",
    tone: "info",
    icon: History,
    title: "Old snapshots of restored worktrees",
    explanation: "Only the old snapshot is deleted. The worktree stays.",
  },
] as const;

/** A snapshot expires even if it was restored, and that must not read as the end of the live worktree. */
function groupOf(
  { id, reason }: GcResult["actions"][number],
  worktrees: Worktree[],
): (typeof GROUPS)[number]["key"] {
  const isRestored = reason === "expired" && worktrees.some((it) => it.id === id && it.status !== "removed");
  return isRestored ? "restored" : reason;
}

function nameOf({ id, name }: { id?: string | undefined; name: string }, worktrees: Worktree[]): string {
  const worktree = worktrees.find((it) => it.id === id);
  return worktree ? nameWithRepository(worktree) : name;
}

function describeAction(action: GcResult["actions"][number], worktrees: Worktree[]): string {
  const { freedBytes } = action;
  return (
    nameOf(action, worktrees) + (freedBytes === undefined ? "" : `, frees about ${formatBytes(freedBytes)}`)
  );
}

export function listIssues({ issues }: GcResult, worktrees: Worktree[]): string[] {
  return issues.map(({ id, stage, reason }) => `${nameOf({ id, name: stage }, worktrees)}: ${reason}`);
}

function UnmetLimit({ limit, manual, automatic, snapshots }: GcResult["unmetLimits"][number]): ReactNode {
  const causes: [number, string][] = [
    [
      snapshots,
      "in snapshots, which keep large and ignored files for 30 days. Purge them to free the space.",
    ],
    [manual, "in manual worktrees, which only you remove."],
    [automatic, "in agents' worktrees that cannot go yet, such as those in use or active in the last hour."],
  ];
  return (
    <Notice tone="warning" title={`Use will stay over the ${limit} limit`}>
      {causes
        .filter(([amount]) => amount > 0)
        .sort(([a], [b]) => b - a)
        .map(([amount, cause]) => (
          <p key={cause}>
            {limit === "size" ? formatBytes(amount) : amount} {cause}
          </p>
        ))}
    </Notice>
  );
}

export function Preview({ plan, worktrees }: { plan: GcResult; worktrees: Worktree[] }): ReactNode {
  const { actions, cachesDropped, issues, protectedCount, unmetLimits } = plan;
  const dueCount = actions.length + cachesDropped.length + issues.length + protectedCount;
  return (
    <>
      {dueCount === 0 && (
        <Notice tone="success" title="No worktree or snapshot is due">
          A cleanup would only tidy unused templates and interrupted work.
        </Notice>
      )}
      {GROUPS.map(({ key, ...group }) => (
        <ItemGroup
          key={key}
          {...group}
          whole
          items={actions
            .filter((it) => groupOf(it, worktrees) === key)
            .map((it) => describeAction(it, worktrees))}
        />
      ))}
      <ItemGroup
        tone="warning"
        icon={Hourglass}
        title="Caches in snapshots"
        explanation="Only the caches are deleted. A restore runs the setup script, if any, to rebuild them."
        items={cachesDropped.map((it) => `${nameOf(it, worktrees)}: ${listSome(it.paths)}`)}
      />
      <ItemGroup
        tone="warning"
        icon={TriangleAlert}
        title="Left in place"
        explanation="The next cleanup tries these again."
        items={listIssues(plan, worktrees)}
      />
      {protectedCount > 0 && (
        <Notice
          tone="info"
          title={`${counted(protectedCount, "worktree is", "worktrees are")} due, but locked or in use`}
        >
          Cleanup waits until a worktree is free.
        </Notice>
      )}
      {unmetLimits.map((unmet) => (
        <UnmetLimit key={unmet.limit} {...unmet} />
      ))}
    </>
  );
}
