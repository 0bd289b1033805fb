import type { MethodName, MethodParams } from "@openclaw/worktrees-core/protocol";
import type { ReactNode } from "react";
import { type Outcome, useAction, useProgress } from "./data/calls.ts";
import { usePanel } from "./panel-context.ts";
import { FailureText } from "./ui/notice.tsx";
import { Progress } from "./ui/progress.tsx";
import type { Toast } from "./ui/toasts.tsx";

function CallProgress<M extends MethodName>(props: { method: M; params: MethodParams<M> }): ReactNode {
  return <Progress action={{ isPending: true, progress: useProgress(props.method, props.params) }} />;
}

interface Words<M extends MethodName> {
  during: string;
  failed: string;
  done(result: Outcome<M>): Omit<Toast, "tone">;
}

/** A call with no dialog. It may run a script for minutes, so a toast shows its steps and output, and then its end. */
export function useToastAction<M extends MethodName>(
  method: M,
): { busy: boolean; run(params: MethodParams<M>, words: Words<M>): Promise<void> } {
  const { notify } = usePanel();
  const action = useAction(method);
  async function run(params: MethodParams<M>, { during, failed, done }: Words<M>): Promise<void> {
    notify({ tone: "info", title: during, children: <CallProgress method={method} params={params} /> });
    try {
      const result = await action.mutateAsync(params);
      notify({ tone: "success", warnings: result.warnings, ...done(result) });
    } catch (error) {
      notify({ tone: "danger", title: failed, children: <FailureText error={error as Error} /> });
    }
  }
  return { busy: action.isPending, run };
}
