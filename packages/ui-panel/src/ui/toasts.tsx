import { X } from "lucide-react";
import { type ReactNode, useCallback, useRef, useState } from "react";
import { Button } from "./button.tsx";
import { Notice, type NoticeProps, Warnings } from "./notice.tsx";

export type Toast = NoticeProps & { warnings?: string[] };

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
      {shown && (
        <div key={shown.key} className="ocw-toast">
          <Notice
            title={shown.toast.title}
            tone={shown.toast.warnings?.length ? "warning" : shown.toast.tone}
            actions={
              <span className="ocw-inline">
                {shown.toast.actions}
                <Button variant="icon" icon={X} aria-label="Dismiss" onClick={() => setShown(undefined)} />
              </span>
            }
          >
            {shown.toast.children}
            <Warnings warnings={shown.toast.warnings} />
          </Notice>
        </div>
      )}
    </div>
  );
  return [view, notify];
}
