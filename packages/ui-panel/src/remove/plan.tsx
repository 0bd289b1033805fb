import type { RemovalPlan } from "@openclaw/worktrees-core/protocol";
import { Archive, CircleX, Hourglass, PackageOpen, Save } from "lucide-react";
import type { ReactNode } from "react";
import { counted } from "../format.ts";
import { ItemGroup } from "../ui/item-group.tsx";
import { Notice } from "../ui/notice.tsx";

export function Plan({ plan }: { plan: RemovalPlan }): ReactNode {
  const { saved, kept, setAside, caches, discarded, unpushedCommits, operation } = plan;
  const history = [
    ...(unpushedCommits > 0 ? [counted(unpushedCommits, "unpushed commit")] : []),
    ...(operation ? [`the unfinished ${operation}`] : []),
  ];
  return (
    <>
      {history.length > 0 && <Notice tone="info" title={`The snapshot keeps ${history.join(" and ")}.`} />}
      {[history, saved, kept, setAside, caches, discarded].every((items) => items.length === 0) && (
        <Notice tone="success" title="Nothing is uncommitted or unpushed." />
      )}
      <ItemGroup
        tone="success"
        icon={Save}
        title="Saved"
        explanation="Changed and new files go into the snapshot."
        items={saved}
      />
      <ItemGroup
        tone="success"
        icon={Archive}
        title="Kept outside git"
        explanation="Small ignored, provisioned and private files come back too."
        items={kept}
      />
      <ItemGroup
        tone="success"
        icon={PackageOpen}
        title="Set aside"
        explanation="Ignored folders, large files and nested repositories come back whole."
        items={setAside}
      />
      <ItemGroup
        tone="warning"
        icon={Hourglass}
        title="Caches"
        explanation="Kept for up to 7 days, while this is one of the repository's 3 latest removals. After that, a restore runs the setup script, if any, to rebuild them."
        items={caches}
      />
      <ItemGroup
        tone="danger"
        icon={CircleX}
        title="Dropped"
        explanation="Sockets and pipes hold no data, and do not come back."
        items={discarded}
      />
    </>
  );
}

function whereCommitsStay({ headBranch }: RemovalPlan, hasSource: boolean): string {
  if (!hasSource)
    return "Its commits were in the repository, so these files may be the only copy of its work.";
  return headBranch
    ? `Its commits stay on the branch ${headBranch}.`
    : "Its commits are kept, and the result names the refs that hold them.";
}

/** Without a snapshot only the commits survive, and only if their repository does. */
export function Losses({ plan, hasSource }: { plan: RemovalPlan; hasSource: boolean }): ReactNode {
  return (
    <>
      <p>
        Removing it anyway <strong>permanently deletes all that is not committed</strong>, ignored files
        included, and there is no Undo. {whereCommitsStay(plan, hasSource)}
      </p>
      <ItemGroup
        tone="danger"
        icon={CircleX}
        title="Lost for good"
        explanation="Copy out anything that you need first."
        items={plan.discarded}
      />
    </>
  );
}
