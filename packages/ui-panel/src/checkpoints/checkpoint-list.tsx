import { type Checkpoint, describeCheckpoint } from "@openclaw/worktrees-core/protocol";
import { FileDiff, Rewind } from "lucide-react";
import type { ReactNode } from "react";
import { useNow } from "../data/live.ts";
import { counted, timeAgo } from "../format.ts";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";

interface CheckpointListProps {
  checkpoints: Checkpoint[];
  /** Why no rewind can start. */
  blocked: string | undefined;
  onCompare(number: number): void;
  onRewind(number: number): void;
}

export function CheckpointList({
  checkpoints,
  blocked,
  onCompare,
  onRewind,
}: CheckpointListProps): ReactNode {
  const now = useNow();
  if (checkpoints.length === 0) return <Notice tone="neutral" title="It has no checkpoints yet." />;
  return (
    <ul className="ocw-entries" aria-label="Checkpoints">
      {checkpoints.toReversed().map((checkpoint) => {
        const { number, createdAt, files, head } = checkpoint;
        const compare = `View changes since checkpoint ${number}`;
        return (
          <li key={number} className="ocw-entry">
            <Badge>{number}</Badge>
            <div className="ocw-entry-text">
              {describeCheckpoint(checkpoint) || `Checkpoint ${number}`}
              <p className="ocw-hint" title={new Date(createdAt).toLocaleString()}>
                {timeAgo(createdAt, now)}, {counted(files, "uncommitted file")}
                {head.commit && ` on ${head.commit.slice(0, 7)}`}
              </p>
            </div>
            <span className="ocw-inline">
              <Button
                variant="icon"
                icon={FileDiff}
                title={compare}
                aria-label={compare}
                onClick={() => onCompare(number)}
              />
              <Button
                icon={Rewind}
                aria-label={`Rewind to ${number}`}
                blocked={blocked}
                onClick={() => onRewind(number)}
              >
                Rewind
              </Button>
            </span>
          </li>
        );
      })}
    </ul>
  );
}
