import { type ReactNode, useEffect, useRef } from "react";
import { usePanel } from "./panel-context.ts";
import { FailureNotice, FailureText } from "./ui/notice.tsx";
import type { Toast } from "./ui/toasts.tsx";

interface DialogFailure {
  view: ReactNode;
  report(error: Error): void;
  /** An error is about the fields as they were, so call this when one is edited. */
  clear(): void;
  /** For bad news that is not an error. */
  notifyIfClosed(toast: Toast): void;
}

/** A call outlives the dialog that began it. Its failure shows in the dialog, or as a toast once that has closed. */
export function useDialogFailure(
  title: string,
  { error, reset }: { error: Error | null; reset?: () => void },
): DialogFailure {
  const { notify } = usePanel();
  const isOpen = useRef(true);
  useEffect(() => {
    isOpen.current = true;
    return () => {
      isOpen.current = false;
    };
  }, []);
  function notifyIfClosed(toast: Toast): void {
    if (!isOpen.current) notify(toast);
  }
  return {
    view: error && <FailureNotice title={title} error={error} />,
    report: (cause) => notifyIfClosed({ tone: "danger", title, children: <FailureText error={cause} /> }),
    clear: () => error && reset?.(),
    notifyIfClosed,
  };
}
