import * as Radix from "@radix-ui/react-dialog";
import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, ExplainContext } from "./button.tsx";

interface DialogProps {
  title: string;
  description: ReactNode;
  wide?: boolean;
  /** While a call runs, a stray Escape or click does not close it. The close button still does. */
  busy?: boolean;
  /** It has fields, and a click beside it must not discard what was typed. */
  isForm?: boolean;
  onClose(): void;
  children: ReactNode;
}

/**
 * Rendered in place, where the host's variables reach it. The backdrop is ours because the library's adds a
 * style element to the page, which a strict CSP refuses.
 */
export function Dialog({
  title,
  description,
  wide,
  busy,
  isForm,
  onClose,
  children,
}: DialogProps): ReactNode {
  const [reason, explain] = useState<string>();
  return (
    <Radix.Root open onOpenChange={onClose}>
      <div className="ocw-backdrop">
        <Radix.Content
          className={`ocw-card ocw-dialog ocw-stack ${wide ? "ocw-dialog-wide" : ""}`}
          onEscapeKeyDown={(event) => {
            const inOpenList = (event.target as Element).getAttribute("aria-expanded") === "true";
            if (busy || inOpenList) event.preventDefault();
          }}
          onInteractOutside={(event) => (busy || isForm) && event.preventDefault()}
          onClickCapture={() => explain(undefined)}
          onInput={() => explain(undefined)}
        >
          <div className="ocw-dialog-header">
            <Radix.Title className="ocw-dialog-title">{title}</Radix.Title>
            <Radix.Description className="ocw-muted">{description}</Radix.Description>
          </div>
          <ExplainContext value={explain}>{children}</ExplainContext>
          {reason && (
            <p className="ocw-hint ocw-reason" data-tone="warning" role="status">
              {reason}
            </p>
          )}
          <Button variant="icon" icon={X} className="ocw-dialog-close" aria-label="Close" onClick={onClose} />
        </Radix.Content>
      </div>
    </Radix.Root>
  );
}
