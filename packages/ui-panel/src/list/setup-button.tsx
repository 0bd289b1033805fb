import type { Worktree } from "@openclaw/worktrees-core/protocol";
import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { usePanel } from "../panel-context.ts";
import { Button } from "../ui/button.tsx";
import { useToastAction } from "../use-toast-action.tsx";

export function SetupButton({ worktree: { id, name } }: { worktree: Worktree }): ReactNode {
  const { blocked } = usePanel();
  const { busy, run } = useToastAction("worktrees.setup");
  const words = {
    during: `Setting up ${name}`,
    failed: `Could not set up ${name}`,
    done: () => ({ title: `${name} is set up` }),
  };
  return (
    <Button
      icon={Play}
      aria-label={`Run again in ${name}`}
      blocked={blocked}
      busy={busy}
      onClick={() => run({ id }, words)}
    >
      Run again
    </Button>
  );
}
