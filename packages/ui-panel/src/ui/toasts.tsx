import { X } from "lucide-react";
import { type ReactNode, useCallback, useRef, useState } from "react";
import { Button } from "./button.tsx";
import { Notice, type NoticeProps, Warnings } from "./notice.tsx";

export type Toast = NoticeProps & { warnings?: string[] };

/** Moves a toast to the other edge of the screen whenever it covers the element that has the focus. */
function keepOffFocus(toast: HTMLElement | null): () => void {
  function check(): void {
    if (!toast) return;
    const focused = (toast.getRootNode() as Document).activeElement;
    if (!focused?.matches(":focus-visible") || toast.contains(focused)) return;
    const [mine, theirs] = [toast.getBoundingClientRect(), focused.getBoundingClientRect()];
    if (theirs.bottom > mine.top && theirs.top < mine.bottom) toast.toggleAttribute("data-at-top");
  }
  // The browser scrolls to an element only after giving it the focus.
  const checkSoon = (): void => void requestAnimationFrame(check);
  checkSoon();
  document.addEventListener("focusin", checkSoon);
  return () => document.removeEventListener("focusin", checkSoon);
}

function ToastView({ toast, onDismiss }: { toast: Toast; onDismiss(): void }): ReactNode {
  const { title, tone, actions, children, warnings } = toast;
  return (
    <div ref={keepOffFocus} className="ocw-toast" data-focus-stop>
      <Notice
        title={title}
        tone={warnings?.length && tone === "success" ? "warning" : tone}
        actions={
          <span className="ocw-inline">
            <kbd className="ocw-key" title="F8 moves the focus here">
              F8
            </kbd>
            {actions}
            <Button variant="icon" icon={X} aria-label="Dismiss" onClick={onDismiss} />
          </span>
        }
      >
        {children}
        <Warnings warnings={warnings} />
      </Notice>
    </div>
  );
}

/**
 * The outcome of the last action. It stays until the next one or until it is dismissed, so nobody has to race
 * a timer to reach Undo.
 */
export function useToast(): [view: ReactNode, notify: (toast: Toast) => void] {
  const [shown, setShown] = useState<{ toast: Toast; key: number }>();
  const count = useRef(0);
  const notify = useCallback((toast: Toast) => setShown({ toast, key: ++count.current }), []);
  const view = (
    <div className="ocw-toasts" aria-live="polite">
      {shown && <ToastView key={shown.key} toast={shown.toast} onDismiss={() => setShown(undefined)} />}
    </div>
  );
  return [view, notify];
}
