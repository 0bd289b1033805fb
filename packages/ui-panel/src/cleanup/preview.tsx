import { type GcResult, listSome, type Worktree } from "@openclaw/worktrees-core/protocol";
import { CircleX, HardDrive, History, Hourglass, Layers, Moon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { counted } from "../format.ts";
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

export function Issues({ result, worktrees }: { result: GcResult; worktrees: Worktree[] }): ReactNode {
  const items = result.issues.map(
    ({ id, stage, reason }) => `${worktrees.find((it) => it.id === id)?.name ?? stage}: ${reason}`,
  );
  return (
    <ItemGroup
      tone="warning"
      icon={TriangleAlert}
      title="Left in place"
      explanation="The next cleanup tries these again."
      items={items}
    />
  );
}

export function Preview({ plan, worktrees }: { plan: GcResult; worktrees: Worktree[] }): ReactNode {
  const { actions, cachesDropped, issues, protectedCount, limitsSatisfied } = plan;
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
          items={actions.filter((it) => groupOf(it, worktrees) === key).map((it) => it.name)}
        />
      ))}
      <ItemGroup
        tone="warning"
        icon={Hourglass}
        title="Caches in snapshots"
        explanation="Only the caches are deleted. A restore runs the setup script, if any, to rebuild them."
        items={cachesDropped.map(({ name, paths }) => `${name}: ${listSome(paths)}`)}
      />
      <Issues result={plan} worktrees={worktrees} />
      {protectedCount > 0 && (
        <Notice
          tone="info"
          title={`${counted(protectedCount, "worktree is", "worktrees are")} due, but locked or in use`}
        >
          Cleanup waits until a worktree is free.
        </Notice>
      )}
      {!limitsSatisfied && (
        <Notice tone="warning" title="Use will stay over a limit">
          Cleanup never takes a worktree that is manual, locked, in use or was active in the last hour, and
          edits and commits count as activity. Snapshots count towards the size until they expire. Remove
          worktrees, purge snapshots, or raise the limit.
        </Notice>
      )}
    </>
  );
}
