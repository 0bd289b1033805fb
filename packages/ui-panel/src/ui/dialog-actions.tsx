import type { ReactNode } from "react";
import { Button } from "./button.tsx";

/** A dialog's last line. Closing a dialog does not stop its call, and the button says so. */
export function DialogActions(props: { busy: boolean; onClose(): void; children: ReactNode }): ReactNode {
  const { busy, onClose, children } = props;
  return (
    <div className="ocw-actions">
      <Button onClick={onClose}>{busy ? "Continue in background" : "Cancel"}</Button>
      {children}
    </div>
  );
}
