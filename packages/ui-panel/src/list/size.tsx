import { formatBytes } from "@openclaw/worktrees-core/protocol";
import type { ReactNode } from "react";
import { useRead } from "../data/calls.ts";

/** `wholeBytes` is the worktree measured alone. If it shares data with others, only its part of that is counted. */
export function Size({ id, wholeBytes }: { id: string; wholeBytes: number | undefined }): ReactNode {
  // The cleanup section reads the usage, and the rows only look at what it got.
  const usage = useRead("worktrees.cleanup.get", {}, { enabled: false }).data?.usage;
  const part = usage?.sizes.find((size) => size.id === id && size.sharedBytes > 0);
  const bytes = part?.sizeBytes ?? wholeBytes;
  return (
    <span
      className="ocw-row-size"
      title={part && "What checkouts share is counted once, and divided among them."}
    >
      {bytes !== undefined && formatBytes(bytes)}
    </span>
  );
}
