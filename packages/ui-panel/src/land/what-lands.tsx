import type { WorktreeDiff } from "@openclaw/worktrees-core/protocol";
import type { ReactNode } from "react";
import { counted } from "../format.ts";
import { Commits } from "../review/commits.tsx";
import { Notice } from "../ui/notice.tsx";

function remarkOn({ operation, uncommittedFiles, commitCount }: WorktreeDiff): string | undefined {
  if (operation === "rebase")
    return "A rebase is unfinished. If a landing began it, this goes on from there.";
  if (uncommittedFiles > 0)
    return `${counted(uncommittedFiles, "file is", "files are")} not committed. Only commits land.`;
  return commitCount === 0 ? "It has no commits of its own yet." : undefined;
}

export function WhatLands({ diff }: { diff: WorktreeDiff }): ReactNode {
  const remark = remarkOn(diff);
  return (
    <>
      <Commits diff={diff} />
      {remark && <Notice tone="warning" title={remark} />}
    </>
  );
}
