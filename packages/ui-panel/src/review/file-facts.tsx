import { type ChangedFile, marksOf } from "@openclaw/worktrees-core/protocol";
import type { ReactNode } from "react";
import { Badge, type Tone } from "../ui/badge.tsx";

const TONES: Record<string, Tone> = {
  new: "success",
  deleted: "danger",
  renamed: "info",
  "in conflict": "danger",
};

export function Counts({ additions, deletions }: Pick<ChangedFile, "additions" | "deletions">): ReactNode {
  return (
    <span className="ocw-counts">
      {additions > 0 && <span data-tone="success">+{additions}</span>}
      {deletions > 0 && <span data-tone="danger">−{deletions}</span>}
    </span>
  );
}

export function Marks({ file }: { file: ChangedFile }): ReactNode {
  return marksOf(file).map((mark) => (
    <Badge key={mark} tone={TONES[mark] ?? "neutral"}>
      {mark}
    </Badge>
  ));
}
