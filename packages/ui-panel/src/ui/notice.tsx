import { CircleAlert, CircleCheck, Info, LoaderCircle, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { failureOf } from "../data/failure.ts";
import { inPageWords } from "../data/wording.ts";
import type { Tone } from "./badge.tsx";
import { Button } from "./button.tsx";
import { Output } from "./output.tsx";

const ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  info: Info,
  success: CircleCheck,
  warning: TriangleAlert,
  danger: CircleAlert,
};

export interface NoticeProps {
  tone: Tone;
  title: string;
  children?: ReactNode;
  actions?: ReactNode;
}

export function Notice({ tone, title, children, actions }: NoticeProps): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className="ocw-notice" data-tone={tone} role={tone === "danger" ? "alert" : "status"}>
      <Icon />
      <div className="ocw-notice-text">
        <strong>{title}</strong>
        {children}
      </div>
      {actions}
    </div>
  );
}

export function Warnings({ warnings = [] }: { warnings: string[] | undefined }): ReactNode {
  return [...new Set(warnings)].map((warning) => (
    <p key={warning} className="ocw-verbatim">
      {inPageWords(warning)}
    </p>
  ));
}

/** The cause, any lines of a program's output that follow it, and then the next step. */
export function FailureText({ error }: { error: Error }): ReactNode {
  const { message, hint, warnings } = failureOf(error);
  const [cause, ...output] = message.split("\n");
  return (
    <>
      <p>{cause}</p>
      <Output output={output.join("\n")} />
      <Warnings warnings={warnings} />
      {hint && <p className="ocw-verbatim ocw-muted">{inPageWords(hint)}</p>}
    </>
  );
}

export function FailureNotice(props: { title: string; error: Error; onRetry?: () => void }): ReactNode {
  const { title, error, onRetry } = props;
  return (
    <Notice
      tone="danger"
      title={title}
      actions={onRetry && <Button onClick={() => onRetry()}>Try again</Button>}
    >
      <FailureText error={error} />
    </Notice>
  );
}

export function Loading({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="ocw-loading" role="status">
      <LoaderCircle className="ocw-spin" />
      {children}
    </p>
  );
}
