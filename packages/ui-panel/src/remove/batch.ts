import type { Worktree } from "@openclaw/worktrees-core/protocol";
import { type UseMutationResult, useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { CallProgress } from "../data/calls.ts";
import { failureOf } from "../data/failure.ts";
import { counted } from "../format.ts";
import type { Toast } from "../ui/toasts.tsx";

export interface BatchResult {
  asked: Worktree[];
  done: Worktree[];
  /** The warnings, and the reason for each failure. Each names its worktree. */
  warnings: string[];
}

export function nameOrCount(worktrees: Worktree[]): string {
  return worktrees.length === 1 ? (worktrees[0]?.name ?? "") : counted(worktrees.length, "worktree");
}

/** `did` and `failed` are the start of the title, such as "Removed" and "Could not remove". */
export function describeBatch({ asked, done, warnings }: BatchResult, did: string, failed: string): Toast {
  return done.length > 0
    ? { tone: "success", title: `${did} ${nameOrCount(done)}`, warnings }
    : { tone: "danger", title: `${failed} ${nameOrCount(asked)}`, warnings };
}

/** Does one thing to each worktree in turn, and goes on past a failure. `act` resolves to its warnings. */
export function useBatch(
  doing: string,
  act: (worktree: Worktree) => Promise<string[]>,
): UseMutationResult<BatchResult, Error, Worktree[]> & { progress: CallProgress } {
  const [message, setMessage] = useState<string>();
  async function run(worktrees: Worktree[]): Promise<BatchResult> {
    const result: BatchResult = { asked: worktrees, done: [], warnings: [] };
    for (const [index, worktree] of worktrees.entries()) {
      const { name } = worktree;
      setMessage(`${doing} ${name} (${index + 1} of ${worktrees.length})`);
      try {
        result.warnings.push(...(await act(worktree)).map((warning) => `${name}: ${warning}`));
        result.done.push(worktree);
      } catch (error) {
        const { message, warnings } = failureOf(error as Error);
        result.warnings.push([`${doing} ${name} failed: ${message}`, ...warnings].join("\n"));
      }
    }
    return result;
  }
  return { ...useMutation({ mutationFn: run }), progress: { message, output: "" } };
}
